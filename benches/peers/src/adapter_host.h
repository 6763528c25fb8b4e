// Loads an adapter and wraps one of its worlds.
#pragma once
#include <dlfcn.h>

#include <stdexcept>

#include "../adapter_moves.h"
#include "oracle.h"

struct Adapter {
    void *library;

    explicit Adapter(const std::string &path) : library(open(path)) {}

#define IMPORT(function) decltype(&bench_##function) function = reinterpret_cast<decltype(&bench_##function)>(find("bench_" #function))
    IMPORT(name);
    IMPORT(create);
    IMPORT(destroy);
    IMPORT(add_mesh);
    IMPORT(add_box);
    IMPORT(finish);
    IMPORT(add_characters);
    IMPORT(teleport);
    IMPORT(set_velocities);
    IMPORT(tick);
    IMPORT(read);
#undef IMPORT
// Null where the adapter leaves it out.
#define OPTIONAL(function) \
    decltype(&bench_##function) function = reinterpret_cast<decltype(&bench_##function)>(dlsym(library, "bench_" #function))
    OPTIONAL(move_each);
    OPTIONAL(use_feelers);
    OPTIONAL(read_wishes);
    OPTIONAL(add_prop);
    OPTIONAL(remove_prop);
    OPTIONAL(move_props);
    OPTIONAL(actor_features);
    OPTIONAL(put_actor);
    OPTIONAL(order_actor);
    OPTIONAL(read_actor);
    OPTIONAL(pose_prop);
    OPTIONAL(add_two_sided_mesh);
    OPTIONAL(use_shape);
    OPTIONAL(set_facing);
    OPTIONAL(read_facing);
    OPTIONAL(add_ladder);
    OPTIONAL(add_pool);
    OPTIONAL(order_moves);
    OPTIONAL(read_moves);
#undef OPTIONAL

private:
    static void *open(const std::string &path) {
        if (void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
        throw std::runtime_error(dlerror());
    }
    void *find(const char *symbol) const {
        if (void *address = dlsym(library, symbol)) return address;
        throw std::runtime_error(dlerror());
    }
};

class World {
public:
    World(const Adapter &adapter, const Scene &scene) : api(adapter), handle(api.create(GRAVITY)) {
        auto add_mesh = scene.has_sheets && api.add_two_sided_mesh ? api.add_two_sided_mesh : api.add_mesh;
        if (!scene.indices.empty())
            add_mesh(handle, scene.xyz.data(), scene.xyz.size() / 3, scene.indices.data(), scene.indices.size() / 3);
        for (const Box &box : scene.boxes) (box.is_ladder ? api.add_ladder : api.add_box)(handle, box.centre, box.half, box.rotation);
        for (const Box &pool : scene.pools) api.add_pool(handle, pool.centre, pool.half, pool.rotation);
        api.finish(handle);
    }
    World(const World &) = delete;
    ~World() { api.destroy(handle); }

    // Before any character or actor is added. Null is the upright capsule.
    void use_shape(const Shape *shape, double turn_speed) {
        if (shape && !(api.use_shape && api.use_shape(handle, shape->parts.data(), shape->parts.size(), turn_speed)))
            throw std::runtime_error(std::string(api.name()) + " does not support --shape " + shape->name);
    }
    void set_facing(uint32_t i, Vec way) {
        float xz[] = {float(way.x), float(way.z)};
        api.set_facing(handle, i, xz);
    }
    Vec facing(uint32_t i) const {
        float xz[2];
        api.read_facing(handle, i, xz);
        return Vec{xz[0], 0, xz[1]} * (1 / std::hypot<double>(xz[0], xz[1]));
    }

    bool add_characters(const std::vector<Vec> &places, bool collide) {
        for (Vec p : places) xyz.insert(xyz.end(), {float(p.x), float(p.y), float(p.z)});
        velocities.resize(2 * places.size());
        flags.resize(places.size());
        BenchCharacter character{RADIUS, HEIGHT, STEP_HEIGHT, MAX_SLOPE_DEGREES, collide};
        return api.add_characters(handle, &character, xyz.data(), places.size());
    }
    void teleport(uint32_t i, Vec p) {
        xyz[3 * i] = p.x, xyz[3 * i + 1] = p.y, xyz[3 * i + 2] = p.z;
        api.teleport(handle, i, &xyz[3 * i]);
    }
    void want(uint32_t i, Vec velocity) { velocities[2 * i] = velocity.x, velocities[2 * i + 1] = velocity.z; }

    // One whole frame: input, movement, read-back.
    void tick(double dt, uint32_t threads = 1) {
        api.set_velocities(handle, velocities.data());
        api.tick(handle, dt, threads);
        api.read(handle, xyz.data(), flags.data());
    }
    // The same without the movement.
    void exchange() {
        api.set_velocities(handle, velocities.data());
        api.read(handle, xyz.data(), flags.data());
    }
    void use_feelers() { api.use_feelers(handle); }
    void want_as_steered(const World &other) { api.read_wishes(other.handle, velocities.data()); }
    void move_each(double dt) { api.move_each(handle, dt, velocities.data(), xyz.data(), flags.data()); }

    uint64_t add_prop(Vec c, Vec h) {
        float centre[] = {float(c.x), float(c.y), float(c.z)}, half[] = {float(h.x), float(h.y), float(h.z)};
        return api.add_prop(handle, centre, half);
    }
    void remove_prop(uint64_t prop) { api.remove_prop(handle, prop); }
    void move_props(const std::vector<uint64_t> &props, const std::vector<float> &centres, double dt) {
        api.move_props(handle, props.data(), centres.data(), props.size(), dt);
    }
    void pose_prop(uint64_t prop, const Box &box, float dt) { api.pose_prop(handle, prop, box.centre, box.rotation, dt); }

    void put_actor(uint32_t i, const BenchActor &actor) { api.put_actor(handle, i, &actor); }
    void order_actor(uint32_t i, const BenchOrder &order, float dt) { api.order_actor(handle, i, &order, dt); }
    void order_moves(uint32_t i, const BenchMovesOrder &order) { api.order_moves(handle, i, &order); }
    BenchMovesState moves_state(uint32_t i) const {
        BenchMovesState state{};
        api.read_moves(handle, i, &state);
        return state;
    }
    void tick_actors(float dt) { api.tick(handle, dt, 1); }
    BenchActorState actor_state(uint32_t i) const {
        BenchActorState state{};
        api.read_actor(handle, i, &state);
        return state;
    }

    Vec feet(uint32_t i) const { return {xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]}; }
    bool grounded(uint32_t i) const { return flags[i]; }

private:
    const Adapter &api;
    BenchWorld *handle;
    std::vector<float> xyz, velocities;
    std::vector<uint8_t> flags;
};
