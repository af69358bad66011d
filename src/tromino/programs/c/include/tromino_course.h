/* What Visual Studio and Turbo C give every program. This file comes before the program's own
   text, so it includes no header: a learner's `int time;` must not meet the library's. */
#ifndef TROMINO_COURSE_H
#define TROMINO_COURSE_H

#ifdef __cplusplus
#define TROMINO_C extern "C"
#else
#define TROMINO_C
#endif

/* A key is always there. These are weak, so that a program may define its own. */
TROMINO_C __attribute__((weak)) int tromino_key(void) { return '\r'; }

#ifdef _WIN32
/* The real ones would wait for the console. <conio.h> only declares these again. */
#define getch tromino_key
#define _getch tromino_key
#define getche tromino_key
#define _getche tromino_key
#else
#ifndef __cplusplus
#include "tromino_conio.h" /* C may call them with no header */
#endif
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define gets_s(line, size) fgets(line, size, stdin)
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
#define strcpy_s(to, size, from) strncpy(to, from, size)
#define __int64 long long
#endif

#define _tmain main
#define _TCHAR char

#endif
