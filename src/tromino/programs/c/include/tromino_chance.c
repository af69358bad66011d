#include <stdlib.h>

unsigned tromino_seed(void) {
    return atol(getenv("TROMINO_SEED")) + 1; /* srand(0) is the same as srand(1) */
}

/* A linear congruential generator, with Knuth's constants. Its high bits are the good ones. */
unsigned tromino_next_seed(void) {
    static unsigned long long state;
    if (!state) state = tromino_seed() * 0x9E3779B97F4A7C15ULL;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 32;
}
