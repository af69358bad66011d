/* The recorder: it reads its orders and writes its events, as programs/events.py sets out. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST 32 /* of the things in each list of the orders */
#define NAME 200

/* New values for a call's arguments. */
struct numbers {
    long count, values[MOST];
    char names[MOST][NAME];
};

static FILE *events;
static long last_index, deepest, most_calls, most_outermost, is_full, sites_after, mark[2];
static char only_function[NAME]; /* "-" if every recursion is traced */
long tromino_edit;
static long edited_lines;
static long marking_count, marking_sites[MOST];
static long override_call;
static struct numbers overrides, inner_numbers;
static long entry_count;
static char entry[MOST][NAME];

static long depth, sites_left;
static long calls, lines; /* within the present outermost call */
static long outermost, outermost_of[MOST]; /* how many have begun: in all, and of each function */
static int has_written, has_run_out;
static long recorded_depth; /* the calls down to here have had their events */
static int is_recording_call, last_site = -1;

static long next_number(FILE *orders) {
    long number = 0;
    fscanf(orders, "%ld", &number);
    return number;
}

static void read_numbers(FILE *orders, struct numbers *numbers) {
    long i;
    numbers->count = next_number(orders) % MOST;
    for (i = 0; i < numbers->count; i++) {
        fscanf(orders, "%199s", numbers->names[i]);
        numbers->values[i] = next_number(orders);
    }
}

static void look_at_input(void) {
    if (!has_run_out && feof(stdin)) {
        has_run_out = 1;
        fprintf(events, "x\n");
    }
}

