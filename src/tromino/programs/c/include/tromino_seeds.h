/* What a copy that seeds its random numbers calls: see programs/c/seeding.py. */

#ifdef __cplusplus
extern "C" {
#endif

unsigned tromino_next_seed(void);
unsigned tromino_seed_for(unsigned long long given);

#ifdef __cplusplus
}

struct tromino_random_device {
    typedef unsigned result_type;
    /* The brackets keep Visual C's macros of these names away. */
    static constexpr unsigned (min)() { return 0; }
    static constexpr unsigned (max)() { return -1u; }
    unsigned operator()() { return tromino_next_seed(); }
};
#endif
