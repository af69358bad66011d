/* What Visual Studio and Turbo C give every program. This file comes before the program's own
   text, so it includes no header: a learner's `int time;` must not meet the library's. */
#ifndef TROMINO_COURSE_H
#define TROMINO_COURSE_H

#ifndef _WIN32
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define printf_s printf
#define fprintf_s fprintf
#define gets_s(line, size) fgets(line, size, stdin)
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
#define __int64 long long

/* Visual C++ takes the size from the array if it is left out. */
static inline int tromino_copy(char *to, const char *from) {
    __builtin_strcpy(to, from);
    return 0;
}
static inline int tromino_append(char *to, const char *from) {
    __builtin_strcat(to, from);
    return 0;
}
static inline int tromino_copy_within(char *to, __SIZE_TYPE__ size, const char *from) {
    return (__SIZE_TYPE__)__builtin_snprintf(to, size, "%s", from) >= size;
}
static inline int tromino_append_within(char *to, __SIZE_TYPE__ size, const char *from) {
    __SIZE_TYPE__ used = __builtin_strlen(to);
    return used >= size || tromino_copy_within(to + used, size - used, from);
}
#define TROMINO_FOURTH(first, second, third, fourth, ...) fourth
#define strcpy_s(...) TROMINO_FOURTH(__VA_ARGS__, tromino_copy_within, tromino_copy, )(__VA_ARGS__)
#define strcat_s(...) \
    TROMINO_FOURTH(__VA_ARGS__, tromino_append_within, tromino_append, )(__VA_ARGS__)

static inline int tromino_format(char *to, const char *format, ...) {
    __builtin_va_list values;
    __builtin_va_start(values, format);
    int length = __builtin_vsprintf(to, format, values);
    __builtin_va_end(values);
    return length;
}
#ifdef __cplusplus
#define tromino_format_within tromino_format /* an overload */
#define sprintf_s tromino_format
#else
#define sprintf_s(to, second, ...) _Generic((second), char *: tromino_format, \
    const char *: tromino_format, default: tromino_format_within)(to, second, ##__VA_ARGS__)
#endif
static inline int tromino_format_within(char *to, __SIZE_TYPE__ size, const char *format, ...) {
    __builtin_va_list values;
    __builtin_va_start(values, format);
    int length = __builtin_vsnprintf(to, size, format, values);
    __builtin_va_end(values);
    return length;
}

/* This replaces rewind(stdin), which at a Windows console drops the rest of the typed line. The
   last character is read again, since the line may have been read to its end already. */
#define TROMINO_DROP_LINE() ({ \
    int tromino_read = ftell(stdin) > 0 && fseek(stdin, -1, SEEK_CUR) == 0 ? 0 : EOF; \
    while (tromino_read != '\n' && tromino_read != EOF) tromino_read = getc(stdin); })
#else
/* Windows cannot step back in a text file with Unix line ends, so only a blank rest is dropped. */
#define TROMINO_DROP_LINE() ((void)scanf("%*[ \t]"), (void)scanf("%*1[\n]"))
#endif

#define _tmain main
#define _TCHAR char

#endif
