// The wavefront on oneTBB's flow graph, which is its interface for tasks with dependencies.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/global_control.h>
#include <vector>

using namespace tbb::flow;

int main(int argc, char **argv) {
  tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 2);
  size_t side = argc > 1 ? std::atoi(argv[1]) : 1000, width = side + 1;
  std::vector<long> cells(width * width, 1);
  graph all;
  std::deque<continue_node<continue_msg>> nodes;
  for (size_t y = 1; y <= side; y++)
    for (size_t x = 1; x <= side; x++) {
      long *cell = &cells[y * width + x];
      auto &node = nodes.emplace_back(all, [=](continue_msg) { *cell = (*(cell - width) + cell[-1]) % 1000003; });
      if (x > 1) make_edge(nodes[nodes.size() - 2], node);
      if (y > 1) make_edge(nodes[nodes.size() - 1 - side], node);
    }
  nodes[0].try_put({});
  all.wait_for_all();
  std::printf("%ld\n", cells.back());
  std::fflush(stdout);
  std::_Exit(0); // Taking the graph apart is not timed.
}
