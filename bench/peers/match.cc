// Times one library's matching call, and nothing else.
//
//   match igraph|btf|lemon TIMEOUT < graph
//
// The graph is 32-bit integers: n, m, a side (0 or 1) for each vertex, and m
// pairs of vertices. The output is the seconds, the matching's size and, from
// LEMON, the Gallai-Edmonds class of each vertex as a letter. A call that
// outlasts the timeout ends the process by SIGALRM.
#include <igraph/igraph.h>
#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#include <sys/time.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
extern "C" {
#include <suitesparse/btf.h>
}

static std::vector<int> input(size_t count) {
  std::vector<int> numbers(count);
  if (fread(numbers.data(), sizeof(int), count, stdin) != count) exit(2);
  return numbers;
}

template <class Call> static void timed(double timeout, Call call) {
  itimerval limit = {{0, 0}, {long(timeout), long((timeout - long(timeout)) * 1e6)}}, none = {};
  setitimer(ITIMER_REAL, &limit, nullptr);
  auto start = std::chrono::steady_clock::now();
  long size = call();
  std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  setitimer(ITIMER_REAL, &none, nullptr);
  printf("%.9f %ld\n", spent.count(), size);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::string peer = argv[1];
  double timeout = atof(argv[2]);
  auto counts = input(2);
  int n = counts[0], m = counts[1];
  auto side = input(n), ends = input(2 * size_t(m));

  if (peer == "igraph") {
    igraph_vector_int_t edges, mates;
    igraph_vector_bool_t types;
    igraph_t graph;
    igraph_vector_int_init(&edges, ends.size());
    igraph_vector_int_init(&mates, 0);
    igraph_vector_bool_init(&types, n);
    for (size_t i = 0; i < ends.size(); i++) VECTOR(edges)[i] = ends[i];
    for (int v = 0; v < n; v++) VECTOR(types)[v] = side[v];
    igraph_create(&graph, &edges, n, IGRAPH_UNDIRECTED);
    timed(timeout, [&] {
      igraph_integer_t size;
      igraph_maximum_bipartite_matching(&graph, &types, &size, nullptr, &mates, nullptr, 0);
      return size;
    });
  } else if (peer == "btf") {
    // Side 0 is the columns, which BTF searches from.
    std::vector<int> index(n), starts(n + 2), rows(m);
    int count[2] = {};
    for (int v = 0; v < n; v++) index[v] = count[side[v]]++;
    auto end = [&](int i, int wanted) { return index[ends[2 * size_t(i) + (side[ends[2 * size_t(i)]] != wanted)]]; };
    for (int i = 0; i < m; i++) starts[end(i, 0) + 2]++;
    for (int j = 2; j < n + 2; j++) starts[j] += starts[j - 1];
    for (int i = 0; i < m; i++) rows[starts[end(i, 0) + 1]++] = end(i, 1);
    timed(timeout, [&] {
      // The other solvers allocate inside their calls too.
      int* mates = (int*)malloc(sizeof(int) * (count[1] + 1));
      int* work = (int*)malloc(sizeof(int) * (5 * size_t(count[0]) + 1));
      double done;
      return btf_maxtrans(count[1], count[0], starts.data(), rows.data(), 0, &done, mates, work);
    });
  } else if (peer == "lemon") {
    lemon::SmartGraph graph;
    for (int v = 0; v < n; v++) graph.addNode();
    for (size_t i = 0; i < ends.size(); i += 2) graph.addEdge(graph.nodeFromId(ends[i]), graph.nodeFromId(ends[i + 1]));
    lemon::MaxMatching<lemon::SmartGraph> matching(graph);
    timed(timeout, [&] {
      matching.run();
      return matching.matchingSize();
    });
    for (int v = 0; v < n; v++) {
      auto status = matching.status(graph.nodeFromId(v));
      putchar(status == matching.D ? 'D' : status == matching.A ? 'A' : 'C');
    }
  } else {
    return 2;
  }
}
