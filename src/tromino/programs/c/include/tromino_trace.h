/* What an instrumented copy calls. It must be C and C++ at once, and include no header. */

#ifdef __cplusplus
#define TROMINO_C extern "C"
#else
#define TROMINO_C
#endif

TROMINO_C int tromino_line(int site);
TROMINO_C int tromino_enter(int number, const char *function);
TROMINO_C void tromino_argument(const char *name, char kind, const void *value, long size);
TROMINO_C void tromino_call(const char *function);
TROMINO_C void tromino_leave(int *is_traced);
TROMINO_C long tromino_index(int site, int axis, long index);
TROMINO_C void tromino_wrote(int site, const void *array, long room, long row, long col,
                             char kind, const void *value, long size);
TROMINO_C int tromino_is_entry(const char *function);
TROMINO_C long tromino_value(int index);
void tromino_call_entry(void);
extern long tromino_edit; /* which is switched on: see programs/switching.py */

/* The kind of a value is i for a whole number, f for a real one, c for a char, s for a pointer
   to text, and ? for all else. The room of a board is the length of its first row, or 0. */
#ifdef __cplusplus

template <class T> char tromino_kind(const T &) { return __is_enum(T) ? 'i' : '?'; }
#define TROMINO_KIND_IS(type, kind) inline char tromino_kind(type const &) { return kind; }
TROMINO_KIND_IS(bool, 'i') TROMINO_KIND_IS(short, 'i') TROMINO_KIND_IS(int, 'i')
TROMINO_KIND_IS(long, 'i') TROMINO_KIND_IS(long long, 'i') TROMINO_KIND_IS(unsigned short, 'i')
TROMINO_KIND_IS(unsigned, 'i') TROMINO_KIND_IS(unsigned long, 'i')
TROMINO_KIND_IS(unsigned long long, 'i') TROMINO_KIND_IS(float, 'f') TROMINO_KIND_IS(double, 'f')
TROMINO_KIND_IS(char, 'c') TROMINO_KIND_IS(signed char, 'c') TROMINO_KIND_IS(unsigned char, 'c')
TROMINO_KIND_IS(char *, 's') TROMINO_KIND_IS(const char *, 's')

/* In each pair, the one that takes an int wins wherever it compiles. */
template <class T> auto tromino_plain(const T &text, int) -> decltype(text.c_str()) {
    return text.c_str();
}
template <class T> const T &tromino_plain(const T &value, long) { return value; }
template <class T> auto tromino_size(const T &row, int) -> decltype((long)row.size()) {
    return row.size();
}
template <class T> long tromino_size(const T &, long) { return 0; }
template <class T> auto tromino_home(const T &row, int) -> decltype((const void *)(row + 0)) {
    return row;
}
template <class T> const void *tromino_home(const T &row, long) { return &row; }

#define TROMINO_KIND(value) tromino_kind(value)
#define TROMINO_HOME(row) tromino_home(row, 0)
#define TROMINO_ROOM(row) (tromino_size(row, 0) + tromino_length(row, 0))
template <class T, unsigned long long N> long tromino_length(T (&)[N], int) { return N; }
template <class T> long tromino_length(const T &, long) { return 0; }
#define TROMINO_RESULT(...) auto &&tromino_result = (__VA_ARGS__); \
    const auto &tromino_cell = tromino_plain(tromino_result, 0)

#else

#define TROMINO_KIND(value) _Generic((value), _Bool: 'i', short: 'i', int: 'i', long: 'i', \
    long long: 'i', unsigned short: 'i', unsigned: 'i', unsigned long: 'i', \
    unsigned long long: 'i', float: 'f', double: 'f', char: 'c', signed char: 'c', \
    unsigned char: 'c', char *: 's', const char *: 's', default: '?')
#define TROMINO_HOME(row) ((const void *)&row[0])
#define TROMINO_ROOM(row) (__builtin_types_compatible_p(__typeof__(row), __typeof__(&row[0])) \
    ? 0 : sizeof(row) / sizeof(row[0]))
#define TROMINO_RESULT(...) __auto_type tromino_result = (__VA_ARGS__); \
    __auto_type tromino_cell = tromino_result

#endif

typedef int tromino_flag; /* in a macro, `int` would obey a `#define int long long` */
#define TROMINO_ENTER(number, function) \
    tromino_flag tromino_is_traced __attribute__((cleanup(tromino_leave))) = tromino_enter(number, function)
#define TROMINO_ARGUMENT(name) \
    tromino_argument(#name, TROMINO_KIND(name), (const void *)&(name), sizeof(name))
#define TROMINO_CALL_ENTRY if (tromino_is_entry(0)) { tromino_call_entry(); return 0; }

/* An assignment keeps its value, so that a[i][j] = a[k][l] = n still works. */
#define TROMINO_ROW(site, index) (tromino_row = tromino_index(site, 0, index))
#define TROMINO_COL(site, index) (tromino_col = tromino_index(site, 1, index))
#define TROMINO_FLAT(site, stride, index) ({ \
    long tromino_at = index; \
    TROMINO_ROW(site, tromino_at / stride) * stride + TROMINO_COL(site, tromino_at % stride); })
#define TROMINO_WRITE(site, array, ...) \
    TROMINO_RECORD(site, TROMINO_HOME(array[0]), TROMINO_ROOM(array[0]), __VA_ARGS__)
#define TROMINO_WRITE_FLAT(site, array, ...) TROMINO_RECORD(site, TROMINO_HOME(array), 0, __VA_ARGS__)
#define TROMINO_RECORD(site, home, room, ...) ({ \
    long tromino_row = 0, tromino_col = 0; \
    tromino_line(site); \
    TROMINO_RESULT(__VA_ARGS__); \
    tromino_wrote(site, home, room, tromino_row, tromino_col, \
                  TROMINO_KIND(tromino_cell), &tromino_cell, sizeof tromino_cell); \
    tromino_result; })
