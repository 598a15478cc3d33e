// Times one matcher's call, and nothing else.
//
//   match igraph|btf|lemon|greedy+pf|ks+pf|greedy+pr|ks+pr TIMEOUT < graph
//
// The last four are in bipartite.h: a greedy or Karp-Sipser start, and then
// Pothen-Fan or push-relabel. They and BTF go on to label the vertices, as LEMON
// does by itself. All get the neighbours of both sides ready made.
//
// The graph is 32-bit integers: n, m, a side (0 or 1) for each vertex, and m
// pairs of vertices. The output is the seconds, the matching's size, the number of
// inessential vertices or -1 and, from LEMON, the Gallai-Edmonds class of each
// vertex as a letter. A call that outlasts the timeout ends the process by SIGALRM.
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

#include "bipartite.h"

static std::vector<int> input(size_t count) {
  std::vector<int> numbers(count);
  if (fread(numbers.data(), sizeof(int), count, stdin) != count) exit(2);
  return numbers;
}

static long inessential = -1;

template <class Call> static void timed(double timeout, Call call) {
  itimerval limit = {{0, 0}, {long(timeout), long((timeout - long(timeout)) * 1e6)}}, none = {};
  setitimer(ITIMER_REAL, &limit, nullptr);
  auto start = std::chrono::steady_clock::now();
  long size = call();
  std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  setitimer(ITIMER_REAL, &none, nullptr);
  printf("%.9f %ld %ld\n", spent.count(), size, inessential);
}

// Returns the lists of one side, with the vertices of each side numbered from 0.
static Side listSide(const std::vector<int>& side, const std::vector<int>& ends, int wanted) {
  std::vector<int> index(side.size());
  int count[2] = {};
  for (size_t v = 0; v < side.size(); v++) index[v] = count[side[v]]++;
  Side s{count[wanted], std::vector<int>(count[wanted] + 2), std::vector<int>(ends.size() / 2)};
  auto end = [&](size_t i, int of) { return index[ends[i + (side[ends[i]] != of)]]; };
  for (size_t i = 0; i < ends.size(); i += 2) s.starts[end(i, wanted) + 2]++;
  for (int v = 2; v < s.count + 2; v++) s.starts[v] += s.starts[v - 1];
  for (size_t i = 0; i < ends.size(); i += 2) s.ends[s.starts[end(i, wanted) + 1]++] = end(i, 1 - wanted);
  return s;
}

static void match(const std::string& peer, Side& a, Side& b) {
  if (peer == "btf") {
    double done;
    btf_maxtrans(b.count, a.count, a.starts.data(), a.ends.data(), 0, &done, b.mate.get(), unset(5 * a.count).get());
    for (int w = 0; w < b.count; w++) {
      if (b.mate[w] >= 0) a.mate[b.mate[w]] = w;
    }
    return;
  }
  peer.find("ks+") == 0 ? karpSipser(a, b) : greedy(a, b);
  peer.find("+pf") != peer.npos ? PothenFan{a, b}.run() : PushRelabel{a, b}.run();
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
    Side a = listSide(side, ends, 0), b = listSide(side, ends, 1);
    timed(timeout, [&] {
      a.mate = filled(a.count, -1), b.mate = filled(b.count, -1);
      match(peer, a, b);
      inessential = label(a, b) + label(b, a);
      return std::count_if(a.mate.get(), a.mate.get() + a.count, [](int w) { return w >= 0; });
    });
  }
}
