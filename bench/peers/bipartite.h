// The two bipartite matchers that are quickest in the literature, each after either of two starts. See Duff, Kaya and
// Uçar (2011) for Pothen-Fan with fairness, and Kaya, Langguth, Manne and Uçar (2013) for push-relabel.
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

// One side of a bipartite graph. Its neighbours and mates are numbers on the other side.
struct Side {
  int count = 0;
  std::vector<int> starts, ends;
  std::unique_ptr<int[]> mate;

  const int* begin(int v) const { return ends.data() + starts[v]; }
  const int* end(int v) const { return ends.data() + starts[v + 1]; }
};

static std::unique_ptr<int[]> unset(int count) { return std::unique_ptr<int[]>(new int[count + 1]); }

static std::unique_ptr<int[]> filled(int count, int value) {
  auto array = unset(count);
  std::fill_n(array.get(), count, value);
  return array;
}

static void greedy(Side& a, Side& b) {
  for (int v = 0; v < a.count; v++) {
    for (auto w = a.begin(v), end = a.end(v); w < end; w++) {
      if (b.mate[*w] < 0) {
        a.mate[v] = *w, b.mate[*w] = v;
        break;
      }
    }
  }
}

// The free neighbours of each vertex of a side, and a stack of those that have one.
struct Leaves {
  Side& side;
  std::unique_ptr<int[]> degree, stack;
  int height = 0;

  explicit Leaves(Side& s) : side(s), degree(unset(s.count)), stack(unset(s.count)) {
    for (int v = 0; v < s.count; v++) {
      if ((degree[v] = s.starts[v + 1] - s.starts[v]) == 1) stack[height++] = v;
    }
  }

  void lower(const int* from, const int* to) {
    for (; from < to; from++) {
      if (side.mate[*from] < 0 && --degree[*from] == 1) stack[height++] = *from;
    }
  }

  // Matches v to its first free neighbour, and returns where its later ones begin.
  const int* take(int v, Side& other) {
    auto w = side.begin(v);
    while (other.mate[*w] >= 0) w++;
    side.mate[v] = *w, other.mate[*w] = v;
    lower(other.begin(*w), other.end(*w));
    return w + 1;
  }

  void pop(Side& other) {
    int v = stack[--height];
    if (degree[v] == 1 && side.mate[v] < 0) take(v, other);
  }
};

static void karpSipser(Side& a, Side& b) {
  Leaves ofA(a), ofB(b);
  for (int v = 0;; v++) {
    while (ofA.height + ofB.height > 0) {
      if (ofB.height > 0) ofB.pop(a);
      if (ofA.height > 0) ofA.pop(b);
    }
    while (v < a.count && (a.mate[v] >= 0 || ofA.degree[v] == 0)) v++;
    if (v == a.count) return;
    ofB.lower(ofA.take(v, b), a.end(v));
  }
}

// In each phase, depth-first searches from all free vertices share their marks. A vertex first looks ahead for a
// free neighbour, and the phases read the lists forwards and backwards by turns.
struct PothenFan {
  Side &a, &b;
  std::unique_ptr<int[]> seen = filled(b.count, 0), ahead = unset(a.count), next = unset(a.count), path = unset(a.count);
  std::vector<int> left;  // the vertices of b that a search has backed out of
  int phase = 0;
  static constexpr int never = 1 << 30;

  template <int step> bool search(int root, bool final) {
    const int *starts = a.starts.data(), *ends = a.ends.data(), *mateOfB = b.mate.get();
    int depth = 0;
    auto enter = [&](int v) { path[depth++] = v, next[v] = step > 0 ? starts[v] : starts[v + 1] - 1; };
    left.clear();
    enter(root);
    while (depth > 0) {
      int v = path[depth - 1], i = ahead[v], stop = starts[v + 1];
      while (i < stop && mateOfB[ends[i]] >= 0) i++;
      ahead[v] = i + 1;
      if (i < stop) {
        seen[ends[i]] = phase;
        for (int w = ends[i]; depth > 0;) {
          v = path[--depth];
          b.mate[w] = v;
          std::swap(w, a.mate[v]);
        }
        return true;
      }
      if (step < 0) stop = starts[v] - 1;
      for (i = next[v]; i != stop && seen[ends[i]] >= phase;) i += step;
      next[v] = i + step;
      if (i != stop) {
        seen[ends[i]] = phase;
        enter(mateOfB[ends[i]]);
      } else if (--depth > 0 && final) {
        left.push_back(v);
      }
    }
    for (int v : left) seen[a.mate[v]] = never;
    return false;
  }

