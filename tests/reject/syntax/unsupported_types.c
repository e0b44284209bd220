_Decimal64 price; // error: `_Decimal64` is not supported
double _Imaginary turn; // error: `_Imaginary` is not supported
