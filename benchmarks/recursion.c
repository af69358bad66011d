/* The classic recursion in C: the rival of the fast path. It prints the seconds that it takes to
   allocate and fill the grid, and then one cell so that the answer can be compared. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

static int *grid;
static long n;
static int next_number;

static void solve(long top, long left, long side, long row, long col) {
    static const int DOWN[4] = {0, 0, 1, 1}, RIGHT[4] = {1, 0, 0, 1};
    if (side == 1) return;
    long half = side / 2;
    int number = ++next_number;
    for (int q = 0; q < 4; q++) {
        long r = row, c = col;
        if ((row >= top + half) != DOWN[q] || (col >= left + half) != RIGHT[q]) {
            r = top + half - 1 + DOWN[q];
            c = left + half - 1 + RIGHT[q];
            grid[r * n + c] = number;
        }
        solve(top + DOWN[q] * half, left + RIGHT[q] * half, half, r, c);
    }
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    n = atol(argv[1]);
    long row = atol(argv[2]), col = atol(argv[3]);
    struct timespec start, end;
    timespec_get(&start, TIME_UTC);
    grid = aligned_alloc(1 << 21, sizeof(int) * n * n);
    if (!grid) return 1;
#ifdef MADV_HUGEPAGE /* NumPy asks for huge pages, so the rival gets them too */
    madvise(grid, sizeof(int) * n * n, MADV_HUGEPAGE);
#endif
    grid[row * n + col] = -1;
    solve(0, 0, n, row, col);
    timespec_get(&end, TIME_UTC);
    printf("%f %d\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9,
           grid[n / 3 * n + n / 5]);
    return 0;
}
