// Bakes a navigation mesh for a level, and has a crowd chase a runner over it. `cargo xtask demo` draws the result.
//
// In:   see level.h. Up to WANTED of the starts from which the runner can be reached are used.
// Out:  "triangle BORDERS a_xyz b_xyz c_xyz", "link KIND start_xyz end_xyz" and "runner START"; then for each tick
//       "at START grounded x y z"; and at the end "arrived START" for each that has caught up.
#include "level.h"

#define MOST_CHASERS 64
#define RUNNER_SPEED 6.0f
// How many starts are tried for the runner, and how many places for its goal.
#define TRIES 24

static FhNavmesh navmesh;
// The runner comes first.
static FhCharacter characters[1 + MOST_CHASERS];
static size_t start_of[1 + MOST_CHASERS], count;

static void bake(void) {
    FhNavmeshDesc desc;
    FhNavmeshStatus status;
    TRY(fh_navmesh_desc_init(&desc, sizeof desc));
    TRY(fh_navmesh_create(world, &desc, &navmesh));
    // A game would make one of these calls in each frame.
    do TRY(fh_navmesh_update(world, navmesh, 2000, &status, sizeof status));
    while (status.progress < 1);
}

static void report_mesh(void) {
    size_t size;
    TRY(fh_navmesh_get_triangles(world, navmesh, NULL, 0, 0, &size));
    FhNavTriangle *triangles = allocate(size * sizeof *triangles);
    TRY(fh_navmesh_get_triangles(world, navmesh, triangles, size, sizeof *triangles, &size));
    for (const FhNavTriangle *it = triangles; it < triangles + size; it++) {
        printf("triangle %u", it->borders);
        print_place(it->a), print_place(it->b), print_place(it->c);
        printf("\n");
    }
    free(triangles);

    TRY(fh_navmesh_get_links(world, navmesh, NULL, 0, 0, &size));
    FhNavLink *links = allocate(size * sizeof *links);
    TRY(fh_navmesh_get_links(world, navmesh, links, size, sizeof *links, &size));
    for (const FhNavLink *it = links; it < links + size; it++) {
        printf("link %s", it->kind == FH_NAV_LINK_DROP ? "drop" : it->kind == FH_NAV_LINK_JUMP ? "jump" : "other");
        print_place(it->start), print_place(it->end);
        printf("\n");
    }
    free(links);
}

// Metres, or -1 if the first place is off the mesh or has no way to the second.
static float way(FhPosition from, FhPosition to) {
    FhNavHit near;
    FhPathSummary path;
    TRY(fh_navmesh_find_nearest(world, navmesh, &from, 0.2f, &near, sizeof near));
    if (!(near.flags & FH_NAV_HIT_FOUND)) return -1;
    TRY(fh_navmesh_find_path(world, navmesh, &from, &to, 0, &path, sizeof path, NULL, 0, 0));
    return path.outcome == FH_SEARCH_FOUND ? path.length : -1;
}

// Of the first few, the one with a way to and from most others: not on a roof or in a closed room.
static size_t best_connected_start(void) {
    size_t best = 0, most = 0, tried = start_count < TRIES ? start_count : TRIES;
    for (size_t i = 0; i < tried; i++) {
        size_t reached = 0;
        for (size_t j = 0; j < tried; j++)
            reached += way(starts[i].position, starts[j].position) >= 0 && way(starts[j].position, starts[i].position) >= 0;
        if (reached > most) best = i, most = reached;
    }
    return best;
}

static FhPosition far_place(FhPosition from) {
    FhPosition farthest = from;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        FhNavHit place;
        TRY(fh_navmesh_find_random(world, navmesh, &from, 1000, 0, seed, &place, sizeof place));
        if (place.flags & FH_NAV_HIT_FOUND && way(from, place.position) > way(from, farthest)) farthest = place.position;
    }
    return farthest;
}

static void add_agent(size_t start, float speed) {
    FhCharacter agent = try_add(&starts[start], 0);
    FhSteeringDesc steering;
    if (!agent.id) return;
    TRY(fh_steering_desc_init(&steering, sizeof steering));
    steering.speed = speed;
    TRY(fh_character_set_steering(world, agent, &steering));
    TRY(fh_character_set_navmesh(world, agent, navmesh));
    characters[count] = agent, start_of[count++] = start;
}

static int has_arrived(size_t index) {
    FhSteeringState state;
    TRY(fh_character_get_steering_state(world, characters[index], &state, sizeof state));
    return state.status == FH_STEERING_ARRIVED;
}

int main(void) {
    open_level();
    if (start_count == 0) stop("there is no start");
    bake();
    report_mesh();
    size_t first = best_connected_start();
    const Start *home = &starts[first];
    add_agent(first, RUNNER_SPEED);
    if (count == 0) return close_level(), 0;
    printf("runner %zu\n", first);
    for (size_t i = 0; i < start_count && count <= wanted && count <= MOST_CHASERS; i++)
        if (i != first && way(starts[i].position, home->position) >= 0) add_agent(i, starts[i].speed);

    FhGoal away = {.kind = FH_GOAL_ARRIVE, .position = far_place(home->position)};
    FhGoal after = {.kind = FH_GOAL_ARRIVE, .character = characters[0]};
    TRY(fh_character_set_goal(world, characters[0], &away, sizeof away));
    // The runner gets most of the way first, or those ahead of it would surround it.
    int head_start = (int)(0.8f * fmaxf(way(home->position, away.position), 0) / RUNNER_SPEED / DT);
    for (int tick = 0, is_over = 0; tick < ticks && !is_over; tick++) {
        FhCharacterState states[1 + MOST_CHASERS];
        for (size_t i = 1; i < count && tick == head_start; i++)
            TRY(fh_character_set_goal(world, characters[i], &after, sizeof after));
        TRY(fh_world_tick(world, DT));
        TRY(fh_characters_get_states(world, characters, count, states, sizeof *states));
        is_over = tick > head_start;
        for (size_t i = 0; i < count; i++) {
            print_state(start_of[i], &states[i]);
            is_over &= i == 0 || has_arrived(i);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (has_arrived(i)) printf("arrived %zu\n", start_of[i]);
    close_level();
    return 0;
}
