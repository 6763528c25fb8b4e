// A level in Foothold, through the C API and with its default settings.
#pragma once
#include <foothold.h>

#include <stdexcept>

#include "../src/scene.h"

constexpr double DT = 1.0 / 60;
// Layers. Characters pass through one another unless their mask has PEOPLE.
constexpr uint64_t SCENERY = 1, PEOPLE = 2, GHOSTS = 4;

inline void ok(FhStatus status) {
    if (status != FH_OK) throw std::runtime_error(fh_last_error());
}
inline FhPosition position_of(Vec p) { return {p.x, p.y, p.z}; }
inline FhVec3 vector_of(Vec v) { return {float(v.x), float(v.y), float(v.z)}; }
inline Vec vec(FhPosition p) { return {p.x, p.y, p.z}; }

class World {
public:
    FhWorld handle{};

    explicit World(const Scene &scene) {
        FhWorldDesc world;
        ok(fh_world_desc_init(&world, sizeof world));
        ok(fh_world_create(&world, &handle));
        for (const Box &box : scene.boxes) add(box);
        if (scene.indices.empty()) return;
        FhColliderDesc desc = scenery();
        FhCollider mesh;
        ok(fh_collider_create_mesh(handle, &desc, reinterpret_cast<const FhVec3 *>(scene.xyz.data()), scene.xyz.size() / 3,
                                   scene.indices.data(), scene.indices.size(), &mesh));
    }
    World(const World &) = delete;
    ~World() { fh_world_destroy(handle); }

    FhCollider add(const Box &box) {
        FhColliderDesc desc = scenery();
        desc.position = position_of(box.middle());
        desc.rotation = {box.rotation[0], box.rotation[1], box.rotation[2], box.rotation[3]};
        FhVec3 half{box.half[0], box.half[1], box.half[2]};
        FhCollider collider;
        ok(fh_collider_create_box(handle, &desc, &half, &collider));
        return collider;
    }

    FhCharacter spawn(Vec feet, uint64_t mask, uint32_t flags = 0, uint64_t layers = PEOPLE) {
        FhCharacterDesc desc;
        ok(fh_character_desc_init(&desc, sizeof desc));
        desc.position = position_of(feet), desc.layers = layers, desc.mask = mask, desc.flags |= flags;
        FhCharacter character;
        ok(fh_character_create(handle, &desc, &character));
        return character;
    }

    FhNavmesh bake(bool with_links = true) {
        FhNavmeshDesc desc;
        ok(fh_navmesh_desc_init(&desc, sizeof desc));
        if (!with_links) desc.link_length = 0;
        FhNavmesh navmesh;
        ok(fh_navmesh_create(handle, &desc, &navmesh));
        while (update(navmesh, 1000).progress < 1) continue;
        return navmesh;
    }

    FhNavmeshStatus update(FhNavmesh navmesh, uint32_t budget) {
        FhNavmeshStatus status;
        ok(fh_navmesh_update(handle, navmesh, budget, &status, sizeof status));
        return status;
    }

    // It seeks `whom`, or with null `where`.
    void send(FhCharacter agent, FhCharacter whom, Vec where = {}) {
        FhGoal goal{};
        goal.kind = FH_GOAL_SEEK, goal.character = whom, goal.position = position_of(where);
        ok(fh_character_set_goal(handle, agent, &goal, sizeof goal));
    }

    // For one with FH_CHARACTER_INSTANT_VELOCITY: heads for a place, and stops on it.
    void head_for(FhCharacter walker, Vec place, double speed) {
        Vec way = flat(place - feet(walker));
        FhInput input{vector_of(way * std::min(1 / DT, speed / std::max(length(way), 1e-9))), 0};
        ok(fh_character_set_input(handle, walker, &input, sizeof input));
    }

    void tick() { ok(fh_world_tick(handle, float(DT))); }

    FhCharacterState state(FhCharacter character) const {
        FhCharacterState read;
        ok(fh_character_get_state(handle, character, &read, sizeof read));
        return read;
    }
    Vec feet(FhCharacter character) const { return vec(state(character).position); }

    FhSteeringState steering(FhCharacter character) const {
        FhSteeringState read;
        ok(fh_character_get_steering_state(handle, character, &read, sizeof read));
        return read;
    }

private:
    static FhColliderDesc scenery() {
        FhColliderDesc desc;
        ok(fh_collider_desc_init(&desc, sizeof desc));
        desc.layers = SCENERY;
        return desc;
    }
};
