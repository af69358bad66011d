/* Stands in for <conio.h>: the screen is never cleared, and no one waits for a key. */
#define getch tromino_key
#define _getch tromino_key
#define getche tromino_key
#define _getche tromino_key
#define kbhit tromino_key
#define _kbhit tromino_key
#define clrscr tromino_key
