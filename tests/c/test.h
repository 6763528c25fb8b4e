// The C tests' runner and fixture. Every .c file in this folder is part of one program, which runs the tests
// whose names contain its argument, or all of them.
#ifndef TEST_H
#define TEST_H

#include <foothold.h>

#include <math.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define DT (1 / 60.0f)
// The default character.
#define RADIUS 0.3
#define HEIGHT 1.8
#define SKIN 0.01
// Metres: the error allowed in a place that is worked out from geometry.
#define CLOSE 0.003

#define TEST(name)                                                                       \
    static void name(void);                                                              \
    __attribute__((constructor)) static void add_##name(void) { add_test(#name, name); } \
    static void name(void)

// A check that fails ends its test by a jump, so use them only on the test's own thread and outside callbacks.
#define HERE __FILE__, __LINE__
#define CHECK(condition) ((condition) ? (void)0 : fail(HERE, "%s", #condition))
#define NEAR(value, expected, tolerance) check_near(HERE, #value, value, expected, tolerance)
#define OK(call) check_status(HERE, #call, call, FH_OK, "")
// The call fails with this status and a message that contains `word`.
#define FAILS(call, status, word) check_status(HERE, #call, call, status, word)
// As FAILS, and the fixture's world is left as it was.
#define REFUSED(call, status, word)            \
    do {                                       \
        uint64_t hash_before = hash_of(world); \
        FAILS(call, status, word);             \
        CHECK(hash_of(world) == hash_before);  \
    } while (0)
#define INVALID(call, word) REFUSED(call, FH_ERROR_INVALID_ARGUMENT, word)

void add_test(const char *name, void (*run)(void));
__attribute__((noreturn, format(printf, 3, 4))) void fail(const char *file, int line, const char *format, ...);
void check_near(const char *file, int line, const char *text, double value, double expected, double tolerance);
void check_status(const char *file, int line, const char *text, FhStatus status, FhStatus expected, const char *word);

// Empty at the start of each test, and destroyed after it. The helpers below act on it.
extern FhWorld world;

FhWorld new_world(void);
uint64_t hash_of(FhWorld any);
FhColliderDesc collider_at(double x, double y, double z);
// Instant velocity, so that distance is speed times time.
FhCharacterDesc character_at(double x, double y, double z);
// The plane y = 0.
FhCollider add_floor(void);
FhCollider add_box(FhPosition low, FhPosition high);
// It fills all that is near and beyond x.
FhCollider add_wall(double x);
FhCharacter add_character(FhCharacterDesc desc);
FhCharacterState state_of(FhCharacter character);
void run_for(double seconds);
FhCharacterState walk(FhCharacter character, float x_speed, float z_speed, double seconds);
// The height of the first surface under (x, 100, z), or NAN.
double height_at(double x, double z);

// Four corners of the square from -10 to 10 at y = 0, and its two triangles, facing up.
extern const FhVec3 SQUARE[4];
extern const uint32_t SQUARE_INDICES[6];

#endif
