// Foothold through its C API, with default settings but for the size and limits of the character.
#include "../adapter_extras.h"

#include <foothold.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr uint32_t LEVEL_LAYER = 1, CHARACTER_LAYER = 2;

struct BenchWorld {
    FhWorld world{};
    float gravity = 0;
    uint32_t threads = 1;
    std::vector<FhCharacter> characters;
    std::vector<FhInput> inputs;
    std::vector<FhCharacterState> states;
    std::vector<FhCollider> movers;
    std::vector<FhPose> poses;
};

static void check(FhStatus status) {
    if (status == FH_OK) return;
    std::fprintf(stderr, "foothold: %s\n", fh_last_error());
    std::exit(2);
}

static FhColliderDesc level_collider() {
    FhColliderDesc desc;
    check(fh_collider_desc_init(&desc, sizeof desc));
    desc.layers = LEVEL_LAYER;
    return desc;
}

const char *bench_name() { return "foothold"; }

BenchWorld *bench_create(float gravity) {
    FhWorldDesc desc;
    check(fh_world_desc_init(&desc, sizeof desc));
    desc.gravity = {0, -gravity, 0};
    auto *w = new BenchWorld;
    w->gravity = gravity;
    check(fh_world_create(&desc, &w->world));
    return w;
}

void bench_destroy(BenchWorld *w) {
    check(fh_world_destroy(w->world));
    delete w;
}

void bench_add_mesh(BenchWorld *w, const float *xyz, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count) {
    FhColliderDesc desc = level_collider();
    FhCollider collider;
    check(fh_collider_create_mesh(w->world, &desc, reinterpret_cast<const FhVec3 *>(xyz), vertex_count, indices,
                                  3 * size_t(triangle_count), &collider));
}

static FhCollider create_box(BenchWorld *w, const float centre[3], const float half[3], const float turn[4]) {
    FhColliderDesc desc = level_collider();
    desc.position = {centre[0], centre[1], centre[2]};
    desc.rotation = {turn[0], turn[1], turn[2], turn[3]};
    FhVec3 half_extents{half[0], half[1], half[2]};
    FhCollider collider;
    check(fh_collider_create_box(w->world, &desc, &half_extents, &collider));
    return collider;
}

void bench_add_box(BenchWorld *w, const float centre[3], const float half[3], const float turn[4]) {
    create_box(w, centre, half, turn);
}

// An empty tick, so that whatever is built lazily is not charged to the characters.
void bench_finish(BenchWorld *w) { check(fh_world_tick(w->world, 0)); }

int bench_add_characters(BenchWorld *w, const BenchCharacter *c, const float *feet, uint32_t count) {
    FhCharacterDesc desc;
    check(fh_character_desc_init(&desc, sizeof desc));
    desc.flags |= FH_CHARACTER_INSTANT_VELOCITY;
    desc.radius = c->radius;
    desc.height = c->height;
    desc.step_height = c->step_height;
    desc.max_slope_degrees = c->max_slope_degrees;
    desc.layers = CHARACTER_LAYER;
    desc.mask = c->collide_with_others ? LEVEL_LAYER | CHARACTER_LAYER : LEVEL_LAYER;
    w->characters.resize(count);
    w->inputs.resize(count);
    w->states.resize(count);
    for (uint32_t i = 0; i < count; i++) {
        desc.position = {feet[3 * i], feet[3 * i + 1], feet[3 * i + 2]};
        check(fh_character_create(w->world, &desc, &w->characters[i]));
    }
    return 1;
}

void bench_teleport(BenchWorld *w, uint32_t index, const float feet[3]) {
    FhPosition position{feet[0], feet[1], feet[2]};
    check(fh_character_teleport(w->world, w->characters[index], &position));
    w->states[index] = {};
}

void bench_set_velocities(BenchWorld *w, const float *xz) {
    for (size_t i = 0; i < w->inputs.size(); i++) w->inputs[i].velocity = {xz[2 * i], 0, xz[2 * i + 1]};
    check(fh_characters_set_inputs(w->world, w->characters.data(), w->characters.size(), w->inputs.data(), sizeof(FhInput)));
}

void bench_tick(BenchWorld *w, float dt, uint32_t threads) {
    if (threads != w->threads) check(fh_world_set_threads(w->world, w->threads = threads));
    check(fh_world_tick(w->world, dt));
}

static void copy_out(const std::vector<FhCharacterState> &states, float *feet, uint8_t *grounded) {
    for (const FhCharacterState &state : states) {
        *feet++ = float(state.position.x), *feet++ = float(state.position.y), *feet++ = float(state.position.z);
        *grounded++ = (state.flags & FH_STATE_GROUNDED) != 0;
    }
}

void bench_read(BenchWorld *w, float *feet, uint8_t *grounded) {
    check(fh_characters_get_states(w->world, w->characters.data(), w->characters.size(), w->states.data(),
                                   sizeof(FhCharacterState)));
    copy_out(w->states, feet, grounded);
}

void bench_move_each(BenchWorld *w, float dt, const float *xz, float *feet, uint8_t *grounded) {
    for (size_t i = 0; i < w->states.size(); i++) {
        FhCharacterState &state = w->states[i];
        float rise = (state.flags & FH_STATE_GROUNDED ? 0 : state.velocity.y) - w->gravity * dt;
        FhVec3 displacement{xz[2 * i] * dt, rise * dt, xz[2 * i + 1] * dt};
        check(fh_character_move(w->world, w->characters[i], &displacement, dt, &state, sizeof state));
    }
    copy_out(w->states, feet, grounded);
}

uint64_t bench_add_prop(BenchWorld *w, const float centre[3], const float half[3]) {
    const float unturned[] = {0, 0, 0, 1};
    return create_box(w, centre, half, unturned).id;
}

void bench_remove_prop(BenchWorld *w, uint64_t prop) { check(fh_collider_destroy(w->world, {prop})); }

void bench_move_props(BenchWorld *w, const uint64_t *props, const float *centres, uint32_t count, float dt) {
    w->movers.resize(count);
    w->poses.resize(count);
    for (uint32_t i = 0; i < count; i++) {
        w->movers[i] = {props[i]};
        w->poses[i].position = {centres[3 * i], centres[3 * i + 1], centres[3 * i + 2]};
    }
    check(fh_colliders_set_poses(w->world, w->movers.data(), count, w->poses.data(), sizeof(FhPose), dt));
}
