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
