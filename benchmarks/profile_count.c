/* A plain broken-profile count of the tilings of an n×n board, on one thread: the rival of the
   counting sweep. Bit i of a profile says that the i-th cell from the current one is covered.
   Counts have LIMBS words (set with -D), and the result is printed in hexadecimal. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { uint64_t limb[LIMBS]; } count;

static inline void add(count *to, const count *from) {
    unsigned __int128 carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        carry += (unsigned __int128)to->limb[i] + from->limb[i];
        to->limb[i] = (uint64_t)carry;
        carry >>= 64;
    }
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int n = atoi(argv[1]);
    size_t size = (size_t)1 << (n + 1);
    count *now = calloc(size, sizeof(count)), *next = calloc(size, sizeof(count));
    if (!now || !next) return 1;
    size_t right = 2, below = (size_t)1 << n;
    now[0].limb[0] = 1;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            size_t pieces[4];
            int found = 0;
            if (row + 1 < n && col + 1 < n) {
                pieces[found++] = right | below;
                pieces[found++] = right | below << 1;
                pieces[found++] = below | below << 1;
            }
            if (row + 1 < n && col > 0) pieces[found++] = below | below >> 1;
            memset(next, 0, size * sizeof(count));
            for (size_t profile = 0; profile < size; profile++) {
                uint64_t any = 0;
                for (int i = 0; i < LIMBS; i++) any |= now[profile].limb[i];
                if (!any) continue;
                if (profile & 1) {
                    add(&next[profile >> 1], &now[profile]);
                    continue;
                }
                for (int p = 0; p < found; p++)
                    if (!(profile & pieces[p])) add(&next[(profile | pieces[p]) >> 1], &now[profile]);
            }
            count *old = now;
            now = next;
            next = old;
        }
    }
    for (int i = LIMBS - 1; i >= 0; i--) printf("%016llx", (unsigned long long)now[0].limb[i]);
    printf("\n");
    return 0;
}
