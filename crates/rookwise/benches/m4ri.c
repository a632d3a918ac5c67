/* Times M4RI on a random matrix of the size of the dense wiring in solve.rs.
   Build with: cc -O2 m4ri.c -lm4ri -lm */
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <time.h>

int main(void) {
  for (int run = 0; run < 5; run++) {
    mzd_t *matrix = mzd_init(8192, 8192);
    mzd_randomize(matrix);
    clock_t began = clock();
    int rank = mzd_echelonize(matrix, 1);
    printf("rank %d in %.3f s\n", rank, (double)(clock() - began) / CLOCKS_PER_SEC);
    mzd_free(matrix);
  }
}
