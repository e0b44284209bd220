// The two tasks. They run in user mode, and reach the kernel only by traps.
#include "kernel.h"

void producer(void) {
  static const struct message messages[] = {{"one"}, {"two"}, {"three"}, {""}};
  for (size_t at = 0; at < sizeof messages / sizeof *messages; at++) {
    system_call(WRITE, "sending");
    system_call(SEND, &messages[at]);
  }
  system_call(YIELD, NULL);
  system_call(EXIT, NULL);
}

void consumer(void) {
  if (system_call(99, NULL) == -1) system_call(WRITE, "there is no system call 99");
  struct message message;
  while (system_call(RECEIVE, &message) == 0 && message.text[0]) system_call(WRITE, message.text);
  system_call(WRITE, "reaching for the power switch");
  power_off();
}
