// A deliberately poor controller, to show that the judge notices: move, then push out of the deepest
// triangle once. No sweep, no steps, no slope limit, no snapping. Also the smallest example of an adapter.
// NAIVE_FAULT=frozen, hung (frozen in the air), ghost (ignores walls), leap or nan breaks it further.
#include "../adapter_actors.h"

#include <cstdlib>
#include <optional>

#include "../src/oracle.h"

struct Walker {
    Vec feet, velocity{};
    bool grounded = false;
    Capsule capsule{RADIUS, HEIGHT};
    float facing[2] = {0, 1};
};

struct BenchWorld {
    double gravity;
    Scene scene{};
    std::optional<Oracle> level{};
    std::vector<Walker> walkers{};
};

static Vec vec(const float *p) { return {p[0], p[1], p[2]}; }

const char *bench_name() { return "naive"; }
BenchWorld *bench_create(float gravity) { return new BenchWorld{gravity}; }
void bench_destroy(BenchWorld *world) { delete world; }

void bench_add_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count) {
    uint32_t first = world->scene.xyz.size() / 3;
    world->scene.xyz.insert(world->scene.xyz.end(), xyz, xyz + 3 * vertex_count);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) world->scene.indices.push_back(first + indices[i]);
}

void bench_add_box(BenchWorld *world, const float centre[3], const float half[3], const float q[4]) {
    world->scene.add_box(vec(centre), vec(half), {vec(q), q[3]});
}

void bench_finish(BenchWorld *world) { world->level.emplace(world->scene); }

int bench_add_characters(BenchWorld *world, const BenchCharacter *character, const float *feet, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) world->walkers.push_back({vec(feet + 3 * i)});
    return !character->collide_with_others;
}

void bench_teleport(BenchWorld *world, uint32_t index, const float feet[3]) { world->walkers[index] = {vec(feet)}; }

void bench_set_velocities(BenchWorld *world, const float *xz) {
    for (Walker &w : world->walkers) w.velocity.x = *xz++, w.velocity.z = *xz++;
}

static void advance(const BenchWorld &world, Walker &w, float dt) {
    static const std::string fault = std::getenv("NAIVE_FAULT") ? std::getenv("NAIVE_FAULT") : "";
    if (fault == "nan") w.feet.x = NAN;
    if (fault == "frozen" || fault == "hung") {
        w.grounded = fault == "frozen";
        return;
    }
    if (fault == "leap" && w.grounded) w.feet.y += 2, w.velocity.x += 50;
    w.velocity.y = (w.grounded ? 0 : w.velocity.y) - world.gravity * dt;
    w.feet = w.feet + w.velocity * dt;
    Vec push;
    auto keep_the_deepest = [&, radius = w.capsule.radius](const Triangle &t, Vec away) {
        if (fault == "ghost" && t.normal.y < 0.5) return;
        if (length(away) > 0 && radius - length(away) > length(push)) push = away * (radius / length(away) - 1);
    };
    world.level->near_capsule(w.feet, 0, keep_the_deepest, w.capsule);
    w.feet = w.feet + push;
    w.grounded = push.y > 0;
}

void bench_tick(BenchWorld *world, float dt, uint32_t) {
    for (Walker &w : world->walkers) advance(*world, w, dt);
}

void bench_read(BenchWorld *world, float *feet, uint8_t *grounded) {
    for (const Walker &w : world->walkers) {
        *feet++ = w.feet.x, *feet++ = w.feet.y, *feet++ = w.feet.z;
        *grounded++ = w.grounded;
    }
}

// Only as a further fault: it keeps its capsule, whatever the shape, and never turns.
int bench_use_shape(BenchWorld *, const BenchPart *, uint32_t, float) { return std::getenv("NAIVE_FAULT") != nullptr; }
void bench_set_facing(BenchWorld *world, uint32_t index, const float xz[2]) { std::copy_n(xz, 2, world->walkers[index].facing); }
void bench_read_facing(BenchWorld *world, uint32_t index, float xz[2]) { std::copy_n(world->walkers[index].facing, 2, xz); }

// It claims the velocity that it wished for, and neither jumps nor crouches.
uint32_t bench_actor_features() { return BENCH_REPORTS_VELOCITY; }

void bench_put_actor(BenchWorld *world, uint32_t index, const BenchActor *a) {
    if (index == world->walkers.size()) world->walkers.emplace_back();
    world->walkers[index] = {{a->feet[0], a->feet[1], a->feet[2]}, {}, false, {a->radius, a->height}};
}

void bench_order_actor(BenchWorld *world, uint32_t index, const BenchOrder *order, float dt) {
    Walker &w = world->walkers[index];
    w.velocity.x = order->wish_x, w.velocity.z = order->wish_z;
    advance(*world, w, dt);
}

void bench_read_actor(BenchWorld *world, uint32_t index, BenchActorState *state) {
    const Walker &w = world->walkers[index];
    *state = {{w.feet.x, w.feet.y, w.feet.z},
              {float(w.velocity.x), float(w.velocity.y), float(w.velocity.z)},
              float(w.capsule.height), 0, 0.1f, w.grounded, false, false, false};
}
