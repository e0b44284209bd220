int a; // warning: C89 has no
/* // flags: -std=c89 -pedantic
 */
