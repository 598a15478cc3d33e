// What a contest solver would write for each game in ../games, and for two built-in ones.
//
//   games NAME N [M]
//
// It prints one answer and exits. A verdict is the winner, and then the turns if they are counted.
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>

using std::max, std::min, std::vector;
using Mask = uint64_t;

// For the mover, a win in t turns is BEST - t, a loss in t is t - BEST, and a draw is 0. No game here lasts BEST turns.
const int BEST = 30000;

// Turns the least value among a position's moves into its own. With no move, pass NO_MOVE.
const int NO_MOVE = BEST + 1;
static int back_up(int least) { return least > 0 ? 1 - least : least < 0 ? -1 - least : 0; }

static void print_verdict(int value) { printf("%s %d\n", value > 0 ? "first" : "second", BEST - abs(value)); }

static long next_random() {
  static long seed = 1;
  seed = seed * 48271 % 2147483647;
  return seed;
}

// Boxes of positions, in arrays.

static bool is_prime(int n) {
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return false;
  return n > 1;
}

// How many starts in 0..n x 0..n lose.
static void leaps(int n) {
  vector<std::pair<int, int>> leaps;
  for (int x = 0; x < 12; x++)
    for (int y = 0; y < 12; y++)
      if (is_prime(x * x + y * y + x * y + 1)) leaps.push_back({x, y});
  const long side = n + 1;
  vector<char> loses(side * side);
  long count = 0;
  for (int a = 0; a <= n; a++)
    for (int b = 0; b <= n; b++) {
      bool wins = false;
      for (auto [x, y] : leaps)
        if (x <= a && y <= b && loses[(a - x) * side + b - y]) {
          wins = true;
          break;
        }
      loses[a * side + b] = !wins;
      count += !wins;
    }
  printf("%ld\n", count);
}

// The verdict for three piles of n.
static void handfuls(int n) {
  const long side = n + 1;
  vector<short> value(side * side * side);
  for (int a = 0; a <= n; a++)
    for (int b = 0; b <= n; b++)
      for (int c = 0; c <= n; c++) {
        int least = NO_MOVE;
        for (int i = 0; i <= min(a, 3); i++)
          for (int j = 0; j <= min(b, 3); j++)
            for (int k = 0; k <= min(c, 3); k++)
              if ((i * i + j * k + j + k) % 3 == 1) least = min<int>(least, value[((a - i) * side + b - j) * side + c - k]);
        value[(a * side + b) * side + c] = back_up(least);
      }
  print_verdict(value.back());
}

// The two piles, n and m, and their Grundy value.
static void fibonacci_pairs(int n, int m) {
  const long side = m + 1;
  vector<unsigned char> grundy((n + 1) * side);
  int seen[256] = {}, stamp = 0;
  for (int a = 0; a <= n; a++)
    for (int b = 0; b <= m; b++) {
      stamp++;
      auto see = [&](int x, int y) { seen[grundy[x * side + y]] = stamp; };
      for (int before = 1, take = 1; take <= max(a, b); take += before, before = take - before) {
        if (take <= a) see(a - take, b);
        if (take <= a && before <= b) see(a - take, b - before);
        if (take <= b) see(a, b - take);
        if (take <= b && before <= a) see(a - before, b - take);
      }
      int mex = 0;
      while (seen[mex] == stamp) mex++;
      grundy[a * side + b] = mex;
    }
  printf("%d %d %d\n", n, m, grundy.back());
}

// The first player's lead for a row of n.
static void row_ends(int n) {
  vector<int> totals(n + 1);
  for (int i = 0; i < n; i++) totals[i + 1] = totals[i] + next_random() % 201 - 100;
  const long side = n + 1;
  vector<int> lead(side * side);
  for (int low = n - 1; low >= 0; low--)
    for (int high = low + 1; high <= n; high++) {
      int best = INT_MIN;
      for (int k = 1; k <= min(16, high - low); k++) {
        best = max(best, totals[low + k] - totals[low] - lead[(low + k) * side + high]);
        best = max(best, totals[high] - totals[high - k] - lead[low * side + high - k]);
      }
      lead[low * side + high] = best;
    }
  printf("%d\n", lead[n]);
}

// Moves along lines, in arrays, up to the first move that wins.

