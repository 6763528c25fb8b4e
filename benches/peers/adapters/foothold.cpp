// Foothold through its C API, with default settings but for the size and limits of the character.
#include "../adapter_moves.h"
#include "../adapter_shapes.h"
#include "common.h"

#include <foothold.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

constexpr uint32_t LEVEL_LAYER = 1, CHARACTER_LAYER = 2;

struct Actor {
    FhCharacter id{};
    FhCharacterDesc desc{}; // its height is the present one
    bool ticked = false, has_moves = false, sprints = false;
};

struct BenchWorld {
    FhWorld world{};
    float gravity = 0;
    uint32_t threads = 1;
    std::vector<FhCharacter> characters;
    std::vector<FhInput> inputs;
    std::vector<FhCharacterState> states;
    std::vector<FhCollider> movers;
    std::vector<FhPose> poses;
    std::vector<Actor> actors;
    std::optional<FhCompound> shape;
    float turn_speed = 0;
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
    if (w->shape) check(fh_compound_destroy(*w->shape));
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

int bench_use_shape(BenchWorld *w, const BenchPart *from, uint32_t count, float turn_speed) {
    std::vector<FhPart> parts(count);
    for (FhPart &part : parts) {
        const auto &[kind, centre, half] = *from++;
        part.kind = kind == BENCH_PART_BOX ? FH_PART_BOX : kind == BENCH_PART_CYLINDER ? FH_PART_CYLINDER : FH_PART_CAPSULE;
        part.position = {centre[0], centre[1], centre[2]};
        bool lies = kind == BENCH_PART_CAPSULE && half[2] > half[1];
        if (lies) part.rotation = {0.70710678f, 0, 0, 0.70710678f};
        if (kind == BENCH_PART_BOX) part.half_extents = {half[0], half[1], half[2]};
        else part.radius = half[0], part.height = 2 * half[lies ? 2 : 1];
    }
    check(fh_compound_create(parts.data(), count, sizeof(FhPart), nullptr, 0, &w->shape.emplace()));
    w->turn_speed = turn_speed;
    return 1;
}

static FhCharacter create_character(BenchWorld *w, FhCharacterDesc desc) {
    FhCharacter character;
    if (w->shape) desc.turn_speed_degrees = w->turn_speed;
    check(fh_character_create(w->world, &desc, &character));
    if (w->shape) check(fh_character_set_shape(w->world, character, *w->shape, FH_SHAPE_FORCED));
    return character;
}

static FhCharacter character_at(BenchWorld *w, uint32_t index) { return w->actors.empty() ? w->characters[index] : w->actors[index].id; }

void bench_set_facing(BenchWorld *w, uint32_t index, const float xz[2]) {
    FhVec3 facing{xz[0], 0, xz[1]};
    check(fh_character_set_facing(w->world, character_at(w, index), &facing));
}

void bench_read_facing(BenchWorld *w, uint32_t index, float xz[2]) {
    FhCharacterState state;
    check(fh_character_get_state(w->world, character_at(w, index), &state, sizeof state));
    xz[0] = state.facing.x, xz[1] = state.facing.z;
}

static uint32_t passes() { return setting("FOOTHOLD_PASSES", 0) ? FH_CHARACTER_MOVE_IN_PASSES : 0; }

int bench_add_characters(BenchWorld *w, const BenchCharacter *c, const float *feet, uint32_t count) {
    FhCharacterDesc desc;
    check(fh_character_desc_init(&desc, sizeof desc));
    desc.flags |= FH_CHARACTER_INSTANT_VELOCITY | passes();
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
        w->characters[i] = create_character(w, desc);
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

void bench_use_feelers(BenchWorld *w) {
    FhSteeringDesc desc;
    check(fh_steering_desc_init(&desc, sizeof desc));
    desc.feeler_mode = FH_FEELERS_RAYS;
    for (FhCharacter character : w->characters) check(fh_character_set_steering(w->world, character, &desc));
}

void bench_read_wishes(BenchWorld *w, float *xz) {
    for (FhCharacter character : w->characters) {
        FhSteeringState state;
        check(fh_character_get_steering_state(w->world, character, &state, sizeof state));
        *xz++ = state.wish.x, *xz++ = state.wish.z;
    }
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

void bench_pose_prop(BenchWorld *w, uint64_t prop, const float centre[3], const float turn[4], float dt) {
    FhPose pose{};
    pose.position = {centre[0], centre[1], centre[2]};
    pose.rotation = {turn[0], turn[1], turn[2], turn[3]};
    check(fh_collider_set_pose(w->world, {prop}, &pose, sizeof pose, dt));
}

static const std::pair<uint32_t, uint32_t> FLAGS[] = {{BENCH_SHOVES, FH_CHARACTER_SHOVE},
                                                      {BENCH_FLAT_FEET, FH_CHARACTER_FLAT_FEET},
                                                      {BENCH_LEDGE_GUARD, FH_CHARACTER_LEDGE_GUARD},
                                                      {BENCH_INSTANT_VELOCITY, FH_CHARACTER_INSTANT_VELOCITY},
                                                      {BENCH_FORCE_DRIVEN, FH_CHARACTER_FORCE_DRIVEN}};

uint32_t bench_actor_features() {
    uint32_t features = BENCH_TICKED | BENCH_COLLIDES | BENCH_PLATFORMS | BENCH_REPORTS_VELOCITY | BENCH_REPORTS_STUCK | BENCH_MOVES;
    for (auto [feature, flag] : FLAGS) features |= feature;
    return features;
}

void bench_put_actor(BenchWorld *w, uint32_t index, const BenchActor *a) {
    if (index == w->actors.size()) w->actors.emplace_back();
    else check(fh_character_destroy(w->world, w->actors[index].id));
    Actor &actor = w->actors[index];
    FhCharacterDesc &desc = actor.desc;
    check(fh_character_desc_init(&desc, sizeof desc));
    desc.flags |= passes();
    for (auto [feature, flag] : FLAGS) desc.flags |= a->features & feature ? flag : 0;
    desc.position = {a->feet[0], a->feet[1], a->feet[2]};
    desc.radius = a->radius;
    desc.height = a->height;
    desc.step_height = a->step_height;
    desc.max_slope_degrees = a->max_slope_degrees;
    desc.snap_distance = a->snap_distance;
    desc.layers = CHARACTER_LAYER;
    desc.mask = a->features & BENCH_COLLIDES ? LEVEL_LAYER | CHARACTER_LAYER : LEVEL_LAYER;
    actor.ticked = a->features & BENCH_TICKED;
    actor.id = create_character(w, desc);
    actor.has_moves = a->features & BENCH_MOVES;
    if (!actor.has_moves) return;

    FhMovesDesc moves;
    check(fh_moves_desc_init(&moves, sizeof moves));
    moves.flags = FH_MOVES_MANTLE | FH_MOVES_VAULT | FH_MOVES_WALL_SLIDE | FH_MOVES_WALL_JUMP | FH_MOVES_WALL_RUN;
    moves.flags |= (index & 1 ? FH_MOVES_AUTO_MANTLE : 0) | (index & 2 ? FH_MOVES_HANG : 0);
    moves.air_control = index % 5 ? FH_AIR_CONTROL_STEER : FH_AIR_CONTROL_QUAKE;
    moves.air_jumps = 1, moves.crouch_height = 0.55f * a->height;
    check(fh_character_set_moves(w->world, actor.id, &moves));
}

static FhCharacterState state_of(BenchWorld *w, const Actor &actor) {
    FhCharacterState state;
    check(fh_character_get_state(w->world, actor.id, &state, sizeof state));
    return state;
}

static FhMovesState moves_of(BenchWorld *w, const Actor &actor) {
    FhMovesState state;
    check(fh_character_get_moves_state(w->world, actor.id, &state, sizeof state));
    return state;
}

void bench_order_actor(BenchWorld *w, uint32_t index, const BenchOrder *order, float dt) {
    Actor &actor = w->actors[index];
    FhCharacterState state = state_of(w, actor);
    bool grounded = state.flags & FH_STATE_GROUNDED;
    uint32_t fits = 0;
    bool changes_height = order->height != actor.desc.height;
    if (changes_height && !actor.has_moves) check(fh_character_resize(w->world, actor.id, actor.desc.radius, order->height, &fits));
    if (fits) actor.desc.height = order->height;

    if (actor.ticked) {
        FhInput input{};
        input.velocity = {order->wish_x, 0, order->wish_z};
        input.flags = order->jump ? FH_INPUT_JUMP : 0;
        if (actor.has_moves) input.flags |= (changes_height ? FH_INPUT_CROUCH : 0) | (actor.sprints ? FH_INPUT_SPRINT : 0);
        check(fh_character_set_input(w->world, actor.id, &input, sizeof input));
        FhVec3 velocity{order->wish_x, grounded ? 0 : state.velocity.y, order->wish_z};
        if (order->dash) check(fh_character_set_velocity(w->world, actor.id, &velocity));
        return;
    }
    // The usual host: its own gravity, on the velocity that the last move left.
    float rise = !grounded ? state.velocity.y : order->jump ? BENCH_JUMP_SPEED : 0;
    rise = std::max<float>(rise - w->gravity * dt, -BENCH_TERMINAL_SPEED);
    FhVec3 displacement{order->wish_x * dt, rise * dt, order->wish_z * dt};
    check(fh_character_move(w->world, actor.id, &displacement, dt, nullptr, 0));
}

void bench_read_actor(BenchWorld *w, uint32_t index, BenchActorState *out) {
    const Actor &actor = w->actors[index];
    FhCharacterState s = state_of(w, actor);
    FhVec3 frame = s.mode >= FH_MODE_LADDER ? s.frame_velocity : s.platform_velocity;
    auto has = [&](uint32_t flag) { return (s.flags & flag) != 0; };
    *out = {{s.position.x, s.position.y, s.position.z},
            {s.velocity.x, s.velocity.y, s.velocity.z},
            actor.has_moves ? moves_of(w, actor).height : actor.desc.height,
            actor.desc.skin,
            actor.desc.step_check_distance,
            has(FH_STATE_GROUNDED),
            has(FH_STATE_STUCK),
            has(FH_STATE_CRUSHED),
            frame.x != 0 || frame.y != 0 || frame.z != 0};
}

static void add_flagged_box(BenchWorld *w, const float centre[3], const float half[3], const float turn[4], uint32_t flags) {
    FhCollider box = create_box(w, centre, half, turn);
    FhColliderDesc desc;
    check(fh_collider_get_desc(w->world, box, &desc, sizeof desc));
    desc.flags |= flags;
    check(fh_collider_set_desc(w->world, box, &desc));
}

void bench_add_ladder(BenchWorld *w, const float centre[3], const float half[3], const float turn[4]) {
    add_flagged_box(w, centre, half, turn, FH_COLLIDER_LADDER);
}

void bench_add_pool(BenchWorld *w, const float centre[3], const float half[3], const float turn[4]) {
    add_flagged_box(w, centre, half, turn, FH_COLLIDER_WATER);
}

void bench_order_moves(BenchWorld *w, uint32_t index, const BenchMovesOrder *order) {
    static const uint32_t KINDS[] = {0, FH_MOTION_DASH, FH_MOTION_LAUNCH, FH_MOTION_KNOCKBACK, FH_MOTION_MOVE_TO, FH_MOTION_ROOT};
    Actor &actor = w->actors[index];
    actor.sprints = order->sprint;
    if (order->motion == BENCH_NO_MOTION) return;
    FhMotionDesc motion;
    check(fh_motion_desc_init(&motion, sizeof motion));
    motion.kind = KINDS[order->motion], motion.tag = 1, motion.duration = order->seconds;
    float scale = order->motion == BENCH_LAUNCH || order->motion == BENCH_KNOCKBACK ? 1 : order->seconds;
    motion.vector = {order->velocity[0] * scale, order->velocity[1] * scale, order->velocity[2] * scale};
    FhPosition at = state_of(w, actor).position;
    motion.position = {at.x + motion.vector.x, at.y + motion.vector.y, at.z + motion.vector.z};
    check(fh_character_add_motion(w->world, actor.id, &motion));
}

void bench_read_moves(BenchWorld *w, uint32_t index, BenchMovesState *out) {
    uint32_t mode = state_of(w, w->actors[index]).mode;
    out->mode = mode < FH_MODE_LADDER ? BENCH_WALKS : BENCH_CLIMBS + int(mode - FH_MODE_LADDER);
    out->layered = moves_of(w, w->actors[index]).motions > 0;
}
