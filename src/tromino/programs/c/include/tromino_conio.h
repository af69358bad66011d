/* Stands in for <conio.h>. Calls of these are taken out of the source, unless a macro hides them. */
#ifndef TROMINO_CONIO_H
#define TROMINO_CONIO_H

static int getch(void) { return '\r'; }
static int _getch(void) { return '\r'; }
static void gotoxy(int column, int row) {}
static void textcolor(int colour) {}

#endif
