/* Goes before every program in the browser. It includes no header, like tromino_course.h. */

#ifdef __cplusplus
extern "C" void tromino_note_outside(void);

/* The C++ library checks each index of a container, and calls this if one is out of range. */
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
#define _LIBCPP___ASSERTION_HANDLER
#define _LIBCPP_ASSERTION_HANDLER(message) tromino_note_outside()
#endif

/* The C library has `signal`, `clock` and `getpid` only on request. */
#define _WASI_EMULATED_SIGNAL
#define _WASI_EMULATED_PROCESS_CLOCKS
#define _WASI_EMULATED_GETPID
