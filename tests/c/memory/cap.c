// With little memory to be had, what is too large is refused and the world carries on.
#define _DEFAULT_SOURCE
#include "../test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define MB (1ul << 20)

// Leaves the process this much more address space than it has now.
static void allow(size_t bytes) {
    unsigned long pages = 0;
    FILE *sizes = fopen("/proc/self/statm", "r");
    CHECK(sizes && fscanf(sizes, "%lu", &pages) == 1);
    fclose(sizes);
    struct rlimit cap = {pages * (size_t)sysconf(_SC_PAGESIZE) + bytes, RLIM_INFINITY};
    CHECK(setrlimit(RLIMIT_AS, &cap) == 0);
}

static void lift_the_cap(void) { CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0); }

// Takes every megabyte that can be had, as a linked list.
static void *hoard(void) {
    void *held = NULL;
    for (void **block; (block = malloc(MB)); held = block) *block = held;
    return held;
}

static void give_back(void *held) {
    for (void *next; held; held = next) next = *(void **)held, free(held);
}

static void check_it_still_walks(void) {
    add_floor();
    NEAR(walk(add_character(character_at(-50, SKIN, -50)), 0, -2, 1).position.z, -52, CLOSE);
}

TEST(a_size_past_a_limit_is_refused_before_it_is_read_or_allocated) {
    FhLimits limits;
    FhShape shape;
    FhHeightfieldDesc grid;
    OK(fh_limits_get(&limits, sizeof limits));
    OK(fh_heightfield_desc_init(&grid, sizeof grid));
    grid.columns = grid.rows = limits.heightfield_side + 1;
    FhCharacter character = add_character(character_at(0, 0, 0));
    // Reading it would fault.
    const void *nothing = mmap(NULL, MB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    allow(4 * MB);
    FAILS(fh_shape_create_mesh(SQUARE, 4, nothing, 3 * (limits.triangles + 1ul), &shape), FH_ERROR_LIMIT, "indices");
    FAILS(fh_shape_create_hull(nothing, limits.hull_points + 1, &shape), FH_ERROR_LIMIT, "points");
    FAILS(fh_shape_create_heightfield(&grid, nothing, grid.columns * grid.rows, NULL, 0, &shape), FH_ERROR_LIMIT, "limit");
    REFUSED(fh_character_set_path(world, character, nothing, limits.waypoints + 1, 0), FH_ERROR_LIMIT, "waypoints");
    lift_the_cap();
}

TEST(a_graph_of_too_many_points_is_refused) {
    FhGraphDesc desc;
    FhGraph graph;
    add_box((FhPosition){-1e5, -1, -1e5}, (FhPosition){1e5, 0, 1e5});
    OK(fh_graph_desc_init(&desc, sizeof desc));
    OK(fh_graph_create(world, &desc, &graph));
    allow(32 * MB);
    REFUSED(fh_graph_update(world, graph, UINT32_MAX, NULL, 0), FH_ERROR_LIMIT, "graph points");
    // Within the limit, but not within the cap.
    desc.bounds_max = (FhPosition){1000, 1, 1000};
    OK(fh_graph_create(world, &desc, &graph));
    REFUSED(fh_graph_update(world, graph, UINT32_MAX, NULL, 0), FH_ERROR_LIMIT, "no memory");
    lift_the_cap();
}

TEST(geometry_that_does_not_fit_is_refused) {
    enum { SIDE = 4000, TRIANGLES = 2000000 };
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhHeightfieldDesc grid;
    FhCollider collider;
    OK(fh_heightfield_desc_init(&grid, sizeof grid));
    grid.columns = grid.rows = SIDE;
    float *heights = calloc(SIDE * SIDE, sizeof *heights);
    uint32_t *indices = malloc(3 * TRIANGLES * sizeof *indices);
    for (size_t i = 0; i < 3 * TRIANGLES; i++) indices[i] = SQUARE_INDICES[i % 6];
    allow(32 * MB);
    REFUSED(fh_collider_create_mesh(world, &desc, SQUARE, 4, indices, 3 * TRIANGLES, &collider), FH_ERROR_LIMIT,
            "no memory for 2000000 triangles");
    REFUSED(fh_collider_create_heightfield(world, &desc, &grid, heights, SIDE * SIDE, NULL, 0, &collider),
            FH_ERROR_LIMIT, "no memory");
    check_it_still_walks();
    lift_the_cap();
    free(heights), free(indices);
}

TEST(characters_and_colliders_are_refused_once_memory_runs_short) {
    FhCharacterDesc walker = character_at(0, SKIN, 0);
    FhColliderDesc ball = collider_at(0, 5, 0);
    FhCharacter character;
    FhCollider collider;
    FhStatus status;
    allow(48 * MB);
    while ((status = fh_collider_create_sphere(world, &ball, 1, &collider)) == FH_OK) ball.position.x += 3;
    FAILS(status, FH_ERROR_LIMIT, "no memory");
    while ((status = fh_character_create(world, &walker, &character)) == FH_OK) walker.position.x += 3;
    FAILS(status, FH_ERROR_LIMIT, "no memory");
    CHECK(ball.position.x > 3000 && walker.position.x > 3000);
    OK(fh_world_tick(world, DT));
    FAILS(fh_world_set_threads(world, 256), FH_ERROR_LIMIT, "threads");
    OK(fh_world_tick(world, DT));
    lift_the_cap();
}

TEST(saves_and_paths_that_do_not_fit_are_refused) {
    enum { CHARACTERS = 20000, TRIANGLES = 200000, WAYPOINTS = 1 << 20 };
    FhColliderDesc below = collider_at(0, -9, 0);
    FhCollider collider;
    FhCharacter character;
    FhSnapshot snapshot;
    uint64_t hash;
    size_t size;
    uint32_t *indices = malloc(3 * TRIANGLES * sizeof *indices);
    FhPosition *path = calloc(WAYPOINTS, sizeof *path);
    for (size_t i = 0; i < 3 * TRIANGLES; i++) indices[i] = SQUARE_INDICES[i % 6];
    OK(fh_collider_create_mesh(world, &below, SQUARE, 4, indices, 3 * TRIANGLES, &collider));
    for (int i = 0; i < CHARACTERS; i++) {
        FhCharacterDesc desc = character_at(i, 0, 0);
        OK(fh_character_create(world, &desc, &character));
    }
    OK(fh_snapshot_create(&snapshot));
    // The allocator may still hold what earlier calls gave back.
    allow(0);
    void *held = hoard();
    allow(2 * MB);
    REFUSED(fh_world_save(world, snapshot), FH_ERROR_LIMIT, "no memory");
    REFUSED(fh_world_save_characters(world, NULL, 0, &size), FH_ERROR_LIMIT, "no memory");
    REFUSED(fh_world_save_level(world, NULL, 0, &size), FH_ERROR_LIMIT, "no memory");
    REFUSED(fh_world_level_hash(world, &hash), FH_ERROR_LIMIT, "no memory");
    REFUSED(fh_character_set_path(world, character, path, WAYPOINTS, 0), FH_ERROR_LIMIT, "no memory");
    lift_the_cap();
    give_back(held);
    OK(fh_world_save(world, snapshot));
    OK(fh_snapshot_destroy(snapshot));
    free(indices), free(path);
}
