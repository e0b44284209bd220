second __has_include_next(<layer.h>) __FILE__