// Prints the sum of weight(a, b) over the losing starts in 0..n x 0..n.
template <class Wins, class Weight> static void two_piles(int n, Wins wins, Weight weight) {
  const long side = n + 1;
  vector<char> table(side * side);
  auto loses = [cells = table.data(), side](int a, int b) { return cells[a * side + b]; };
  long sum = 0;
  for (int a = 0; a <= n; a++)
    for (int b = 0; b <= n; b++)
      if (!wins(a, b, loses)) {
        table[a * side + b] = true;
        sum += weight(a, b);
      }
  printf("%ld\n", sum);
}

static int one(int, int) { return 1; }
static int both(int a, int b) { return a + b; }

// The loop along a row comes first, since it is the one that the cache favours.
static void wythoff(int n) {
  auto wins = [](int a, int b, auto loses) {
    for (int k = 1; k <= b; k++)
      if (loses(a, b - k)) return true;
    for (int k = 1; k <= a; k++)
      if (loses(a - k, b)) return true;
    for (int k = 1; k <= min(a, b); k++)
      if (loses(a - k, b - k)) return true;
    return false;
  };
  two_piles(n, wins, one);
}

static void nightrider(int n) {
  static const std::pair<int, int> DIRECTIONS[] = {{0, -1}, {-1, 0}, {-1, -1}, {-2, -1}, {-1, -2}};
  auto wins = [](int x, int y, auto loses) {
    for (auto [dx, dy] : DIRECTIONS)
      for (int nx = x + dx, ny = y + dy; nx >= 0 && ny >= 0; nx += dx, ny += dy)
        if (loses(nx, ny)) return true;
    return false;
  };
  two_piles(n, wins, both);
}

static void one_loop(int n) {
  auto wins = [](int a, int b, auto loses) {
    for (int k = 1; k <= b; k++)
      if (loses(a, b - k)) return true;
    for (int k = 1; k <= a; k++)
      if (loses(a - k, b)) return true;
    for (int k = 1; k <= min(a, b) / 2; k++)
      if (loses(a - 2 * k, b - 2 * k)) return true;
    return false;
  };
  two_piles(n, wins, both);
}

// How many starts lose, with each pile in 0..n.
static void three_piles(int n) {
  const long Z = 1, Y = n + 1, X = Y * Y;
  vector<char> loses(X * Y);
  long count = 0;
  for (int x = 0; x <= n; x++)
    for (int y = 0; y <= n; y++)
      for (int z = 0; z <= n; z++) {
        char* here = &loses[x * X + y * Y + z];
        auto wins = [here](long step, int most) {
          for (int k = 1; k <= most; k++)
            if (here[-k * step]) return true;
          return false;
        };
        *here = !(wins(Z, z) || wins(Y, y) || wins(Y + Z, min(y, z)) || wins(X, x) || wins(X + Z, min(x, z)) ||
                  wins(X + Y, min(x, y)) || wins(X + Y + Z, min({x, y, z})));
        count += *here;
      }
  printf("%ld\n", count);
}

// Scattered positions, by recursion with a memo.

static std::unordered_map<Mask, short> memo;

// Returns the value of the position with this key, calling find only the first time.
template <class Find> static int remember(Mask key, Find find) {
  auto known = memo.find(key);
  if (known != memo.end()) return known->second;
  int value = find();
  memo.emplace(key, value);
  return value;
}

// The census: positions, wins, losses and draws.
static void connect_four(int width, int height) {
  const int stride = height + 1;
  Mask bottom = 0;
  for (int column = 0; column < width; column++) bottom |= Mask(1) << column * stride;
  const Mask board = bottom * ((1 << height) - 1);
  long counts[3] = {};  // losses, draws and wins
  auto outcome = [&](auto& solve, Mask mine, Mask theirs) {
    for (int step : {1, stride, stride - 1, stride + 1}) {
      Mask pairs = theirs & theirs >> step;
      if (pairs & pairs >> 2 * step) return -1;
    }
    Mask playable = ((mine | theirs) + bottom) & board;
    int best = playable ? -1 : 0;
    for (; playable; playable &= playable - 1) best = max(best, -solve(solve, theirs, mine | (playable & -playable)));
    return best;
  };
  auto solve = [&](auto& solve, Mask mine, Mask theirs) -> int {
    return remember(mine + (mine | theirs), [&] {
      int value = outcome(solve, mine, theirs);
      counts[value + 1]++;
      return value;
    });
  };
  solve(solve, 0, 0);
  printf("%zu %ld %ld %ld\n", memo.size(), counts[2], counts[0], counts[1]);
}

