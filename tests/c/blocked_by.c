// The state says what held a character back.
#include "test.h"

// Walks one from the origin along X, and checks that the reason lasts only as long as it presses on.
static uint32_t reason_for(uint32_t flags) {
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags |= flags;
    FhCharacter character = add_character(desc);
    CHECK(walk(character, 2, 0, 0.1).blocked_by == FH_BLOCKED_NONE);
    uint32_t reason = walk(character, 2, 0, 2).blocked_by;
    CHECK(walk(character, -2, 0, 0.2).blocked_by == FH_BLOCKED_NONE);
    return reason;
}

TEST(blocked_by_a_wall) {
    add_floor();
    add_wall(2);
    CHECK(reason_for(0) == FH_BLOCKED_WALL);
}

TEST(blocked_by_a_step_that_is_too_high) {
    add_floor();
    add_box((FhPosition){2, 0, -5}, (FhPosition){6, 0.45, 5});
    CHECK(reason_for(0) == FH_BLOCKED_STEP_HEIGHT);
}

TEST(blocked_by_a_slope_of_60_degrees) {
    FhColliderDesc desc = collider_at(2, 0, 0);
    FhCollider slope;
    desc.rotation = (FhQuat){0, 0, 0.5f, 0.8660254f};
    add_floor();
    OK(fh_collider_create_plane(world, &desc, &slope));
    CHECK(reason_for(0) == FH_BLOCKED_SLOPE);
}

TEST(blocked_by_the_ledge_guard) {
    add_box((FhPosition){-5, -1, -5}, (FhPosition){2, 0, 5});
    CHECK(reason_for(FH_CHARACTER_LEDGE_GUARD) == FH_BLOCKED_LEDGE_GUARD);
}

TEST(blocked_by_another_character) {
    add_floor();
    add_character(character_at(2, SKIN, 0));
    CHECK(reason_for(0) == FH_BLOCKED_CHARACTER);
}
