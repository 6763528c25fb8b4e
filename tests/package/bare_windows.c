// The stairs example with no C runtime. It ends with the decimetres climbed as its exit code.
#include <stdio.h>

static int decimetres;

#define printf(format, metres) (decimetres = (int)(10 * (metres) + 0.5))
#define fprintf(...) (decimetres = -1)
#define main climb
static int climb(void);
#include <stairs.c>

int start(void) {
    climb();
    return decimetres;
}