  void run() {
    std::copy_n(a.starts.data(), a.count, ahead.get());
    auto roots = unset(a.count);
    int count = 0;
    for (int v = 0; v < a.count; v++) {
      if (a.mate[v] < 0 && a.begin(v) < a.end(v)) roots[count++] = v;
    }
    while (count > 0) {
      // Until a phase has found a path, a search that fails will always fail.
      bool final = true;
      int kept = 0;
      phase++;
      for (int i = 0; i < count; i++) {
        if (phase % 2 ? search<1>(roots[i], final) : search<-1>(roots[i], final)) {
          final = false;
        } else if (!final) {
          roots[kept++] = roots[i];
        }
      }
      count = kept;
    }
  }
};

// First in, first out, with exact heights again after as many raises as there are vertices.
struct PushRelabel {
  Side &a, &b;
  const int top = a.count + b.count;
  std::unique_ptr<int[]> ofA = unset(a.count), ofB = unset(b.count), reached = unset(b.count);

  void relabel() {
    std::fill_n(ofA.get(), a.count, top);
    int count = 0;
    for (int w = 0; w < b.count; w++) {
      ofB[w] = b.mate[w] < 0 ? 0 : top;
      if (b.mate[w] < 0) reached[count++] = w;
    }
    for (int i = 0; i < count; i++) {
      int w = reached[i], height = ofB[w];
      for (auto v = b.begin(w), end = b.end(w); v < end; v++) {
        if (ofA[*v] < top) continue;
        ofA[*v] = height + 1;
        if (int seat = a.mate[*v]; seat >= 0) ofB[seat] = height + 2, reached[count++] = seat;
      }
    }
  }

  // Returns v's lowest neighbour, or the first that is as low as any can be.
  template <int step> int lowest(int v, int& height) {
    auto w = step > 0 ? a.begin(v) : a.end(v) - 1, stop = step > 0 ? a.end(v) : a.begin(v) - 1;
    int best = -1, floor = ofA[v] - 1;
    for (; w != stop; w += step) {
      if (ofB[*w] >= height) continue;
      best = *w, height = ofB[*w];
      if (height == floor) break;
    }
    return best;
  }

  void run() {
    auto active = unset(a.count);
    int count = 0;
    for (int v = 0; v < a.count; v++) {
      if (a.mate[v] < 0) active[count++] = v;
    }
    relabel();
    for (int raises = 0; count > 0;) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (raises == top) relabel(), raises = 0;
        int v = active[i], height = top, w = -1;
        if (ofA[v] < top) w = ofA[v] & 2 ? lowest<-1>(v, height) : lowest<1>(v, height);
        raises += height != ofA[v] - 1;
        if (w < 0) continue;
        if (int sitter = b.mate[w]; sitter >= 0) a.mate[sitter] = -1, active[kept++] = sitter;
        a.mate[v] = w, b.mate[w] = v;
        ofA[v] = height + 1, ofB[w] = height + 2;
      }
      count = kept;
    }
  }
};

// Labels the vertices of side a that some maximum matching leaves free, and returns how many there are.
static long label(const Side& a, const Side& b) {
  auto queue = unset(a.count);
  auto seen = static_cast<char*>(calloc(b.count + 1, 1));
  int count = 0;
  for (int v = 0; v < a.count; v++) {
    if (a.mate[v] < 0) queue[count++] = v;
  }
  for (int i = 0; i < count; i++) {
    for (auto w = a.begin(queue[i]), end = a.end(queue[i]); w < end; w++) {
      if (!seen[*w]) seen[*w] = 1, queue[count++] = b.mate[*w];
    }
  }
  free(seen);
  return count;
}
