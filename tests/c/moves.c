// Moves, layered motion and the probes for ledges and walls.
#include "test.h"

static FhMovesDesc default_moves(void) {
    FhMovesDesc desc;
    OK(fh_moves_desc_init(&desc, sizeof desc));
    return desc;
}

static FhMotionDesc motion(uint32_t kind, FhVec3 vector, float duration) {
    FhMotionDesc desc;
    OK(fh_motion_desc_init(&desc, sizeof desc));
    desc.kind = kind, desc.vector = vector, desc.duration = duration;
    return desc;
}

static FhCharacter add_hero(FhMovesDesc moves) {
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags |= FH_CHARACTER_EVENTS;
    FhCharacter hero = add_character(desc);
    OK(fh_character_set_moves(world, hero, &moves));
    return hero;
}

static FhCollider flagged(FhCollider collider, uint32_t flags) {
    FhColliderDesc desc;
    OK(fh_collider_get_desc(world, collider, &desc, sizeof desc));
    desc.flags |= flags;
    OK(fh_collider_set_desc(world, collider, &desc));
    return collider;
}

static FhMovesState moves_of(FhCharacter character) {
    FhMovesState state;
    OK(fh_character_get_moves_state(world, character, &state, sizeof state));
    return state;
}

TEST(a_ladder_is_climbed_by_the_wish_alone_and_each_mode_is_an_event) {
    add_floor();
    add_box((FhPosition){1.1, 0, -5}, (FhPosition){30, 4, 5});
    FhCollider ladder = flagged(add_box((FhPosition){1, 0, -0.3}, (FhPosition){1.1, 4, 0.3}), FH_COLLIDER_LADDER);
    FhCharacter hero = add_hero(default_moves());
    CHECK(walk(hero, 4, 0, 1).mode == FH_MODE_LADDER);
    CHECK(moves_of(hero).hold_collider.id == ladder.id);
    NEAR(moves_of(hero).hold_normal.x, -1, 1e-4);
    NEAR(walk(hero, 4, 0, 2).position.y, 4 + SKIN, CLOSE);

    const uint32_t expected[] = {FH_MODE_FALL, FH_MODE_WALK, FH_MODE_LADDER, FH_MODE_MANTLE, FH_MODE_WALK};
    FhEvent events[64];
    size_t count, changes = 0;
    OK(fh_world_poll_events(world, events, COUNT(events), sizeof *events, &count, NULL));
    for (FhEvent *event = events; event < events + count; event++) {
        if (event->kind != FH_EVENT_MODE_CHANGED) continue;
        CHECK(++changes < COUNT(expected));
        CHECK(event->previous_mode == expected[changes - 1] && event->mode == expected[changes]);
    }
    CHECK(changes == COUNT(expected) - 1);
}

TEST(a_swimmer_floats_unless_that_is_forbidden_and_flies_if_that_is_forced) {
    add_floor();
    flagged(add_box((FhPosition){-9, 0, -9}, (FhPosition){9, 3, 9}), FH_COLLIDER_WATER);
    FhCharacter hero = add_hero(default_moves());
    FhCharacterState state = walk(hero, 0, 0, 6);
    CHECK(state.mode == FH_MODE_SWIM && (state.flags & FH_STATE_IN_WATER) && !(state.flags & FH_STATE_UNDERWATER));
    NEAR(state.position.y, 3 - 0.75 * HEIGHT, CLOSE);

    OK(fh_character_forbid_mode(world, hero, FH_MODE_SWIM, 1));
    state = walk(hero, 0, 0, 1);
    CHECK(state.mode == FH_MODE_WALK && (state.flags & FH_STATE_UNDERWATER));
    OK(fh_character_force_mode(world, hero, FH_MODE_FLY));
    CHECK(walk(hero, 0, 0, DT).mode == FH_MODE_FLY);
    CHECK(moves_of(hero).forced_mode == FH_MODE_FLY && moves_of(hero).forbidden_modes == 1u << FH_MODE_SWIM);

    OK(fh_character_set_moves(world, hero, NULL));
    CHECK(walk(hero, 0, 0, 0.5).mode == FH_MODE_WALK && moves_of(hero).water_depth == 0);
}

TEST(a_dash_goes_its_distance_unless_it_is_stopped) {
    add_floor();
    FhCharacter hero = add_character(character_at(0, SKIN, 0));
    FhMotionDesc dash = motion(FH_MOTION_DASH, (FhVec3){6, 0, 0}, 0.5f);
    dash.tag = 7;
    OK(fh_character_add_motion(world, hero, &dash));
    NEAR(walk(hero, 0, 0, 1).position.x, 6, CLOSE);
    OK(fh_character_add_motion(world, hero, &dash));
    run_for(0.25);
    OK(fh_character_stop_motion(world, hero, 7));
    NEAR(walk(hero, 0, 0, 1).position.x, 9, CLOSE);
}

TEST(ledges_and_walls_are_found_without_moves) {
    add_floor();
    FhCollider block = add_box((FhPosition){0.5, 0, -5}, (FhPosition){5, 1.5, 5});
    FhCharacter hero = add_character(character_at(0, SKIN, 0));
    FhLedge ledge;
    FhHit wall;
    OK(fh_character_find_ledge(world, hero, &(FhVec3){1, 0, 0}, 0.5f, 2, &ledge, sizeof ledge));
    CHECK(ledge.flags == (FH_LEDGE_FOUND | FH_LEDGE_CAN_MANTLE) && ledge.collider.id == block.id);
    NEAR(ledge.position.x, 0.5, CLOSE);
    NEAR(ledge.landing.y, 1.5 + SKIN, CLOSE);
    OK(fh_character_find_ledge(world, hero, &(FhVec3){1, 0, 0}, 0.5f, 1.4f, &ledge, sizeof ledge));
    CHECK(ledge.flags == 0);
    OK(fh_character_find_wall(world, hero, 0.5f, &wall, sizeof wall));
    NEAR(wall.distance, 0.5 - RADIUS - SKIN, CLOSE);
    OK(fh_character_find_wall(world, hero, 0.1f, &wall, sizeof wall));
    CHECK(wall.collider.id == 0);
}

TEST(bad_moves_and_motions_are_refused_by_name) {
    FhCharacter hero = add_hero(default_moves());
    FhMovesDesc moves = default_moves();
    moves.air_jumps = 2, moves.ladder_speed = NAN;
    INVALID(fh_character_set_moves(world, hero, &moves), "ladder_speed");
    OK(fh_character_get_moves(world, hero, &moves, sizeof moves));
    CHECK(moves.air_jumps == 0);
    moves.air_control = 2;
    INVALID(fh_character_set_moves(world, hero, &moves), "air_control");
    INVALID(fh_character_force_mode(world, hero, FH_MODE_CRAWL), "mode");
    INVALID(fh_character_forbid_mode(world, hero, FH_MODE_WALK, 1), "mode");

    FhMotionDesc push = motion(FH_MOTION_KNOCKBACK, (FhVec3){1, 0, 0}, 0);
    INVALID(fh_character_add_motion(world, hero, &push), "duration");
    push.duration = 1, push.character = hero;
    INVALID(fh_character_add_motion(world, hero, &push), "character");
    push.character = (FhCharacter){0};
    for (int i = 0; i < 8; i++) OK(fh_character_add_motion(world, hero, &push));
    REFUSED(fh_character_add_motion(world, hero, &push), FH_ERROR_LIMIT, "motions");
    FhLedge ledge;
    INVALID(fh_character_find_ledge(world, hero, &(FhVec3){0, 1, 0}, 1, 1, &ledge, sizeof ledge), "direction");
}
