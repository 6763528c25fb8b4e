// play RECORDING THREADS [flush]: plays a recording and checks every hash in it.
#include <foothold.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
static void flush_to_zero(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#elif defined(__aarch64__)
static void flush_to_zero(void) { __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)1 << 24)); }
#else
static void flush_to_zero(void) {} // WebAssembly has no such mode.
#endif

static uint8_t bytes[1 << 23];

static int refused(void) {
    printf("%s\n", fh_last_error());
    return 1;
}

int main(int count, char **arguments) {
    FILE *file = count > 2 ? fopen(arguments[1], "rb") : NULL;
    FhWorldDesc desc;
    FhWorld world;
    FhReplayState state;
    uint64_t hash;
    if (!file) return 2;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    if (count > 3) flush_to_zero();
    fh_world_desc_init(&desc, sizeof desc);
    desc.threads = (uint32_t)atoi(arguments[2]);
    if (fh_world_create(&desc, &world) || fh_world_open_replay(world, bytes, size, 0)) return refused();

    while (!fh_world_get_replay_state(world, &state, sizeof state) && !(state.flags & ~FH_REPLAY_LABELLED)) {
        if (state.tick == state.last_tick) {
            if (fh_world_hash(world, &hash)) return refused();
            printf("%" PRIu64 " hashes, the last %016" PRIx64 "\n", state.hashes, hash);
            return fh_world_destroy(world);
        }
        if (fh_world_seek_replay(world, state.tick + 1)) return refused();
    }
    printf("tick %" PRIu64 " has the flags %" PRIu32 ": its hash is %016" PRIx64 ", not %016" PRIx64 "\n", state.tick,
           state.flags, state.replayed_hash, state.recorded_hash);
    return 1;
}
