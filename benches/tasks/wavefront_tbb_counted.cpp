// The wavefront on oneTBB with no dependencies declared: the program counts each cell's predecessors itself.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for_each.h>
#include <vector>

struct position {
  size_t x, y;
};

int main(int argc, char **argv) {
  tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 2);
  size_t side = argc > 1 ? std::atoi(argv[1]) : 1000, width = side + 1;
  std::vector<long> cells(width * width, 1);
  std::vector<std::atomic<char>> missing(width * width);
  for (size_t y = 1; y <= side; y++)
    for (size_t x = 1; x <= side; x++) missing[y * width + x].store((x > 1) + (y > 1), std::memory_order_relaxed);
  position corner{1, 1};
  tbb::parallel_for_each(&corner, &corner + 1, [&](position at, tbb::feeder<position> &feeder) {
    size_t cell = at.y * width + at.x;
    cells[cell] = (cells[cell - width] + cells[cell - 1]) % 1000003;
    if (at.y < side && --missing[cell + width] == 0) feeder.add({at.x, at.y + 1});
    if (at.x < side && --missing[cell + 1] == 0) feeder.add({at.x + 1, at.y});
  });
  std::printf("%ld\n", cells.back());
}
