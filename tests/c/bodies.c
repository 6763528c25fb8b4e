// Rigid bodies.
#include "test.h"

static FhBodyDesc body_of_mass(float mass) {
    FhBodyDesc desc;
    OK(fh_body_desc_init(&desc, sizeof desc));
    desc.mass = mass;
    return desc;
}

static FhBody add_body(FhBodyDesc desc, FhCollider collider) {
    FhBody body;
    OK(fh_body_create(world, &desc, &collider, 1, &body));
    return body;
}

// One metre each way, on y = 0, and from x on.
static FhCollider add_crate(double x) { return add_box((FhPosition){x, 0, -0.5}, (FhPosition){x + 1, 1, 0.5}); }

static FhCharacter add_pusher(double x, double y) {
    FhCharacterDesc desc = character_at(x, y + SKIN, 0);
    desc.flags |= FH_CHARACTER_PUSH_BODIES;
    return add_character(desc);
}

TEST(impulses_for_pushing_and_weight_wait_until_polled) {
    add_floor();
    FhBodyDesc desc = body_of_mass(500);
    desc.user_data = 9;
    FhBody pushed = add_body(desc, add_crate(1)), trodden = add_body(desc, add_crate(5));
    add_pusher(5.5, 1);
    walk(add_pusher(1 - RADIUS - SKIN, 0), 4, 0, DT);

    FhBodyImpulse polled[2];
    size_t count;
    OK(fh_world_poll_body_impulses(world, polled, 1, sizeof *polled, &count));
    CHECK(count == 1 && polled[0].body.id == pushed.id && polled[0].user_data == 9);
    NEAR(polled[0].impulse.x, 300 * DT, 1e-3);
    OK(fh_world_poll_body_impulses(world, polled, 2, sizeof *polled, &count));
    CHECK(count == 1 && polled[0].body.id == trodden.id);
    NEAR(polled[0].impulse.y, -70 * 9.81 * DT, 1e-3);
}

TEST(a_bodys_state_moves_its_colliders) {
    FhCollider first = add_crate(0), second = add_crate(2);
    FhBody body = add_body(body_of_mass(1), first), found;
    OK(fh_body_set_colliders(world, body, (FhCollider[]){first, second}, 2));
    OK(fh_collider_get_body(world, second, &found));
    CHECK(found.id == body.id);

    FhBodyState state = {.position = {0, 1, 0}, .velocity = {0, 3, 0}}, read;
    OK(fh_body_set_state(world, body, &state, sizeof state, DT));
    NEAR(height_at(2.5, 0), 2, CLOSE);
    OK(fh_body_get_state(world, body, &read, sizeof read));
    CHECK(read.position.y == 1 && read.velocity.y == 3 && read.rotation.w == 1);
    OK(fh_collider_destroy(world, first));
    state.position.y = 4;
    OK(fh_bodies_set_states(world, &body, 1, &state, sizeof state, DT));
    OK(fh_bodies_get_states(world, &body, 1, &read, sizeof read));
    CHECK(read.position.y == 4);

    OK(fh_body_destroy(world, body));
    OK(fh_collider_get_body(world, second, &found));
    CHECK(found.id == 0);
    NEAR(height_at(2.5, 0), 5, CLOSE);
}

TEST(bad_bodies_are_refused) {
    FhCollider crate = add_crate(0);
    FhBodyDesc good = body_of_mass(2), desc;
    good.key = 5;
    FhBody body = add_body(good, crate), other;
    INVALID(fh_body_create(world, &good, NULL, 0, &other), "bodies");
    good.key = 0;
    INVALID(fh_body_create(world, &good, &crate, 1, &other), "colliders[0] is in the body with key 5");
    REFUSED(fh_body_create(world, &good, &(FhCollider){body.id}, 1, &other), FH_ERROR_INVALID_HANDLE, "colliders[0]");
    REFUSED(fh_body_destroy(world, (FhBody){crate.id}), FH_ERROR_INVALID_HANDLE, "body");

    OK(fh_body_get_desc(world, body, &desc, sizeof desc));
    CHECK(desc.key == 5 && desc.mass == 2);
    desc.mass = 0;
    INVALID(fh_body_set_desc(world, body, &desc), "mass");
    desc = good, desc.inertia.y = -1;
    INVALID(fh_body_set_desc(world, body, &desc), "inertia");
    desc = good, desc.flags = 1u << 31;
    INVALID(fh_body_set_desc(world, body, &desc), "flags");

    FhBodyState states[2] = {{.position = {1, 0, 0}}, {.velocity = {NAN, 0, 0}}};
    INVALID(fh_bodies_set_states(world, (FhBody[]){body, body}, 2, states, sizeof *states, DT), "states[1].velocity");
}