static void cram(int rows, int columns) {
  vector<Mask> dominoes;
  for (int i = 0; i < rows * columns; i++)
    if (i % columns < columns - 1) dominoes.push_back(Mask(3) << i);
  for (int i = 0; i < (rows - 1) * columns; i++) dominoes.push_back((1 | Mask(1) << columns) << i);
  auto solve = [&](auto& solve, Mask covered) -> int {
    return remember(covered, [&] {
      int least = NO_MOVE;
      for (Mask domino : dominoes)
        if (!(covered & domino)) least = min(least, solve(solve, covered | domino));
      return back_up(least);
    });
  };
  print_verdict(solve(solve, 0));
}

static void knight(int rows, int columns) {
  const int squares = rows * columns;
  vector<Mask> targets(squares);
  for (int from = 0; from < squares; from++)
    for (int to = 0; to < squares; to++)
      if (abs((from / columns - to / columns) * (from % columns - to % columns)) == 2) targets[from] |= Mask(1) << to;
  auto solve = [&](auto& solve, int square, Mask visited) -> int {
    return remember(visited << 6 | square, [&] {
      int least = NO_MOVE;
      for (Mask open = targets[square] & ~visited; open; open &= open - 1)
        least = min(least, solve(solve, __builtin_ctzll(open), visited | (open & -open)));
      return back_up(least);
    });
  };
  print_verdict(solve(solve, 0, 1));
}

// The winner alone, up to the first move that wins. The empty squares tell whose turn it is.
static void domineering(int rows, int columns) {
  Mask right_edge = 0;
  for (int row = 0; row < rows; row++) right_edge |= Mask(1) << (row * columns + columns - 1);
  auto wins = [&](auto& wins, Mask empty, bool first) -> int {
    return remember(empty, [&] {
      int step = first ? columns : 1;
      Mask places = empty & empty >> step;
      if (!first) places &= ~right_edge;
      for (; places; places &= places - 1) {
        Mask low = places & -places;
        if (!wins(wins, empty ^ low ^ low << step, !first)) return true;
      }
      return false;
    });
  };
  puts(wins(wins, (Mask(1) << rows * columns) - 1, true) ? "first" : "second");
}

// Games with cycles, by retrograde analysis over lists of predecessors.

struct Graph {
  vector<vector<int>> predecessors;
  vector<int> open;     // for each position, the moves that are not yet known to lose
  vector<short> value;  // 0 until it is known, and for ever in a draw

  explicit Graph(int positions) : predecessors(positions), open(positions), value(positions) {}

  void move(int from, int to) {
    predecessors[to].push_back(from);
    open[from]++;
  }

  void end(int position, bool wins) { value[position] = wins ? BEST : -BEST; }

  void solve() {
    vector<int> queue;
    for (size_t p = 0; p < value.size(); p++)
      if (value[p]) queue.push_back(p);
    for (size_t i = 0; i < queue.size(); i++) {
      int known = value[queue[i]];
      for (int p : predecessors[queue[i]])
        if (!value[p] && (known < 0 || --open[p] == 0)) {
          value[p] = back_up(known);
          queue.push_back(p);
        }
    }
  }

  long losses() const {
    return std::count_if(value.begin(), value.end(), [](short v) { return v < 0; });
  }
};

// How many starts the mouse wins, with the cat anywhere but vertex 0.
static void cat_and_mouse(int n) {
  vector<vector<int>> neighbours(n);
  auto join = [&](int v, int w) {
    if (w == v || std::count(neighbours[v].begin(), neighbours[v].end(), w)) return;
    neighbours[v].push_back(w);
    neighbours[w].push_back(v);
  };
  for (int v = 1; v < n; v++) {
    join(v, next_random() % v);
    if (v % 2 == 0) join(v, next_random() % n);
  }
  auto at = [n](int mouse, int cat, int turn) { return (mouse * n + cat) * 2 + turn; };
  Graph g(n * n * 2);
  for (int mouse = 0; mouse < n; mouse++)
    for (int cat = 1; cat < n; cat++) {
      if (mouse == 0 || mouse == cat) {
        g.end(at(mouse, cat, 0), mouse == 0);
        g.end(at(mouse, cat, 1), mouse != 0);
        continue;
      }
      for (int v : neighbours[mouse]) g.move(at(mouse, cat, 0), at(v, cat, 1));
      for (int v : neighbours[cat])
        if (v != 0) g.move(at(mouse, cat, 1), at(mouse, v, 0));
    }
  g.solve();
  long count = 0;
  for (int p = 0; p < n * n * 2; p += 2) count += g.value[p] > 0;
  printf("%ld\n", count);
}

