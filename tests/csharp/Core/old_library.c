// A library from before every release, with nothing but its version.
#include <foothold.h>

uint32_t fh_version(void) { return 7; }
