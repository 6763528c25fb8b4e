#define _POSIX_C_SOURCE 200809L
#include "test.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    const char *name;
    void (*run)(void);
} tests[1024];
static size_t test_count;
static jmp_buf end_of_test;

void add_test(const char *name, void (*run)(void)) {
    if (test_count == COUNT(tests)) abort();
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("FAILED\n  %s:%d: ", file, line);
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    longjmp(end_of_test, 1);
}

void check_near(const char *file, int line, const char *text, double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance))
        fail(file, line, "%s is %.9g, not %.9g within %g", text, value, expected, tolerance);
}

void check_status(const char *file, int line, const char *text, FhStatus status, FhStatus expected, const char *word) {
    const char *message = status == FH_OK ? "" : fh_last_error();
    if (status != expected || !strstr(message, word))
        fail(file, line, "%s gave %d \"%s\", not %d with \"%s\"", text, (int)status, message, (int)expected, word);
}

static int passes(void (*run)(void)) {
    if (setjmp(end_of_test)) return 0;
    world = new_world();
    run();
    OK(fh_world_destroy(world));
    return 1;
}

int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (size_t i = 0; i < test_count; i++) {
        if (argc > 1 && !strstr(tests[i].name, argv[1])) continue;
        // Before it runs, so that a crash shows which test it was.
        printf("%s ... ", tests[i].name);
        fflush(stdout);
#ifndef _WIN32
        alarm(300); // A deadlock ends the run.
#endif
        if (passes(tests[i].run)) puts("ok"), passed++;
        else failed++;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
