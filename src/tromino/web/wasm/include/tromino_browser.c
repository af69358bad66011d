/* Does for a program in the browser what a computer's system would: see running.js. */
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED(name) __attribute__((export_name(#name))) name
#define BLOCKS_PER_TICK 20000
#define LEFTOVERS 512
#define BEYOND_MEMORY ((volatile char *)-1) /* to write there is a trap */
#define BLOCK_IS_IN_USE 2 /* as dlmalloc marks one */

__attribute__((import_module("tromino"), import_name("tick"))) void tick(void);

/* Clang calls this in each block of code, so that even an endless loop comes to `tick`. */
void __sanitizer_cov_trace_pc(void) {
    static int blocks;
    if (++blocks < BLOCKS_PER_TICK) return;
    blocks = 0;
    tick();
}

/* On a computer `main` finds leftovers in its first variables. Here they would be 0, which hides a
   board that was never cleared, or else addresses, which as a side take all the time there is. */
__attribute__((constructor)) static void leave_leftovers(void) {
    volatile int stack[LEFTOVERS];
    for (int i = 0; i < LEFTOVERS; i++) stack[i] = 1;
}

/* A trap is no signal, so the recorder would not be told to save its events. */
void EXPORTED(tromino_on_trap)(void) { raise(SIGSEGV); }

/* WebAssembly has no unmapped memory, but below the stack there is nothing to use. A null pointer
   leads there, and so does a small number that is taken for a pointer. */
static void check_address(char *address) {
    if (address < (char *)__builtin_frame_address(0)) *BEYOND_MEMORY = 0;
}

/* Clang calls these before each use of memory, except of a function's own variables. */
#define CHECK(name) void __asan_##name##_noabort(char *address) { check_address(address); }
CHECK(load1) CHECK(load2) CHECK(load4) CHECK(load8) CHECK(load16)
CHECK(store1) CHECK(store2) CHECK(store4) CHECK(store8) CHECK(store16)
void __asan_loadN_noabort(char *address, size_t size) { check_address(address); }
void __asan_storeN_noabort(char *address, size_t size) { check_address(address); }

/* Clang and the C++ library call these too, for checks that are not made here. */
void __asan_handle_no_return(void) {}
void __sanitizer_annotate_contiguous_container(void *a, void *b, void *c, void *d) {}
void __sanitizer_annotate_double_ended_contiguous_container(void *a, void *b, void *c, void *d,
                                                            void *e, void *f) {}

/* A computer's `free` stops a program that frees a block twice. The word before one tells that. */
void __real_free(void *block);
void __wrap_free(size_t *block) {
    if (block) check_address((char *)block);
    if (block && !(block[-1] & BLOCK_IS_IN_USE)) abort();
    __real_free(block);
}

/* All of `scanf`'s kin come here. This library's would skip a null pointer in silence. */
int __real_vfscanf(FILE *file, const char *format, va_list targets);
int __wrap_vfscanf(FILE *file, const char *format, va_list targets) {
    va_list copy;
    va_copy(copy, targets);
    check_address((char *)file);
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += 2)
        if (at[1] != '%' && at[1] != '*') check_address(va_arg(copy, char *));
    va_end(copy);
    return __real_vfscanf(file, format, targets);
}

static int went_outside;

void tromino_note_outside(void) { went_outside = 1; }
int EXPORTED(tromino_went_outside)(void) { return went_outside; }

/* What Clang's check of an array's index reports. */
struct type { unsigned short kind, size; char name[1]; };
struct access { const char *file; unsigned line, column; struct type *array, *index; };

/* The program goes on, as it would on a computer, unless the run is to find this line. */
void __ubsan_handle_out_of_bounds(struct access *access, long index) {
    int is_64_bits = access->index->size >> 1 == 6; /* then it comes by its address */
    tromino_note_outside();
    if (!getenv("TROMINO_CHECKED")) return;
    fprintf(stderr, "%s:%u:%u: runtime error: index %lld out of bounds for type %s\n", access->file,
            access->line, access->column, is_64_bits ? *(long long *)index : index,
            access->array->name);
    abort();
}

/* This C++ library has no exceptions. So one that is thrown ends the program, in its own words. */
void *__cxa_allocate_exception(size_t size) { return malloc(size); }
void __cxa_free_exception(void *exception) { free(exception); }
void __cxa_throw(void *exception, const char **type, void (*destroy)(void *)) {
    fprintf(stderr, "\n%s was thrown in -fno-exceptions mode\n", type[1]);
    abort();
}

/* Such as system("pause"), which no shell but Windows' knows. */
int system(const char *command) { return -1; }
