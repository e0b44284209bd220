#def\
ine NA\
ME 1\
2
NAME <\
<\
= "a\
b" ..\
. /\
* comment *\
/ end // output: 12 <<= "ab" ... end
// continued \
hidden
