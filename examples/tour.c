// Walks characters over a triangle mesh and reports every tick. `cargo xtask demo` feeds it and draws the result.
//
// In:   TICKS WANTED ORIGIN_XYZ, then three lists that each begin with their length:
//       vertices (x y z), triangles (a b c) and starts (x y z speed heading jump_after_seconds roams).
//       The first WANTED starts that have room for a character are used.
// Out:  for each tick "at START grounded x y z", "ray START KIND hit from_xyz to_xyz", "stepped START" and
//       "jumped START". Places are relative to the origin.
#include <foothold.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1 / 60.0f)
#define MOST_WALKERS 32
#define TRY(call) ((call) == FH_OK ? (void)0 : stop(fh_last_error()))
#define READ(count, ...) (scanf(__VA_ARGS__) == (count) ? (void)0 : stop("the input is cut short"))

typedef struct Walker {
    size_t start;
    float speed, heading, jump_after;
    int roams;
} Walker;

static FhWorld world;
static FhPosition origin;
static Walker walkers[MOST_WALKERS];
static FhCharacter characters[MOST_WALKERS];
static FhCharacterState states[MOST_WALKERS];
static size_t walker_count;

static void stop(const char *reason) {
    fprintf(stderr, "tour: %s\n", reason);
    exit(1);
}

static void *resize(void *memory, size_t bytes) {
    if (!(memory = realloc(memory, bytes + 1))) stop("out of memory");
    return memory;
}

static void load_level(void) {
    size_t vertex_count, triangle_count;
    READ(1, "%zu", &vertex_count);
    FhVec3 *vertices = resize(NULL, vertex_count * sizeof *vertices);
    for (size_t i = 0; i < vertex_count; i++) READ(3, "%f %f %f", &vertices[i].x, &vertices[i].y, &vertices[i].z);
    READ(1, "%zu", &triangle_count);
    uint32_t *indices = resize(NULL, 3 * triangle_count * sizeof *indices);
    for (size_t i = 0; i < 3 * triangle_count; i++) READ(1, "%u", &indices[i]);

    FhColliderDesc desc;
    FhCollider level;
    TRY(fh_collider_desc_init(&desc, sizeof desc));
    desc.position = origin;
    TRY(fh_collider_create_mesh(world, &desc, vertices, vertex_count, indices, 3 * triangle_count, &level));
    free(vertices);
    free(indices);
}

static int has_room(const FhCharacterDesc *desc) {
    FhPosition low = desc->position, high = desc->position;
    size_t overlaps;
    low.y += desc->radius;
    high.y += desc->height - desc->radius;
    TRY(fh_world_overlap_capsule(world, &low, &high, desc->radius, NULL, NULL, 0, 0, &overlaps));
    return overlaps == 0;
}

static void add_walkers(size_t wanted) {
    size_t start_count;
    READ(1, "%zu", &start_count);
    for (size_t start = 0; start < start_count; start++) {
        Walker walker = {.start = start};
        FhPosition at;
        READ(7, "%lf %lf %lf %f %f %f %d", &at.x, &at.y, &at.z, &walker.speed, &walker.heading, &walker.jump_after,
             &walker.roams);
        FhCharacterDesc desc;
        TRY(fh_character_desc_init(&desc, sizeof desc));
        desc.flags = FH_CHARACTER_DEBUG_RAYS | FH_CHARACTER_EVENTS | (walker.roams ? FH_CHARACTER_LEDGE_GUARD : 0);
        desc.position = (FhPosition){origin.x + at.x, origin.y + at.y, origin.z + at.z};
        if (walker_count == wanted || walker_count == MOST_WALKERS || !has_room(&desc)) continue;
        TRY(fh_character_create(world, &desc, &characters[walker_count]));
        TRY(fh_character_snap_to_ground(world, characters[walker_count], NULL, 0));
        walkers[walker_count++] = walker;
    }
}

// A roaming walker turns for as long as it is held up.
static FhInput decide(Walker *walker, const FhCharacterState *state, int tick) {
    float speed = hypotf(state->velocity.x, state->velocity.z), time = (float)tick * DT;
    if (walker->roams && tick % 15 == 14 && speed < 0.7f * walker->speed)
        walker->heading += walker->start % 2 ? 1.1f : -1.1f;
    FhInput input = {.velocity = {walker->speed * cosf(walker->heading), 0, walker->speed * sinf(walker->heading)}};
    if (time >= walker->jump_after && time < walker->jump_after + 1) input.flags = FH_INPUT_JUMP;
    return input;
}

static size_t start_of(FhCharacter character) {
    size_t i = 0;
    while (characters[i].id != character.id) i++;
    return walkers[i].start;
}

static void print_place(FhPosition p) { printf(" %.4f %.4f %.4f", p.x - origin.x, p.y - origin.y, p.z - origin.z); }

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
    FhDebugRay *rays = resize(NULL, count * sizeof *rays);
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
    int ticks;
    size_t wanted;
    READ(5, "%d %zu %lf %lf %lf", &ticks, &wanted, &origin.x, &origin.y, &origin.z);
    FhWorldDesc desc;
    TRY(fh_world_desc_init(&desc, sizeof desc));
    TRY(fh_world_create(&desc, &world));
    load_level();
    add_walkers(wanted);

    for (int tick = 0; tick < ticks; tick++) {
        FhInput inputs[MOST_WALKERS];
        for (size_t i = 0; i < walker_count; i++) inputs[i] = decide(&walkers[i], &states[i], tick);
        TRY(fh_characters_set_inputs(world, characters, walker_count, inputs, sizeof *inputs));
        TRY(fh_world_tick(world, DT));
        TRY(fh_characters_get_states(world, characters, walker_count, states, sizeof *states));
        for (size_t i = 0; i < walker_count; i++) {
            printf("at %zu %d", walkers[i].start, (states[i].flags & FH_STATE_GROUNDED) != 0);
            print_place(states[i].position);
            printf("\n");
        }
        report_rays();
        report_events();
    }
    TRY(fh_world_destroy(world));
    return 0;
}
