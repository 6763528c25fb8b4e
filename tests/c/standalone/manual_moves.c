// Runs the listings of docs/moves.md. The `manual` suite writes each to a file that is named after its heading.
#include "../test.h"

static FhCharacter hero;

static void add_hero(void) {
    hero = add_character(character_at(0, SKIN, 0));
#include "give-a-character-moves.inc"
}

static void start(void) {
    add_floor();
    add_hero();
    run_for(DT);
}

// Presses jump anew, and holds it.
static FhCharacterState jump(float x_speed, float z_speed, double seconds) {
    walk(hero, x_speed, z_speed, 0);
    FhInput input = {.velocity = {x_speed, 0, z_speed}, .flags = FH_INPUT_JUMP};
    OK(fh_character_set_input(world, hero, &input, sizeof input));
    run_for(seconds);
    return state_of(hero);
}

static FhCollider add_ledge(double height) { return add_box((FhPosition){0.5, 0, -5}, (FhPosition){9, height, 5}); }

TEST(ladder) {
    start();
    FhCollider collider = add_ledge(9);
#include "climb-a-ladder.inc"
    NEAR(walk(hero, 4, 0, 1).velocity.y, 2.5, CLOSE);
}

TEST(swim) {
    start();
    FhCollider collider = add_box((FhPosition){-50, 0, -50}, (FhPosition){50, 3, 50});
#include "swim.inc"
    FhCharacterState state = walk(hero, 0, 0, 6);
    NEAR(state.position.y, 3 - 0.75 * HEIGHT, CLOSE);
    NEAR(state.velocity.z, 1.5, CLOSE);
}

static float posed_progress;
static FhPosition posed_hands;

static void pose_mantle(float progress, FhPosition hands, FhVec3 normal) {
    posed_progress = progress, posed_hands = hands;
    NEAR(normal.x, -1, CLOSE);
}

TEST(mantle_and_its_animation) {
    start();
    add_ledge(2.15);
    {
#include "mantle-and-vault.inc"
    }
    jump(4, 0, 0.3);
#include "drive-animation.inc"
    CHECK(posed_progress > 0.3 && posed_progress < 0.6);
    NEAR(posed_hands.y, 2.15, CLOSE);
    NEAR(walk(hero, 0, 0, 1).position.y, 2.15 + SKIN, CLOSE);
}

TEST(hang) {
    start();
    add_ledge(2.8);
#include "hang-from-a-ledge.inc"
    NEAR(jump(4, 0, 2).position.y, 2.8 - HEIGHT - 0.1, CLOSE);
}

TEST(walls_and_then_forced_flight) {
    start();
    add_wall(0.35);
#include "slide-jump-and-run-on-walls.inc"
    CHECK(jump(0, 6, 1).mode == FH_MODE_WALL_RUN);
#include "force-or-forbid-a-mode.inc"
    CHECK(walk(hero, 0, 6, DT).mode == FH_MODE_FLY);
    OK(fh_character_force_mode(world, hero, FH_MODE_NONE));
    CHECK(walk(hero, 0, 6, DT).mode == FH_MODE_FALL);
}

TEST(air_jump) {
    start();
#include "jump-in-the-air.inc"
    jump(0, 0, 0.5);
    NEAR(jump(0, 0, 0.5).position.y, SKIN + 2 * (5 * 0.5 - 9.81 * 0.125), CLOSE);
}

TEST(crouch) {
    start();
    add_box((FhPosition){1, 1.3, -5}, (FhPosition){9, 3, 5});
    FhVec3 input_velocity = {4, 0, 0};
#include "crouch-and-sprint.inc"
    run_for(2);
    NEAR(state_of(hero).position.x, 4, 4 * DT);
}

TEST(strafe) {
    start();
#include "strafe-and-surf.inc"
    walk(hero, 6, 0, 0.1);
    FhVec3 velocity = jump(0, 6, 0.5).velocity;
    NEAR(velocity.x, 6, CLOSE);
    NEAR(velocity.z, 0.76, CLOSE);
}

TEST(ice_and_mud) {
    FhCollider collider = add_floor();
    add_hero();
    run_for(DT);
#include "make-ice-and-mud.inc"
    NEAR(walk(hero, 8, 0, 0.5).velocity.x, 40 * 0.1 * 0.5, CLOSE);
    NEAR(walk(hero, 8, 0, 2).velocity.x, 4, CLOSE);
}

TEST(dash) {
    start();
#include "dash-launch-and-knock-back.inc"
    NEAR(walk(hero, 0, 0, 1).position.x, 5, CLOSE);
}

TEST(own_probes_and_a_move_to_a_place) {
    start();
    FhCollider block = add_ledge(1), collider = {0};
    FhVec3 input_velocity = {4, 0, 0};
    FhPosition goal = {0, 0, 0};
#include "write-your-own-move.inc"
    CHECK(collider.id == block.id);
    NEAR(goal.y, 1 + SKIN, CLOSE);
    goal.y = 9;
#include "move-to-a-place.inc"
    FhPosition end = walk(hero, 0, 0, 0.5).position;
    NEAR(end.x, 0.5 + RADIUS + SKIN, CLOSE);
    NEAR(end.y, 9, CLOSE);
}

TEST(root_motion) {
    start();
    const float dt = DT;
    for (int frame = 0; frame < 60; frame++) {
        FhVec3 root_displacement = {0.02f, frame % 2 ? 0.0005f : -0.0005f, 0};
#include "use-root-motion.inc"
        CHECK(walk(hero, 0, 0, dt).mode == FH_MODE_WALK);
    }
    NEAR(state_of(hero).position.x, 1.2 - 0.02, CLOSE); // It is a tick behind.
}
