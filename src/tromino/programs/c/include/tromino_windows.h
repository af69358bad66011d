/* Stands in for <windows.h>, as far as a console program uses it. Nothing waits or is coloured. */
#ifndef TROMINO_WINDOWS_H
#define TROMINO_WINDOWS_H

#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef void *HANDLE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
typedef struct { short X, Y; } COORD;
typedef struct { long long QuadPart; } LARGE_INTEGER;

enum {
    FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128,
    STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001
};
#define TRUE 1
#define FALSE 0

static void Sleep(DWORD milliseconds) {}
static DWORD GetTickCount(void) { return 0; }
static HANDLE GetStdHandle(int which) { return 0; }
static BOOL SetConsoleCP(UINT page) { return 1; }
static BOOL SetConsoleOutputCP(UINT page) { return 1; }
static BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) { return 1; }
static BOOL SetConsoleCursorPosition(HANDLE console, COORD position) { return 1; }
static BOOL QueryPerformanceCounter(LARGE_INTEGER *ticks) { ticks->QuadPart = 1; return 1; }
static BOOL QueryPerformanceFrequency(LARGE_INTEGER *ticks) { ticks->QuadPart = 1; return 1; }

#endif
