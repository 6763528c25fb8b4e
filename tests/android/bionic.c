// What Rust's standard library takes from Android's C library, and glibc has under another name.
#include <errno.h>

int *__errno(void) { return &errno; }
