#include __FILE__ // error: nested more than 200 deep
#include __FILE__