// The verdict with the police in one corner and the robber in the opposite one.
static void pursuit(int n) {
  const int squares = n * n;
  vector<vector<int>> steps(squares);
  for (int from = 0; from < squares; from++)
    for (int to = 0; to < squares; to++)
      if (abs(from / n - to / n) + abs(from % n - to % n) <= 1) steps[from].push_back(to);
  auto at = [squares](int a, int b, int robber, int turn) { return ((a * squares + b) * squares + robber) * 2 + turn; };
  Graph g(squares * squares * squares * 2);
  for (int a = 0; a < squares; a++)
    for (int b = 0; b < squares; b++)
      for (int robber = 0; robber < squares; robber++) {
        int here = at(a, b, robber, 0);
        if (robber == a || robber == b) {
          g.end(here, true);
          g.end(here + 1, false);
          continue;
        }
        for (int to : steps[a]) g.move(here, at(to, b, robber, 1));
        for (int to : steps[b])
          if (to != b) g.move(here, at(a, to, robber, 1));
        for (int to : steps[robber]) g.move(here + 1, at(a, b, to, 0));
      }
  g.solve();
  int value = g.value[at(0, 0, squares - 1, 0)];
  if (value == 0)
    puts("draw");
  else
    print_verdict(value);
}

// How many piles in 0..n can be proved to lose without looking above n.
static void add_or_take_square(int n) {
  Graph g(n + 1);
  g.end(0, false);
  for (int pile = 1; pile <= n; pile++) {
    int root = std::sqrt(pile);
    g.move(pile, pile - root * root);
    if (pile + root * root <= n)
      g.move(pile, pile + root * root);
    else
      g.open[pile]++;  // This move is never known to lose.
  }
  g.solve();
  printf("%ld\n", g.losses());
}

// How many starts lose, with n fingers to a hand.
static void chopsticks(int n) {
  auto at = [n](int a, int b, int c, int d) { return ((a * n + b) * n + c) * n + d; };
  Graph g(n * n * n * n);
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      for (int c = 0; c < n; c++)
        for (int d = 0; d < n; d++) {
          int here = at(a, b, c, d);
          for (int hand : {a, b}) {
            if (hand && c) g.move(here, at((c + hand) % n, d, a, b));
            if (hand && d) g.move(here, at(c, (d + hand) % n, a, b));
          }
          if (a && b) {
            g.move(here, at(c, d, a - 1, (b + 1) % n));
            g.move(here, at(c, d, (a + 1) % n, b - 1));
          }
          if (g.open[here] == 0) g.end(here, false);
        }
  g.solve();
  printf("%ld\n", g.losses());
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::string game = argv[1];
  int n = atoi(argv[2]), m = atoi(argv[argc - 1]);
  if (game == "leaps") leaps(n);
  else if (game == "handfuls") handfuls(n);
  else if (game == "fibonacci-pairs") fibonacci_pairs(n, m);
  else if (game == "row-ends") row_ends(n);
  else if (game == "wythoff") wythoff(n);
  else if (game == "nightrider") nightrider(n);
  else if (game == "one-loop") one_loop(n);
  else if (game == "three-piles") three_piles(n);
  else if (game == "connect-four") connect_four(n, m);
  else if (game == "cram") cram(n, m);
  else if (game == "knight") knight(n, m);
  else if (game == "domineering") domineering(n, m);
  else if (game == "cat-and-mouse") cat_and_mouse(n);
  else if (game == "pursuit") pursuit(n);
  else if (game == "add-or-take-square") add_or_take_square(n);
  else if (game == "chopsticks") chopsticks(n);
  else return 2;
  // Freeing millions of nodes one by one is no part of solving.
  fflush(stdout);
  _Exit(0);
}
