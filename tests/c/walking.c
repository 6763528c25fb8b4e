// Both ways of moving a character, and what can be read afterwards.
#include "test.h"

TEST(a_walker_climbs_a_step_and_stops_at_a_wall) {
    FhCollider step, wall = add_wall(5);
    FhColliderDesc desc = collider_at(4, 0, 0);
    desc.user_data = 0xfedcba9876543210u;
    add_floor();
    OK(fh_collider_create_box(world, &desc, &(FhVec3){2, 0.25f, 5}, &step));
    FhCharacter walker = add_character(character_at(0, SKIN, 0));

    FhCharacterState state = walk(walker, 3, 0, 3);
    NEAR(state.position.x, 5 - RADIUS - SKIN, CLOSE);
    NEAR(state.position.y, 0.25 + SKIN, CLOSE);
    NEAR(state.ground_normal.y, 1, 1e-4);
    NEAR(state.wall_normal.x, -1, 1e-4);
    CHECK(state.flags == (FH_STATE_GROUNDED | FH_STATE_ON_WALL));
    CHECK(state.ground_collider.id == step.id && state.ground_user_data == desc.user_data);
    CHECK(state.ground_triangle == FH_NO_TRIANGLE);

    FhHit hits[8];
    size_t count;
    OK(fh_character_get_hits(world, walker, hits, COUNT(hits), sizeof *hits, &count));
    CHECK(count == 2);
    FhHit on_wall = hits[hits[1].collider.id == wall.id], on_step = hits[hits[1].collider.id == step.id];
    CHECK(on_wall.collider.id == wall.id && on_wall.flags == FH_HIT_WALL);
    CHECK(on_step.collider.id == step.id && on_step.flags == FH_HIT_GROUND);
    NEAR(on_wall.position.x, 5, CLOSE);
}

TEST(batches_pair_each_handle_with_its_record) {
    FhCharacter walkers[5];
    FhInput inputs[5];
    FhCharacterState states[5];
    add_floor();
    for (int i = 4; i >= 0; i--) {
        walkers[i] = add_character(character_at(0, SKIN, 2 * i));
        inputs[i] = (FhInput){.velocity = {(float)i, 0, 0}};
    }
    OK(fh_characters_set_inputs(world, walkers, 5, inputs, sizeof *inputs));
    run_for(1);
    OK(fh_characters_get_states(world, walkers, 5, states, sizeof *states));
    for (int i = 0; i < 5; i++) {
        FhCharacterState alone = state_of(walkers[i]);
        NEAR(states[i].position.x, i, CLOSE);
        CHECK(memcmp(&states[i], &alone, sizeof alone) == 0);
    }
}

TEST(a_move_slides_and_ticks_then_leave_the_character_alone) {
    add_wall(1);
    FhCharacter mover = add_character(character_at(0, 2, 0));
    FhCharacterState state;
    OK(fh_character_move(world, mover, &(FhVec3){3, 0, 2}, 0.5f, &state, sizeof state));
    NEAR(state.position.x, 1 - RADIUS - SKIN, CLOSE);
    NEAR(state.position.z, 2, CLOSE);
    NEAR(state.velocity.x, 0, 1e-3);
    NEAR(state.velocity.z, 4, 1e-3);
    OK(fh_character_move(world, mover, &(FhVec3){0, 1, 0}, DT, NULL, 0));
    run_for(1);
    NEAR(state_of(mover).position.y, 3, CLOSE);
}

TEST(a_teleport_is_followed_by_a_snap_or_a_move_by_zero) {
    add_floor();
    FhCharacter mover = add_character(character_at(0, SKIN, 0));
    FhCharacterState state;
    walk(mover, 3, 0, 0.5);
    OK(fh_character_teleport(world, mover, &(FhPosition){1e5, 0.2, 7}));
    state = state_of(mover);
    CHECK(state.position.x == 1e5 && state.velocity.x == 0 && state.flags == FH_STATE_TELEPORTED);
    OK(fh_character_snap_to_ground(world, mover, &state, sizeof state));
    NEAR(state.position.y, SKIN, CLOSE);
    CHECK(state.flags & FH_STATE_GROUNDED);

    OK(fh_character_teleport(world, mover, &(FhPosition){0, SKIN, 0}));
    OK(fh_character_move(world, mover, &(FhVec3){0, 0, 0}, 0, &state, sizeof state));
    CHECK(state.flags & FH_STATE_GROUNDED);
}

TEST(a_character_ticked_alone_gets_the_bits_of_a_world_tick) {
    FhSnapshot start;
    add_floor();
    FhCharacter walker = add_character(character_at(0, 1, 0)), other = add_character(character_at(0, 1, 50));
    walk(walker, 1, 2, 0);
    OK(fh_snapshot_create(&start));
    OK(fh_world_save(world, start));
    FhCharacterState together = walk(walker, 1, 2, 1);
    OK(fh_world_restore(world, start));
    for (int tick = 0; tick < 60; tick++) OK(fh_character_tick(world, walker, DT));
    FhCharacterState alone = state_of(walker);
    CHECK(memcmp(&alone, &together, sizeof alone) == 0);
    CHECK(state_of(other).position.y == 1);
    OK(fh_snapshot_destroy(start));
}

