// on x86_64:
// struct epoll_event is packed on x86-64, and the kernel fills an array of them.
#include <stddef.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

int main(void) {
  printf("%zu %zu\n", sizeof(struct epoll_event), offsetof(struct epoll_event, data));
  int poller = epoll_create1(0);
  for (unsigned long i = 1; i <= 2; i++)
    epoll_ctl(poller, EPOLL_CTL_ADD, eventfd(1, 0), &(struct epoll_event){EPOLLIN, {.u64 = i * 0x100000001}});
  struct epoll_event ready[2];
  int count = epoll_wait(poller, ready, 2, 1000);
  printf("%d %d %lx\n", count, ready[1].events == EPOLLIN, (unsigned long)(ready[0].data.u64 + ready[1].data.u64));
}

// output: 12 4
// output: 2 1 300000003
