// Feelers, goals and paths.
#include "test.h"

static FhSteeringDesc steering_of(FhCharacter character) {
    FhSteeringDesc desc;
    OK(fh_character_get_steering(world, character, &desc, sizeof desc));
    return desc;
}

static FhSteeringState progress_of(FhCharacter character) {
    FhSteeringState state;
    OK(fh_character_get_steering_state(world, character, &state, sizeof state));
    return state;
}

// 0.6 m square, across the X axis at x = 3.
static FhCollider add_post(void) { return add_box((FhPosition){3, 0, -0.2}, (FhPosition){3.6, 3, 0.4}); }

TEST(feelers_take_a_player_past_a_post_that_stops_one_without) {
    add_floor();
    add_post();
    FhCharacter player = add_character(character_at(0, SKIN, 0));
    FhSteeringDesc desc;
    OK(fh_steering_desc_init(&desc, sizeof desc));
    OK(fh_character_set_steering(world, player, &desc));
    NEAR(walk(player, 4, 0, 2).position.x, 3 - RADIUS - SKIN, CLOSE);
    CHECK(progress_of(player).collisions == 1);

    OK(fh_character_teleport(world, player, &(FhPosition){0, SKIN, 0}));
    desc.feeler_mode = FH_FEELERS_SMOOTH;
    OK(fh_character_set_steering(world, player, &desc));
    CHECK(walk(player, 4, 0, 2).position.x > 7);
    CHECK(progress_of(player).collisions == 1);

    OK(fh_character_set_steering(world, player, NULL));
    CHECK(steering_of(player).feeler_mode == FH_FEELERS_OFF && progress_of(player).collisions == 0);
}

TEST(feelers_bend_a_wish_for_a_body_that_the_host_simulates) {
    add_post();
    FhCharacterDesc desc = character_at(2.2, 0, 0);
    desc.flags = FH_CHARACTER_HOST_MOVED, desc.layers = 0;
    FhCharacter stand_in = add_character(desc);
    FhSteeringDesc steering = steering_of(stand_in);
    steering.feeler_mode = FH_FEELERS_SMOOTH;
    OK(fh_character_set_steering(world, stand_in, &steering));
    FhVec3 bent;
    OK(fh_character_apply_feelers(world, stand_in, &(FhVec3){4, -1, 0}, 0.1f, &bent));
    CHECK(bent.x < 4 && bent.y == -1 && fabsf(bent.z) > 1);
    NEAR(state_of(stand_in).position.x, 2.2, 0);
}

TEST(the_assist_needs_no_character_and_changes_nothing) {
    FhCollider post = add_post();
    FhStepLiftQuery query;
    FhSteeringDesc steering;
    OK(fh_step_lift_query_init(&query, sizeof query));
    OK(fh_steering_desc_init(&steering, sizeof steering));
    query.position.x = 2.2, query.wished_velocity = (FhVec3){4, -1, 0};
    steering.feeler_mode = FH_FEELERS_SMOOTH;
    uint64_t before, after;
    OK(fh_world_hash(world, &before));

    FhAssistState state = {0}, passing = {0};
    OK(fh_world_assist(world, &query, &steering, NULL, 0, &state, sizeof state, 0.1f, &state, sizeof state));
    CHECK(state.velocity.x < 4 && state.velocity.y == -1 && fabsf(state.velocity.z) > 1 && !state.lifting);
    OK(fh_world_assist(world, &query, &steering, &post, 1, &passing, sizeof passing, 0.1f, &passing, sizeof passing));
    CHECK(passing.velocity.x == 4 && passing.velocity.z == 0);
    OK(fh_world_hash(world, &after));
    CHECK(before == after);

    FhReach reach;
    steering.feeler_length = 5;
    OK(fh_world_get_assist_reach(world, &query, &steering, DT, &reach, sizeof reach));
    CHECK(reach.distance > 5 && reach.distance < 6);
    state.memory[3] = NAN;
    INVALID(fh_world_assist(world, &query, &steering, NULL, 0, &state, sizeof state, DT, &state, sizeof state), "memory");
    steering.feeler_length = -1;
    INVALID(fh_world_get_assist_reach(world, &query, &steering, DT, &reach, sizeof reach), "feeler_length");
}