static FhBodyState state_of_body(FhBody body) {
    FhBodyState state;
    OK(fh_body_get_state(world, body, &state, sizeof state));
    return state;
}

TEST(a_simulated_body_sleeps_until_it_is_struck) {
    add_floor();
    FhBodyDesc desc = body_of_mass(10);
    desc.flags = FH_BODY_SIMULATED;
    FhBody body = add_body(desc, add_crate(0));
    run_for(1);
    CHECK(state_of_body(body).flags == FH_BODY_STATE_ASLEEP);
    OK(fh_body_add_impulse(world, body, &(FhVec3){0, 49.05f, 0}, &(FhPosition){0.5, 0.5, 0}));
    run_for(0.5);
    NEAR(state_of_body(body).position.y, 9.81 / 8, 0.01);
    NEAR(height_at(0.5, 0), 1 + 9.81 / 8, 0.01);
    INVALID(fh_body_add_impulse(world, body, &(FhVec3){NAN, 0, 0}, &(FhPosition){0, 0, 0}), "impulse");
}

TEST(only_convex_bodies_are_simulated_and_only_those_are_struck) {
    FhBodyDesc desc = body_of_mass(1);
    FhBody body = add_body(desc, add_floor());
    INVALID(fh_body_add_impulse(world, body, &(FhVec3){1, 0, 0}, &(FhPosition){0, 0, 0}), "not simulated");
    desc.flags = FH_BODY_SIMULATED;
    INVALID(fh_body_set_desc(world, body, &desc), "convex");
}

TEST(a_force_driven_character_climbs_a_step_only_with_the_lift) {
    add_floor();
    add_box((FhPosition){1, 0, -1}, (FhPosition){9, 0.1, 1});
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags = FH_CHARACTER_FORCE_DRIVEN, desc.step_mode = FH_STEP_OFF;
    FhCharacter character = add_character(desc);
    CHECK(walk(character, 3, 0, 1).position.x < 1);
    desc.step_mode = FH_STEP_LIFT;
    OK(fh_character_set_desc(world, character, &desc));
    NEAR(walk(character, 3, 0, 1).position.y, 0.1 + SKIN, CLOSE);
}

TEST(the_step_lift_tells_how_far_to_raise_the_hosts_body) {
    add_floor();
    add_box((FhPosition){RADIUS, 0, -1}, (FhPosition){9, 0.3, 1});
    FhStepLiftQuery query;
    FhStepLift lift;
    OK(fh_step_lift_query_init(&query, sizeof query));
    query.wished_velocity.x = 2;
    OK(fh_world_step_lift(world, &query, 0.02f, &lift, sizeof lift));
    CHECK(lift.lifting == 1);
    NEAR(lift.lift, 0.08, 1e-6);

    FhDebugRay rays[8];
    size_t count;
    OK(fh_world_get_step_lift_rays(world, &query, 0.02f, rays, COUNT(rays), sizeof *rays, &count));
    CHECK(count == 4 && rays[1].kind == FH_RAY_LIFT_LOW && rays[2].kind == FH_RAY_LIFT_HIGH);
    NEAR(rays[1].to.y, 0.05, CLOSE);
    NEAR(rays[2].to.y, 0.3, CLOSE);
    query.step_lift_speed = NAN;
    INVALID(fh_world_step_lift(world, &query, 0.02f, &lift, sizeof lift), "step_lift_speed");
}