static void on_crash(int signal_number) {
    look_at_input();
    fflush(events);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void start(void) {
    FILE *orders;
    long i;
    if (events) return;
    events = fopen("events.txt", "wb");
    orders = fopen("orders.txt", "r");
    last_index = next_number(orders);
    next_number(orders); /* the seed, which tromino_seeds.c gets from the environment */
    deepest = next_number(orders);
    most_calls = next_number(orders);
    most_outermost = next_number(orders);
    is_full = next_number(orders);
    fscanf(orders, "%199s", only_function);
    sites_left = next_number(orders);
    sites_after = next_number(orders);
    tromino_edit = next_number(orders);
    edited_lines = next_number(orders);
    for (i = 0; i < 2; i++) mark[i] = next_number(orders);
    marking_count = next_number(orders) % MOST;
    for (i = 0; i < marking_count; i++) marking_sites[i] = next_number(orders);
    override_call = next_number(orders);
    read_numbers(orders, &overrides);
    read_numbers(orders, &inner_numbers);
    entry_count = next_number(orders) % MOST;
    for (i = 0; i < entry_count; i++) fscanf(orders, "%199s", entry[i]);
    /* The file stays open: a board from malloc would get its freed buffer, and not be empty. */
    atexit(look_at_input);
#ifndef TROMINO_CHECKED /* the address checks have a handler of their own */
    signal(SIGSEGV, on_crash);
    signal(SIGABRT, on_crash);
    signal(SIGFPE, on_crash);
#endif
}

static void stop(const char *why) {
    fprintf(events, "s %s\n", why);
    exit(0);
}

static long long whole_number(char kind, const void *value, long size) {
    if (kind == 'f') return size == sizeof(float) ? *(const float *)value : *(const double *)value;
    if (size == sizeof(char)) return *(const signed char *)value;
    if (size == sizeof(short)) return *(const short *)value;
    return size == sizeof(int) ? *(const int *)value : *(const long long *)value;
}

static void set_number(char kind, void *value, long size, long long number) {
    if (kind == 'f' && size == sizeof(float)) *(float *)value = number;
    else if (kind == 'f') *(double *)value = number;
    else memcpy(value, &number, size); /* its low bytes come first */
}

int tromino_line(int site) {
    start();
    last_site = site;
    if (depth == 0 && --sites_left < 0) stop("idle");
    if (depth > 0 && ++lines > edited_lines && tromino_edit) stop("idle");
    if (is_full && depth > 0 && lines < sites_after && calls <= most_calls) fprintf(events, "l %d\n", site);
    if (lines == sites_after) fflush(events); /* a loop without end is ended from outside */
    return 1;
}

static int is_given_call(void) { return depth == 1 && outermost == override_call + 1; }

/* Only the outermost calls are told with the length of the output, since that takes a flush. */
static long printed(void) {
    if (depth > 1) return 0;
    fflush(stdout);
    return ftell(stdout);
}

static int begin_outermost(int number, const char *function) {
    int had_input = !has_run_out;
    if (strcmp(only_function, "-") && strcmp(only_function, function)) return 0;
    look_at_input();
    if ((has_written || outermost_of[number % MOST]) && had_input && has_run_out)
        stop("done"); /* a menu goes round again */
    if (++outermost_of[number % MOST] > most_outermost) {
        if (has_written) stop("done");
        return 0;
    }
    if (is_full && last_site >= 0) fprintf(events, "l %d\n", last_site);
    outermost++;
    calls = lines = 0;
    return 1;
}

int tromino_enter(int number, const char *function) {
    start();
    is_recording_call = 0;
    if (depth == 0 && !begin_outermost(number, function)) return 0;
    if (++depth > deepest) stop("deep");
    if (++calls <= most_calls) {
        is_recording_call = 1;
        recorded_depth = depth;
    }
    return 1;
}

void tromino_argument(const char *name, char kind, const void *value, long size) {
    const struct numbers *given = depth > 1 ? &inner_numbers : &overrides;
    long i;
    if (!is_recording_call || (kind != 'i' && kind != 'f')) return;
    for (i = 0; (depth > 1 || is_given_call()) && i < given->count; i++)
        if (!strcmp(name, given->names[i]) && whole_number(kind, value, size) != given->values[i])
            set_number(kind, (void *)value, size, given->values[i]);
    fprintf(events, "a %s %.0f\n", name, (double)whole_number(kind, value, size));
}

void tromino_call(const char *function) {
    if (is_recording_call) fprintf(events, "c %s %ld\n", function, printed());
    if (depth == 1) fflush(events);
}

void tromino_leave(int *is_traced) {
    if (!*is_traced) return;
    if (depth == recorded_depth) {
        fprintf(events, "r %ld\n", printed());
        recorded_depth--;
    }
    if (is_given_call()) stop("done"); /* the rest of the program is about its own case */
    if (--depth == 0) {
        fflush(events);
        sites_left = sites_after;
    }
}

long tromino_index(int site, int axis, long index) {
    long i;
    for (i = 0; depth == 0 && i < marking_count; i++)
        if (marking_sites[i] == site) return mark[axis];
    return index;
}

void tromino_wrote(int site, const void *array, long room, long row, long col, char kind,
                   const void *value, long size) {
    static long count;
    if (depth == 0 && (row > last_index || col > last_index)) return;
    if (++count > 10 * sites_after) stop("idle");
    if (depth > 0) has_written = 1;
    fprintf(events, "w %d %p %ld %ld %ld ", site, array, room, row, col);
    if (kind == 's' && *(const char *const *)value) {
        const char *text = *(const char *const *)value;
        int length = strcspn(text, "'\r\n");
        fprintf(events, "%.*s\n", length < 20 ? length : 20, text);
    } else if (kind == 'f') {
        fprintf(events, "%.9g\n", size == sizeof(float) ? *(const float *)value : *(const double *)value);
    } else if (kind == 'i' || kind == 'c') {
        fprintf(events, kind == 'c' ? "'%.0f\n" : "%.0f\n", (double)whole_number(kind, value, size));
    } else {
        fprintf(events, "?\n");
    }
}

int tromino_is_entry(const char *function) {
    start();
    return entry_count > 0 && (!function || !strcmp(function, entry[0]));
}

long tromino_value(int index) { return atol(entry[index + 1]); }
