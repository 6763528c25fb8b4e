// Engines change the floating-point mode. That must change no result, and the mode must be left as found.
#include "test.h"

#include <fenv.h>
#include <stdio.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#define FLUSH_TO_ZERO 0x8040u // with denormals-are-zero
static unsigned get_mode(void) { return _mm_getcsr() & ~0x3fu; }
static void set_mode(unsigned mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
#define FLUSH_TO_ZERO (1u << 24)
static unsigned get_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return (unsigned)mode;
}
static void set_mode(unsigned mode) { __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode)); }
#endif

#ifdef FLUSH_TO_ZERO

// Its slope makes rounding matter, and the speeds too small for a normal float make flushing matter.
// It does no arithmetic itself, and reports a failure as a hash of zero so that the mode is always put back.
static uint64_t play(uint32_t threads) {
    FhWorld played = new_world();
    FhColliderDesc slope = collider_at(0, -1, 0);
    FhCollider collider;
    uint64_t hash = 0;
    slope.rotation = (FhQuat){0.1f, 0.2f, 0.05f, 0.98f};
    FhStatus status = fh_world_set_threads(played, threads);
    status |= fh_collider_create_mesh(played, &slope, SQUARE, 4, SQUARE_INDICES, 6, &collider);
    for (int i = 0; i < 200; i++) {
        FhCharacterDesc desc = character_at(0, i % 2 ? 0 : 50, 0);
        FhCharacter character;
        FhInput input = {.velocity = {i % 2 ? 1.1f : 1e-40f, 0, 3e-39f}};
        desc.layers = 0;
        status |= fh_character_create(played, &desc, &character);
        status |= fh_character_set_input(played, character, &input, sizeof input);
    }
    for (int tick = 0; tick < 40; tick++) status |= fh_world_tick(played, 0.02f);
    status |= fh_world_hash(played, &hash) | fh_world_destroy(played);
    return status == FH_OK ? hash : 0;
}

static void check_mode(unsigned flush, int rounding) {
    uint64_t expected = play(1);
    unsigned normal = get_mode();
    set_mode(normal | flush);
    fesetround(rounding);
    unsigned before = get_mode();
    uint64_t serial = play(1), parallel = play(4);
    FhStatus refused = fh_world_tick(world, -1e-40f);
    unsigned after = get_mode();
    fesetround(FE_TONEAREST);
    set_mode(normal);
    if (before == normal) printf("(this processor or emulator has no such mode) ");
    CHECK(after == before);
    CHECK(expected != 0 && serial == expected && parallel == expected);
    CHECK(refused == FH_ERROR_INVALID_ARGUMENT);
}

TEST(flush_to_zero_changes_nothing) { check_mode(FLUSH_TO_ZERO, FE_TONEAREST); }
TEST(the_rounding_mode_changes_nothing) { check_mode(0, FE_UPWARD); }

#endif
