// The velocity callback.
#include "test.h"

static float dot(FhVec3 a, FhVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static FhVec3 scaled(FhVec3 v, float factor) { return (FhVec3){v.x * factor, v.y * factor, v.z * factor}; }

static const FhHit *latest(const FhHit *hits, size_t count, size_t stride) {
    return (const FhHit *)((const char *)hits + (count - 1) * stride);
}

// Met nearly head-on, a wall leaves only the vertical part of the velocity.
static void stop_head_on(void *user, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    const FhHit *hit = latest(hits, count, stride);
    FhVec3 before = projection->velocity_before;
    (void)user;
    if (!(hit->flags & FH_HIT_GROUND) && dot(hit->normal, before) < -0.85f * sqrtf(dot(before, before)))
        projection->velocity = scaled(projection->up, dot(projection->velocity, projection->up));
}

// A wall takes away a share of the velocity.
static void rub(void *share, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    if (!(latest(hits, count, stride)->flags & FH_HIT_GROUND))
        projection->velocity = scaled(projection->velocity, 1 - *(float *)share);
}

static void answer(void *velocity, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    (void)hits, (void)count, (void)stride;
    projection->velocity = *(FhVec3 *)velocity;
}

// On the floor, touching a wall at x = 1.
static FhCharacter beside_wall(FhVelocityCallback callback, void *user) {
    add_floor();
    add_wall(1);
    FhCharacter character = add_character(character_at(1 - RADIUS - SKIN, SKIN, 0));
    run_for(DT);
    OK(fh_character_set_velocity_callback(world, character, callback, user));
    return character;
}

// Metres along the wall in a second at 4 m/s, where `facing` is the cosine of the angle from head-on.
static double slide(FhCharacter character, float facing) {
    double start = state_of(character).position.z;
    return walk(character, 4 * facing, 4 * sqrtf(1 - facing * facing), 1).position.z - start;
}

TEST(a_callback_stops_sliding_inside_an_angle) {
    FhCharacter character = beside_wall(stop_head_on, NULL);
    NEAR(slide(character, 0.86f), 0, CLOSE);
    NEAR(slide(character, 0.84f), 4 * sqrt(1 - 0.84 * 0.84), CLOSE);
    OK(fh_character_set_velocity_callback(world, character, NULL, NULL));
    NEAR(slide(character, 0.86f), 4 * sqrt(1 - 0.86 * 0.86), CLOSE);
}

TEST(a_character_that_is_stopped_by_a_callback_still_falls) {
    FhCharacter character = beside_wall(stop_head_on, NULL);
    OK(fh_character_teleport(world, character, &(FhPosition){1 - RADIUS - SKIN, 5, 0}));
    FhCharacterState state = walk(character, 20, 2, 0.5);
    NEAR(state.position.z, 0, CLOSE);
    NEAR(state.velocity.y, -9.81 * 0.5, 0.01);
}

TEST(a_callback_adds_friction) {
    float share = 0.25f;
    FhCharacter character = beside_wall(rub, &share);
    NEAR(slide(character, 0.6f), 4 * 0.8 * 0.75, CLOSE);
    NEAR(slide(character, -0.6f), 4 * 0.8, CLOSE);
}

TEST(a_callback_works_in_a_move_too) {
    float share = 0.5f;
    FhCharacter character = beside_wall(rub, &share);
    FhCharacterState state;
    OK(fh_character_move(world, character, &(FhVec3){0.1f, 0, 0.2f}, 0.1f, &state, sizeof state));
    NEAR(state.position.z, 0.1, CLOSE);
    NEAR(state.velocity.z, 1, 1e-3);
}

TEST(no_answer_pushes_through_the_wall_or_spoils_the_state) {
    FhVec3 velocity, answers[] = {{500, 0, 0}, {500, -500, 0}, {1e30f, 0, 0}, {NAN, 0, 0}, {INFINITY, -INFINITY, 0}};
    FhCharacter character = beside_wall(answer, &velocity);
    for (size_t i = 0; i < COUNT(answers); i++) {
        velocity = answers[i];
        FhCharacterState state = walk(character, 4, 0, 0.25);
        NEAR(state.position.x, 1 - RADIUS - SKIN, CLOSE);
        NEAR(state.position.y, SKIN, CLOSE);
        CHECK(isfinite(dot(state.velocity, state.velocity)));
    }
}

static void remember(void *seen, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    if (latest(hits, count, stride)->flags & FH_HIT_WALL) *(FhProjection *)seen = *projection;
}

TEST(a_callback_sees_the_velocity_before_and_after) {
    FhProjection seen = {0};
    FhCharacter character = beside_wall(remember, &seen);
    walk(character, 3, 4, DT);
    CHECK(seen.struct_size == sizeof seen && seen.character.id == character.id && seen.grounded == 1);
    NEAR(seen.original_direction.x, 0.6, 1e-3);
    NEAR(seen.velocity_before.x, 3, 1e-3);
    NEAR(seen.velocity.x, 0, 1e-3);
    NEAR(seen.velocity.z, 4, 1e-3);
    NEAR(seen.up.y, 1, 1e-6);
}

TEST(a_restore_does_not_bring_back_a_removed_callback) {
    FhSnapshot snapshot;
    FhCharacter character = beside_wall(stop_head_on, NULL);
    OK(fh_snapshot_create(&snapshot));
    OK(fh_world_save(world, snapshot));
    OK(fh_character_set_velocity_callback(world, character, NULL, NULL));
    OK(fh_world_restore(world, snapshot));
    NEAR(slide(character, 0.96f), 4 * 0.28, CLOSE);
    OK(fh_snapshot_destroy(snapshot));
}