TEST(reach_grows_with_the_input_the_move_and_the_feelers) {
    FhCharacter hero = add_character(character_at(0, SKIN, 0));
    FhReach idle, running, moved, feeling;
    OK(fh_character_get_tick_reach(world, hero, DT, &idle, sizeof idle));
    OK(fh_character_set_input(world, hero, &(FhInput){.velocity = {6, 0, 0}}, sizeof(FhInput)));
    OK(fh_character_get_tick_reach(world, hero, DT, &running, sizeof running));
    NEAR(running.travel - idle.travel, 6 * DT, 1e-4);
    OK(fh_character_get_move_reach(world, hero, 0.1f, DT, &moved, sizeof moved));
    CHECK(moved.travel == 0.1f && moved.distance > idle.distance && moved.distance < 0.7);

    FhSteeringDesc steering = steering_of(hero);
    steering.feeler_mode = FH_FEELERS_SMOOTH, steering.feeler_length = 3;
    OK(fh_character_set_steering(world, hero, &steering));
    OK(fh_character_get_move_reach(world, hero, 0.1f, DT, &feeling, sizeof feeling));
    NEAR(feeling.distance - moved.distance, 3, 1e-4);
    INVALID(fh_character_get_move_reach(world, hero, -1, DT, &moved, sizeof moved), "distance");
    INVALID(fh_character_get_tick_reach(world, hero, NAN, &moved, sizeof moved), "dt");
}

TEST(a_seeker_gains_speed_goes_round_a_post_and_catches_its_target) {
    add_floor();
    add_post();
    FhCharacter seeker = add_character(character_at(0, SKIN, 0)), target = add_character(character_at(8, SKIN, 0));
    FhSteeringDesc desc = steering_of(seeker);
    desc.speed = 2, desc.speed_gain = 0.5f;
    OK(fh_character_set_steering(world, seeker, &desc));
    FhGoal goal = {.kind = FH_GOAL_SEEK, .character = target};
    OK(fh_character_set_goal(world, seeker, &goal, sizeof goal));
    run_for(1);
    CHECK(progress_of(seeker).status == FH_STEERING_MOVING);
    NEAR(progress_of(seeker).speed, 2.5, CLOSE);
    run_for(3);
    CHECK(progress_of(seeker).status == FH_STEERING_ARRIVED && progress_of(seeker).collisions == 0);
    NEAR(state_of(seeker).position.x, 8 - 2 * (RADIUS + SKIN) - 0.05, 0.06);
}

TEST(a_path_is_copied_and_followed_to_its_end) {
    add_floor();
    FhCharacter walker = add_character(character_at(0, SKIN, 0));
    FhPosition path[] = {{3, 0, 0}, {3, 0, 3}};
    OK(fh_character_set_path(world, walker, path, COUNT(path), 0));
    memset(path, 0, sizeof path);
    run_for(3);
    CHECK(progress_of(walker).status == FH_STEERING_ARRIVED && progress_of(walker).waypoint == 1);
    NEAR(state_of(walker).position.z, 3, 0.1);
    OK(fh_character_set_path(world, walker, NULL, 0, 0));
    CHECK(progress_of(walker).status == FH_STEERING_IDLE);
}

TEST(bad_steering_is_refused) {
    FhCharacter hero = add_character(character_at(0, 0, 0)), gone = add_character(character_at(5, 0, 0));
    OK(fh_character_destroy(world, gone));
    FhSteeringDesc desc = steering_of(hero);
    desc.speed = NAN;
    INVALID(fh_character_set_steering(world, hero, &desc), "speed");
    desc.speed = 1, desc.avoid_mode = 9;
    INVALID(fh_character_set_steering(world, hero, &desc), "avoid_mode");

    INVALID(fh_character_set_goal(world, hero, &(FhGoal){.kind = 9}, sizeof(FhGoal)), "kind");
    FhGoal goal = {.kind = FH_GOAL_FLEE, .position = {0, INFINITY, 0}};
    INVALID(fh_character_set_goal(world, hero, &goal, sizeof goal), "position");
    goal.character = hero;
    INVALID(fh_character_set_goal(world, hero, &goal, sizeof goal), "itself");
    goal.character = gone;
    REFUSED(fh_character_set_goal(world, hero, &goal, sizeof goal), FH_ERROR_INVALID_HANDLE, "goal.character");

    FhPosition path[] = {{1, 0, 0}, {NAN, 0, 0}};
    INVALID(fh_character_set_path(world, hero, path, 2, 0), "waypoints[1]");
    INVALID(fh_character_set_path(world, hero, path, 1, 2), "flags");
    FhVec3 bent;
    INVALID(fh_character_apply_feelers(world, hero, &(FhVec3){NAN, 0, 0}, DT, &bent), "wish");
}
