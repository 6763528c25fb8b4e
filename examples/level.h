// What tour.c and chase.c share: reading a level from standard input, and reporting places in it.
//
// In:   TICKS WANTED ORIGIN_XYZ, then three lists that each begin with their length:
//       vertices (x y z), triangles (a b c) and starts (x y z speed heading jump_after_seconds roams).
//       Places, in and out, are relative to the origin.
#include <foothold.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DT (1 / 60.0f)
#define TRY(call) ((call) == FH_OK ? (void)0 : stop(fh_last_error()))
#define READ(count, ...) (scanf(__VA_ARGS__) == (count) ? (void)0 : stop("the input is cut short"))

typedef struct Start {
    FhPosition position;
    float speed, heading, jump_after;
    int roams;
} Start;

static FhWorld world;
static FhPosition origin;
static int ticks;
static size_t wanted, start_count;
static Start *starts;

static void stop(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes + 1);
    if (!memory) stop("out of memory");
    return memory;
}

static void read_collider(void) {
    size_t vertex_count, triangle_count;
    READ(1, "%zu", &vertex_count);
    FhVec3 *vertices = allocate(vertex_count * sizeof *vertices);
    for (size_t i = 0; i < vertex_count; i++) READ(3, "%f %f %f", &vertices[i].x, &vertices[i].y, &vertices[i].z);
    READ(1, "%zu", &triangle_count);
    uint32_t *indices = allocate(3 * triangle_count * sizeof *indices);
    for (size_t i = 0; i < 3 * triangle_count; i++) READ(1, "%u", &indices[i]);

    FhColliderDesc desc;
    FhCollider level;
    TRY(fh_collider_desc_init(&desc, sizeof desc));
    desc.position = origin;
    TRY(fh_collider_create_mesh(world, &desc, vertices, vertex_count, indices, 3 * triangle_count, &level));
    free(vertices);
    free(indices);
}

static void open_level(void) {
    FhWorldDesc desc;
    TRY(fh_world_desc_init(&desc, sizeof desc));
    TRY(fh_world_create(&desc, &world));
    READ(5, "%d %zu %lf %lf %lf", &ticks, &wanted, &origin.x, &origin.y, &origin.z);
    read_collider();
    READ(1, "%zu", &start_count);
    starts = allocate(start_count * sizeof *starts);
    for (Start *it = starts; it < starts + start_count; it++) {
        FhPosition at;
        READ(7, "%lf %lf %lf %f %f %f %d", &at.x, &at.y, &at.z, &it->speed, &it->heading, &it->jump_after, &it->roams);
        it->position = (FhPosition){origin.x + at.x, origin.y + at.y, origin.z + at.z};
    }
}

static void close_level(void) {
    TRY(fh_world_destroy(world));
    free(starts);
}

// Adds a character on the ground at a start, or returns null if there is no room.
static FhCharacter try_add(const Start *start, uint32_t flags) {
    FhCharacterDesc desc;
    FhCharacter character = {0};
    TRY(fh_character_desc_init(&desc, sizeof desc));
    FhPosition low = desc.position = start->position, high = low;
    size_t overlaps;
    desc.flags = flags;
    low.y += desc.radius;
    high.y += desc.height - desc.radius;
    TRY(fh_world_overlap_capsule(world, &low, &high, desc.radius, NULL, NULL, 0, 0, &overlaps));
    if (overlaps > 0) return character;
    TRY(fh_character_create(world, &desc, &character));
    TRY(fh_character_snap_to_ground(world, character, NULL, 0));
    return character;
}

static void print_place(FhPosition p) { printf(" %.4f %.4f %.4f", p.x - origin.x, p.y - origin.y, p.z - origin.z); }

static void print_state(size_t start, const FhCharacterState *state) {
    printf("at %zu %d", start, (state->flags & FH_STATE_GROUNDED) != 0);
    print_place(state->position);
    printf("\n");
}
