#include <stdlib.h>

#define SLOT_BITS 20 /* enough for a seed for each piece of the largest board */
#define SLOTS (1L << SLOT_BITS)
#define GOLDEN 0x9E3779B97F4A7C15ULL /* spreads close numbers apart */

/* A linear congruential generator, with Knuth's constants. Its high bits are the good ones. */
unsigned tromino_next_seed(void) {
    static unsigned long long state;
    if (!state) state = (atol(getenv("TROMINO_SEED")) + 1) * GOLDEN;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 32;
}

/* Equal seeds get equal replacements, which a hash table remembers. */
unsigned tromino_seed_for(unsigned long long given) {
    static struct { unsigned long long given; unsigned replacement, is_used; } table[SLOTS];
    static long used;
    long at = given * GOLDEN >> (64 - SLOT_BITS);
    while (table[at].is_used && table[at].given != given) at = (at + 1) % SLOTS;
    if (table[at].is_used) return table[at].replacement;
    if (used == SLOTS / 2) return tromino_next_seed();
    used++;
    table[at].given = given;
    table[at].is_used = 1;
    return table[at].replacement = tromino_next_seed();
}
