// Gravity, hashes, snapshots and events.
#include "test.h"

TEST(the_library_matches_the_header) {
    FhLimits limits;
    CHECK(fh_version() == FH_VERSION);
    OK(fh_limits_get(&limits, sizeof limits));
    OK(fh_world_tick(world, limits.dt));
    REFUSED(fh_world_tick(world, nextafterf(limits.dt, INFINITY)), FH_ERROR_LIMIT, "dt");
}

TEST(a_character_falls_with_the_worlds_gravity) {
    FhVec3 gravity;
    OK(fh_world_get_gravity(world, &gravity));
    CHECK(gravity.x == 0 && gravity.y == -9.81f && gravity.z == 0);
    OK(fh_world_set_gravity(world, &(FhVec3){0, 0, -2}));
    OK(fh_world_get_gravity(world, &gravity));
    CHECK(gravity.y == 0 && gravity.z == -2);

    FhCharacterState state = walk(add_character(character_at(0, 0, 0)), 0, 0, 1);
    NEAR(state.velocity.z, -2, 1e-3);
    NEAR(state.position.z, -1, 2 * DT);
    NEAR(state.up.z, 1, 1e-6);
    CHECK(!(state.flags & FH_STATE_GROUNDED));
}

TEST(worlds_are_independent_and_equal_calls_give_equal_hashes) {
    FhWorld first = world, second = new_world();
    add_floor();
    FhCharacter walker = add_character(character_at(0, 1, 0));
    uint64_t at_start = hash_of(first);
    world = second;
    add_floor();
    FhCharacter twin = add_character(character_at(0, 1, 0));
    CHECK(hash_of(second) == at_start);
    walk(twin, 1, 2, 1);
    CHECK(hash_of(first) == at_start && hash_of(second) != at_start);
    world = first;
    walk(walker, 1, 2, 1);
    CHECK(hash_of(first) == hash_of(second));
    OK(fh_world_destroy(second));
}

TEST(a_restore_replays_the_same_bits_and_revives_handles) {
    FhSnapshot snapshot;
    FhCharacterState state;
    add_floor();
    FhCharacter walker = add_character(character_at(0, 1, 0));
    walk(walker, 2, 0, 0.25);
    OK(fh_snapshot_create(&snapshot));
    OK(fh_world_save(world, snapshot));
    uint64_t saved = hash_of(world);
    run_for(1);
    uint64_t later = hash_of(world);
    OK(fh_character_destroy(world, walker));
    FhCharacter newcomer = add_character(character_at(5, 0, 0));

    OK(fh_world_restore(world, snapshot));
    CHECK(hash_of(world) == saved);
    run_for(1);
    CHECK(hash_of(world) == later);
    NEAR(state_of(walker).position.x, 2.5, CLOSE);
    // Even when its slot is taken again.
    CHECK(add_character(character_at(5, 0, 0)).id != newcomer.id);
    FAILS(fh_character_get_state(world, newcomer, &state, sizeof state), FH_ERROR_INVALID_HANDLE, "character");
    OK(fh_snapshot_destroy(snapshot));
}

TEST(an_empty_or_foreign_snapshot_is_refused) {
    FhSnapshot snapshot;
    FhWorld other = new_world();
    add_floor();
    OK(fh_snapshot_create(&snapshot));
    INVALID(fh_world_restore(world, snapshot), "snapshot");
    OK(fh_world_save(other, snapshot));
    INVALID(fh_world_restore(world, snapshot), "snapshot");
    OK(fh_world_destroy(other));
    OK(fh_snapshot_destroy(snapshot));
}

static FhCharacter drop_with_events(double x, double height) {
    FhCharacterDesc desc = character_at(x, height + SKIN, 0);
    desc.flags |= FH_CHARACTER_EVENTS;
    return add_character(desc);
}

TEST(events_wait_until_they_are_polled) {
    FhCollider ground = add_floor();
    FhCharacter faller = drop_with_events(0, 2);
    run_for(1);

    FhEvent events[2];
    size_t count = 9;
    uint64_t dropped = 9;
    OK(fh_world_poll_events(world, NULL, 0, 0, &count, NULL));
    CHECK(count == 0);
    OK(fh_world_poll_events(world, events, 1, sizeof *events, &count, &dropped));
    CHECK(count == 1 && dropped == 0);
    CHECK(events[0].kind == FH_EVENT_CONTACT_BEGIN && events[0].collider.id == ground.id);
    INVALID(fh_world_poll_events(world, events, 2, sizeof *events, NULL, NULL), "count");
    OK(fh_world_poll_events(world, events, 2, sizeof *events, &count, NULL));
    CHECK(count == 1 && events[0].kind == FH_EVENT_LANDED && events[0].character.id == faller.id);
    NEAR(events[0].value, sqrt(2 * 9.81 * 2), 9.81 * DT);
}

TEST(events_lost_to_a_full_queue_are_counted) {
    FhWorldDesc desc;
    OK(fh_world_desc_init(&desc, sizeof desc));
    desc.event_capacity = 3;
    OK(fh_world_destroy(world));
    OK(fh_world_create(&desc, &world));
    add_floor();
    for (int i = 0; i < 5; i++) drop_with_events(2 * i, 1);
    run_for(1);

    FhEvent events[16];
    size_t count;
    uint64_t dropped;
    OK(fh_world_poll_events(world, events, COUNT(events), sizeof *events, &count, NULL));
    CHECK(count == 3);
    // Each of the five began a contact and landed.
    OK(fh_world_poll_events(world, NULL, 0, 0, &count, &dropped));
    CHECK(dropped == 2 * 5 - 3);
    OK(fh_world_poll_events(world, NULL, 0, 0, &count, &dropped));
    CHECK(dropped == 0);
}
