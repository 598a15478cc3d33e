// The obvious loops for pile games. Each prints its answer and exits.
//
//   piles prime-composite N K    the score
//   piles squares N              how many piles in 0..N lose take-a-square
//   piles primes N               the Grundy value of each pile of take-a-prime, up to N
//   piles octal DIGITS N         the same for the octal game 0.DIGITS
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <vector>

static std::vector<bool> sieve(long n) {
  std::vector<bool> composite(n + 2);
  for (long p = 2; p * p <= n; p++)
    if (!composite[p])
      for (long m = p * p; m <= n; m += p) composite[m] = true;
  return composite;
}

// A sieve and two monotone queues. A win in t turns is BEST - t for the mover.
static void prime_composite(long n, long k) {
  const int BEST = 2000000000;
  struct Option { int pile, score; };
  auto composite = sieve(n);
  std::deque<Option> options[2];
  int score[2] = {};
  for (long pile = 0; pile <= n; pile++) {
    for (int p = 0; p < 2; p++) {
      auto& q = options[p];
      if (!q.empty() && q.front().pile < pile - k) q.pop_front();
      score[p] = q.empty() ? -BEST : q.front().score > 0 ? 1 - q.front().score : -1 - q.front().score;
    }
    if (pile < 2) continue;
    int p = composite[pile];
    while (!options[p].empty() && options[p].back().score >= score[1 - p]) options[p].pop_back();
    options[p].push_back({int(pile), score[1 - p]});
  }
  printf("%d\n", score[0] > 0 ? BEST - score[0] : -(BEST + score[0]));
}

static void squares(long n) {
  std::vector<char> wins(n + 1);
  long count = 0;
  for (long pile = 0; pile <= n; pile++) {
    if (wins[pile]) continue;
    count++;
    for (long i = 1; pile + i * i <= n; i++) wins[pile + i * i] = 1;
  }
  printf("%ld\n", count);
}

// Prints the mex of what mark(pile, grundy, seen) sets to pile in seen.
template <class Mark> static void grundy(long n, Mark mark) {
  std::vector<unsigned short> values(n + 1);
  std::vector<int> seen(1 << 16, -1);
  for (int pile = 0; pile <= n; pile++) {
    mark(pile, values.data(), seen.data());
    while (seen[values[pile]] == pile) values[pile]++;
    printf("%d %d\n", pile, values[pile]);
  }
}

int main(int argc, char** argv) {
  std::string game = argc > 2 ? argv[1] : "";
  long n = atol(argv[argc - 1]);
  if (game == "prime-composite") {
    prime_composite(atol(argv[2]), n);
  } else if (game == "squares") {
    squares(n);
  } else if (game == "primes") {
    auto composite = sieve(n);
    std::vector<int> primes;
    for (int p = 2; p <= n; p++)
      if (!composite[p]) primes.push_back(p);
    grundy(n, [&](int pile, const unsigned short* g, int* seen) {
      for (int p : primes) {
        if (p > pile) break;
        seen[g[pile - p]] = pile;
      }
    });
  } else if (game == "octal") {
    std::string digits = argv[2];
    grundy(n, [&](int pile, const unsigned short* g, int* seen) {
      for (int take = 1; take <= int(digits.size()) && take <= pile; take++) {
        int digit = digits[take - 1] - '0', rest = pile - take;
        if (digit & (rest == 0 ? 1 : 2)) seen[g[rest]] = pile;
        if (digit & 4)
          for (int part = 1; part <= rest / 2; part++) seen[g[part] ^ g[rest - part]] = pile;
      }
    });
  } else {
    return 2;
  }
}
