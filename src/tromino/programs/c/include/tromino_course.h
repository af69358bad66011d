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
#define sprintf_s snprintf
#define gets_s(line, size) fgets(line, size, stdin)
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
#define strcpy_s(to, size, from) strncpy(to, from, size)
#define __int64 long long
#endif

#define _tmain main
#define _TCHAR char

#endif
