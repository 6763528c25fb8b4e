// Characters and goals in the frame of a moving collider.
#include "test.h"

// Metres per second along X.
#define SPEED 30

static FhCollider deck;
static double deck_x;

// Its top is at y = 0.
static void add_deck(void) {
    deck = add_box((FhPosition){-10, -1, -10}, (FhPosition){10, 0, 10});
    deck_x = 0;
}

static void sail(int ticks) {
    while (ticks--) {
        FhPose pose = {.position = {deck_x += SPEED * DT, -0.5, 0}};
        OK(fh_collider_set_pose(world, deck, &pose, sizeof pose, DT));
        OK(fh_world_tick(world, DT));
    }
}

static uint64_t attachment_of(FhCharacter character) {
    FhCollider collider;
    OK(fh_character_get_attachment(world, character, &collider));
    return collider.id;
}

TEST(an_attached_flyer_goes_with_its_frame_until_that_is_destroyed) {
    add_deck();
    FhCharacterDesc desc = character_at(0, 3, 0);
    desc.flags |= FH_CHARACTER_FLYING;
    FhCharacter flyer = add_character(desc);
    CHECK(attachment_of(flyer) == 0);
    OK(fh_character_attach(world, flyer, deck));
    sail(30);
    CHECK(attachment_of(flyer) == deck.id);
    NEAR(state_of(flyer).position.x, deck_x, CLOSE);
    NEAR(state_of(flyer).velocity.x, 0, CLOSE);
    NEAR(state_of(flyer).frame_velocity.x, SPEED, CLOSE);
    OK(fh_collider_destroy(world, deck));
    run_for(DT);
    CHECK(attachment_of(flyer) == 0);
}

TEST(one_teleported_into_a_frame_drops_straight_onto_it) {
    add_deck();
    FhCharacter character = add_character(character_at(0, 50, 50));
    sail(5);
    OK(fh_character_teleport_into(world, character, &(FhPosition){deck_x + 2, 1, 0}, deck));
    sail(60);
    CHECK(state_of(character).ground_collider.id == deck.id && attachment_of(character) == 0);
    NEAR(state_of(character).position.x, deck_x + 2, CLOSE);
}

TEST(a_goal_goes_with_its_frame) {
    add_deck();
    FhCharacter character = add_character(character_at(0, SKIN, 0));
    FhSteeringDesc steering;
    run_for(0.1);
    OK(fh_character_set_path(world, character, &(FhPosition){-4, 0, 0}, 1, 0));
    OK(fh_character_attach_goal(world, character, deck));
    sail(240);
    OK(fh_character_get_steering(world, character, &steering, sizeof steering));
    NEAR(state_of(character).position.x, deck_x - 4, steering.arrival_distance);
}

TEST(bad_arguments_for_a_frame_are_refused) {
    add_deck();
    FhCharacter character = add_character(character_at(0, SKIN, 0));
    INVALID(fh_character_teleport_into(world, character, NULL, deck), "position");
    INVALID(fh_character_teleport_into(world, character, &(FhPosition){NAN, 0, 0}, deck), "position");
    INVALID(fh_character_get_attachment(world, character, NULL), "collider");
    INVALID(fh_character_attach_goal(world, character, deck), "no goal");
}
