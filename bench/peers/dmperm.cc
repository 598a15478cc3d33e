// Times CXSparse's cs_dmperm, and nothing else.
//
//   dmperm TIMEOUT < matrix
//
// The matrix is compressed columns, in 32-bit integers: its rows, its columns, their
// starts, and the indices. The output is the seconds, the structural rank and the
// number of blocks. A call that outlasts the timeout ends the process by SIGALRM.
#include <suitesparse/cs.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  int size[2];
  if (argc != 2 || fread(size, sizeof(int), 2, stdin) != 2) return 2;
  cs_di matrix = {0, size[0], size[1], new int[size[1] + 1], nullptr, nullptr, -1};
  if (fread(matrix.p, sizeof(int), matrix.n + 1, stdin) != size_t(matrix.n) + 1) return 2;
  matrix.nzmax = matrix.p[matrix.n];
  matrix.i = new int[matrix.nzmax];
  if (fread(matrix.i, sizeof(int), matrix.nzmax, stdin) != size_t(matrix.nzmax)) return 2;

  alarm(atoi(argv[1]));
  auto start = std::chrono::steady_clock::now();
  cs_did* d = cs_di_dmperm(&matrix, 0);
  std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  printf("%.9f %d %d\n", spent.count(), d->rr[3], d->nb);
}
