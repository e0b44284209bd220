void f(void) {
  asm volatile volatile(""); // error: `volatile` is given twice
  asm("" :::: out); // error: only `asm goto` takes labels
  asm goto(""); // error: expected the labels
out:;
}
