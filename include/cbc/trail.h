/* The gotos that code compiled with -ftrail has taken. */
#ifndef __CBC_TRAIL_H
#define __CBC_TRAIL_H

/* Writes this thread's last gotos to a file descriptor, oldest first. A signal handler may call it. */
void cbc_trail_print(int __descriptor);

#endif
