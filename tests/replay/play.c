// play TAPE THREADS [flush]: plays the golden scene's tape (tests/golden/tape.rs) and checks every hash in it.
#include <foothold.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
static void flush_to_zero(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#else
static void flush_to_zero(void) { __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)1 << 24)); }
#endif

enum { LOAD_LEVEL = 1, LOAD_CHARACTERS, INPUT, MOVE, POSE, TICK, TICK_ALONE, IMPULSE, RELOAD, SAVE, RESTORE, CHECK };

typedef struct {
    uint32_t call, flags;
    uint64_t key;
    FhVec3 vector;
    FhQuat rotation;
    float dt;
} Step;

static uint8_t bytes[1 << 22];

static FhStatus act(FhWorld world, FhSnapshot snapshot, const Step *step) {
    FhCharacter character;
    FhCollider collider;
    FhInput input = {step->vector, step->flags};
    FhPose pose = {{step->vector.x, step->vector.y, step->vector.z}, step->rotation, 0, 0};
    size_t size = (size_t)step->key;
    fh_world_find_character(world, step->key, &character);
    fh_world_find_collider(world, step->key, &collider);
    switch (step->call) {
    case LOAD_LEVEL: return fh_world_load_level(world, bytes, size);
    case LOAD_CHARACTERS: return fh_world_load_characters(world, bytes, size);
    case INPUT: return fh_character_set_input(world, character, &input, sizeof input);
    case MOVE: return fh_character_move(world, character, &step->vector, step->dt, NULL, 0);
    case POSE: return fh_collider_set_pose(world, collider, &pose, sizeof pose, step->dt);
    case TICK: return fh_world_tick(world, step->dt);
    case TICK_ALONE: return fh_character_tick(world, character, step->dt);
    case IMPULSE: return fh_character_add_impulse(world, character, &step->vector);
    case RELOAD:
        return fh_character_save(world, character, bytes, sizeof bytes, &size) ||
               fh_character_load(world, character, bytes, size);
    case SAVE: return fh_world_save(world, snapshot);
    case RESTORE: return fh_world_restore(world, snapshot);
    default: return step->call == CHECK ? FH_OK : FH_ERROR_BAD_DATA;
    }
}

int main(int count, char **arguments) {
    FILE *tape = count > 2 ? fopen(arguments[1], "rb") : NULL;
    FhWorldDesc desc;
    FhWorld world;
    FhSnapshot snapshot;
    if (!tape) return 2;
    if (count > 3) flush_to_zero();
    fh_world_desc_init(&desc, sizeof desc);
    desc.threads = (uint32_t)atoi(arguments[2]);
    if (fh_world_create(&desc, &world) || fh_snapshot_create(&snapshot)) return 2;

    int checkpoints = 0;
    uint64_t hash = 0;
    for (Step step; fread(&step, sizeof step, 1, tape) == 1;) {
        if (step.call <= LOAD_CHARACTERS && (step.key > sizeof bytes || !fread(bytes, (size_t)step.key, 1, tape)))
            return 2;
        if (act(world, snapshot, &step)) {
            printf("call %" PRIu32 " failed: %s\n", step.call, fh_last_error());
            return 1;
        }
        if (step.call != CHECK) continue;
        checkpoints++;
        if (fh_world_hash(world, &hash) || hash != step.key) {
            printf("checkpoint %d is %016" PRIx64 ", not %016" PRIx64 "\n", checkpoints, hash, step.key);
            return 1;
        }
    }
    printf("%d checkpoints, the last %016" PRIx64 "\n", checkpoints, hash);
    fclose(tape);
    return fh_snapshot_destroy(snapshot) || fh_world_destroy(world);
}
