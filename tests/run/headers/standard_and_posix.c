// Every header of C17, and the common ones of POSIX, in one file.
#define _GNU_SOURCE
#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <tgmath.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#include <aio.h>
#include <alloca.h>
#include <arpa/inet.h>
#include <cpio.h>
#include <dirent.h>
#include <dlfcn.h>
#include <endian.h>
#include <fcntl.h>
#include <fmtmsg.h>
#include <fnmatch.h>
#include <ftw.h>
#include <getopt.h>
#include <glob.h>
#include <grp.h>
#include <iconv.h>
#include <langinfo.h>
#include <libgen.h>
#include <monetary.h>
#include <mqueue.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <nl_types.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sched.h>
#include <search.h>
#include <semaphore.h>
#include <spawn.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/ipc.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/times.h>
#include <sys/types.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <syslog.h>
#include <tar.h>
#include <termios.h>
#include <ucontext.h>
#include <unistd.h>
#include <utime.h>
#include <utmpx.h>
#include <wordexp.h>

static int add(int count, ...) {
  va_list list;
  va_start(list, count);
  int sum = 0;
  while (count--)
    sum += va_arg(list, int);
  va_end(list);
  return sum;
}

static jmp_buf back;
static noreturn void leave(void) { longjmp(back, 1); }

// What the headers define as macros is compiled only where it is used.
int main(void) {
  static_assert(alignof(max_align_t) == 16 and CHAR_BIT == 8, "the x86-64 ABI");
  atomic_int counter = 40;
  atomic_fetch_add(&counter, 2);
  double complex z = CMPLX(3, 4);
  printf("%d %d %g %g %zu\n", atomic_load(&counter), add(2, 3, 4), fabs(z), cimag(z * I), sizeof sqrt(2.0f));
  printf("%d %d %d %d\n", isnan(NAN) != 0, fpclassify(DBL_TRUE_MIN) == FP_SUBNORMAL, !isdigit('x'), toupper('a'));
  fd_set set;
  FD_ZERO(&set);
  FD_SET(70, &set);
  printf("%d %x %d %" PRId64 "\n", FD_ISSET(70, &set), htonl(0x01020304), WEXITSTATUS(0x300), INT64_MIN);
  pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  errno = pthread_mutex_trylock(&lock);
  assert(errno == 0);
  if (not setjmp(back))
    leave();
  printf("%d %zu %zu\n", pthread_mutex_trylock(&lock) == EBUSY, wcslen(L"wide"), offsetof(struct sockaddr_in, sin_addr));
}

// output: 42 7 5 3 4
// output: 1 1 1 65
// output: 1 4030201 3 -9223372036854775808
// output: 1 4 4
