// Walks characters over a triangle mesh and reports every tick. `cargo xtask demo` feeds it and draws the result.
//
// In:   see level.h. The first WANTED starts that have room for a character are used.
// Out:  for each tick "at START grounded x y z", "ray START KIND hit from_xyz to_xyz", "stepped START" and
//       "jumped START".
#include "level.h"

#define MOST_WALKERS 32

static size_t walkers[MOST_WALKERS], walker_count;
static FhCharacter characters[MOST_WALKERS];
static FhCharacterState states[MOST_WALKERS];

static void add_walkers(void) {
    for (size_t start = 0; start < start_count && walker_count < wanted && walker_count < MOST_WALKERS; start++) {
        uint32_t guard = starts[start].roams ? FH_CHARACTER_LEDGE_GUARD : 0;
        characters[walker_count] = try_add(&starts[start], FH_CHARACTER_DEBUG_RAYS | FH_CHARACTER_EVENTS | guard);
        if (characters[walker_count].id) walkers[walker_count++] = start;
    }
}

// A roaming walker turns for as long as it is held up.
static FhInput decide(size_t start, const FhCharacterState *state, int tick) {
    Start *walker = &starts[start];
    float speed = hypotf(state->velocity.x, state->velocity.z), time = (float)tick * DT;
    if (walker->roams && tick % 15 == 14 && speed < 0.7f * walker->speed)
        walker->heading += start % 2 ? 1.1f : -1.1f;
    FhInput input = {.velocity = {walker->speed * cosf(walker->heading), 0, walker->speed * sinf(walker->heading)}};
    if (time >= walker->jump_after && time < walker->jump_after + 1) input.flags = FH_INPUT_JUMP;
    return input;
}

static size_t start_of(FhCharacter character) {
    size_t i = 0;
    while (characters[i].id != character.id) i++;
    return walkers[i];
}

static const char *name_of(uint32_t ray_kind) {
    switch (ray_kind) {
    case FH_RAY_MOVE: return "move";
    case FH_RAY_GROUND: return "ground";
    case FH_RAY_STEP_UP: return "step-up";
    case FH_RAY_STEP_FORWARD: return "step-forward";
    case FH_RAY_STEP_DOWN: return "step-down";
    case FH_RAY_STEP_CLEARANCE: return "clearance";
    case FH_RAY_STEP_TREAD: return "tread";
    default: return "other";
    }
}

static void report_rays(void) {
    size_t count;
    TRY(fh_world_get_debug_rays(world, NULL, 0, 0, &count));
    FhDebugRay *rays = allocate(count * sizeof *rays);
    TRY(fh_world_get_debug_rays(world, rays, count, sizeof *rays, &count));
    for (size_t i = 0; i < count; i++) {
        printf("ray %zu %s %u", start_of(rays[i].character), name_of(rays[i].kind), rays[i].flags & FH_RAY_HIT);
        print_place(rays[i].from);
        print_place(rays[i].to);
        printf("\n");
    }
    free(rays);
}

static void report_events(void) {
    FhEvent events[64];
    size_t count;
    do {
        TRY(fh_world_poll_events(world, events, 64, sizeof *events, &count, NULL));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == FH_EVENT_STEPPED) printf("stepped %zu\n", start_of(events[i].character));
            if (events[i].kind == FH_EVENT_JUMPED) printf("jumped %zu\n", start_of(events[i].character));
        }
    } while (count == 64);
}

int main(void) {
    open_level();
    add_walkers();

    for (int tick = 0; tick < ticks; tick++) {
        FhInput inputs[MOST_WALKERS];
        for (size_t i = 0; i < walker_count; i++) inputs[i] = decide(walkers[i], &states[i], tick);
        TRY(fh_characters_set_inputs(world, characters, walker_count, inputs, sizeof *inputs));
        TRY(fh_world_tick(world, DT));
        TRY(fh_characters_get_states(world, characters, walker_count, states, sizeof *states));
        for (size_t i = 0; i < walker_count; i++) print_state(walkers[i], &states[i]);
        report_rays();
        report_events();
    }
    close_level();
    return 0;
}