TEST(velocity_impulse_and_own_gravity_add_up) {
    FhCharacterDesc desc = character_at(0, 0, 0);
    desc.flags = 0, desc.mass = 50;
    FhCharacter flier = add_character(desc);
    OK(fh_character_set_velocity(world, flier, &(FhVec3){1, 0, 0}));
    OK(fh_character_add_impulse(world, flier, &(FhVec3){100, 0, 0}));
    OK(fh_character_set_gravity(world, flier, &(FhVec3){0, -1, 0}));
    run_for(1);
    NEAR(state_of(flier).position.x, 1 + 100 / 50, CLOSE);
    NEAR(state_of(flier).velocity.y, -1, 1e-3);
}

TEST(a_jump_rises_as_its_speed_says) {
    add_floor();
    FhCharacter jumper = add_character(character_at(0, SKIN, 0));
    run_for(DT);
    OK(fh_character_set_input(world, jumper, &(FhInput){.flags = FH_INPUT_JUMP}, sizeof(FhInput)));
    double top = 0;
    for (int tick = 0; tick < 60; tick++) run_for(DT), top = fmax(top, state_of(jumper).position.y);
    NEAR(top, SKIN + 5 * 5 / (2 * 9.81), CLOSE);
}

TEST(settings_change_on_a_live_character) {
    add_floor();
    add_box((FhPosition){1, 0, -5}, (FhPosition){9, 0.5, 5});
    FhCharacter walker = add_character(character_at(0, SKIN, 0));
    FhCharacterState blocked = walk(walker, 2, 0, 1);
    NEAR(blocked.position.x, 1 - RADIUS - SKIN, CLOSE);

    FhCharacterDesc desc;
    OK(fh_character_get_desc(world, walker, &desc, sizeof desc));
    CHECK(desc.position.x == blocked.position.x && desc.step_height == 0.3f && desc.key != 0);
    desc.step_height = 0.55f;
    OK(fh_character_set_desc(world, walker, &desc));
    NEAR(walk(walker, 2, 0, 1).position.y, 0.5 + SKIN, CLOSE);
}

TEST(a_crouched_character_cannot_stand_under_a_low_roof) {
    add_floor();
    add_box((FhPosition){1, 1.2, -5}, (FhPosition){3, 2, 5});
    FhCharacter walker = add_character(character_at(0, SKIN, 0));
    uint32_t fits;
    OK(fh_character_resize(world, walker, 0.3f, 1, &fits));
    CHECK(fits == 1);
    NEAR(walk(walker, 2, 0, 1).position.x, 2, CLOSE);
    OK(fh_character_resize(world, walker, 0.3f, 1.8f, &fits));
    CHECK(fits == 0);
    NEAR(walk(walker, 2, 0, 1).position.x, 4, CLOSE);
    OK(fh_character_resize(world, walker, 0.3f, 1.8f, &fits));
    CHECK(fits == 1);
}

TEST(what_is_ignored_does_not_block) {
    add_floor();
    FhCollider wall = add_wall(1);
    FhCharacter ghost = add_character(character_at(0, SKIN, 0)), other = add_character(character_at(5, SKIN, 0));
    OK(fh_character_ignore_collider(world, ghost, wall, 1));
    NEAR(walk(ghost, 4, 0, 2).position.x, 5 - 2 * RADIUS, 3 * SKIN);
    OK(fh_character_ignore_character(world, ghost, other, 1));
    CHECK(walk(ghost, 4, 0, 1).position.x > 8);

    OK(fh_character_destroy(world, other));
    OK(fh_character_ignore_collider(world, ghost, wall, 0));
    NEAR(walk(ghost, -4, 0, 2).position.x, 3 + RADIUS + SKIN, CLOSE);
}

TEST(debug_rays_are_recorded_only_when_asked_for) {
    add_floor();
    add_wall(1);
    size_t count;
    walk(add_character(character_at(0, SKIN, 5)), 2, 0, 1);
    OK(fh_world_get_debug_rays(world, NULL, 0, 0, &count));
    CHECK(count == 0);

    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags |= FH_CHARACTER_DEBUG_RAYS;
    FhCharacter watched = add_character(desc);
    FhDebugRay rays[64];
    int move_hit_wall = 0;
    for (int tick = 0; tick < 30; tick++) {
        walk(watched, 2, 0, DT);
        OK(fh_world_get_debug_rays(world, rays, COUNT(rays), sizeof *rays, &count));
        CHECK(count > 0 && count <= COUNT(rays));
        for (size_t i = 0; i < count; i++) {
            CHECK(rays[i].character.id == watched.id);
            move_hit_wall |= rays[i].kind == FH_RAY_MOVE && rays[i].flags == FH_RAY_HIT &&
                             fabs(rays[i].to.x - (1 - RADIUS - SKIN)) < CLOSE;
        }
    }
    CHECK(move_hit_wall);
}
