// PhysX's PxCapsuleController, the controller behind Unity's CharacterController.
#include <PxPhysicsAPI.h>

#include <cmath>
#include <iterator>
#include <utility>

#include "../adapter_actors.h"
#include "common.h"
#include "physx_scene.h"

using namespace physx;

namespace {

struct Walker {
    PxController *controller;
    float snap_slope, snap_distance;
    float least_move = 1e-4f;
    PxVec3 velocity{0};
    bool grounded = false;
};

// PhysX refuses a capsule that is only a sphere.
float cylinder(float radius, float height) { return PxMax(height - 2 * radius, 1e-5f); }

// It is as high as `desc` says at present.
struct Actor : Walker {
    BenchActor desc;

    PxVec3 feet() const { return toVec3(controller->getPosition()) - PxVec3(0, desc.height / 2, 0); }
    PxCapsuleGeometry shape(float height) const { return PxCapsuleGeometry(desc.radius, cylinder(desc.radius, height) / 2); }
    PxTransform pose(float height) const { return PxTransform(feet() + PxVec3(0, height / 2, 0), PxQuat(PxHalfPi, PxVec3(0, 0, 1))); }
};

PxVec3 vec(const float *p) { return PxVec3(p[0], p[1], p[2]); }

} // namespace

struct BenchWorld : StaticScene {
    // One manager tests every pair of its controllers, so characters that ignore one another get one each.
    std::vector<PxControllerManager *> managers;
    std::vector<Walker> walkers;
    std::vector<Actor> actors;
    float gravity, half_height = 0;
    bool crowd = false;

    PxExtendedVec3 centre(const float *feet) const { return PxExtendedVec3(feet[0], feet[1] + half_height, feet[2]); }

    // Where there is no crowd, `index` chooses the manager.
    bool create(Walker &walker, size_t index, const BenchCharacter &character, PxExtendedVec3 at, float snap_distance) {
        float slope = character.max_slope_degrees * PxPi / 180;
        PxCapsuleControllerDesc desc;
        desc.position = at;
        desc.radius = character.radius;
        desc.height = cylinder(character.radius, character.height);
        desc.stepOffset = PxMin(character.step_height, desc.height + 2 * desc.radius);
        desc.slopeLimit = std::cos(slope);
        desc.contactOffset = setting("PHYSX_SKIN", 0.1f * character.radius); // Unity's advice
        desc.climbingMode = setting("PHYSX_EASY_CLIMB", 0) ? PxCapsuleClimbingMode::eEASY : PxCapsuleClimbingMode::eCONSTRAINED;
        if (setting("PHYSX_FORCE_SLIDING", 0)) desc.nonWalkableMode = PxControllerNonWalkableMode::ePREVENT_CLIMBING_AND_FORCE_SLIDING;
        desc.volumeGrowth = setting("PHYSX_CACHE_GROWTH", desc.volumeGrowth);
        desc.material = material;

        crowd = character.collide_with_others;
        if (crowd) index = 0;
        if (index == managers.size()) managers.push_back(PxCreateControllerManager(*scene));
        walker = {managers[index]->createController(desc), setting("PHYSX_SLOPE_PUSH", 1) * std::tan(slope),
                  setting("PHYSX_SNAP", snap_distance)};
        if (!walker.controller) return false;
        // The controller's kinematic twin is only there for rigid bodies and ray casts; keep it out of the queries.
        PxShape *twin;
        walker.controller->getActor()->getShapes(&twin, 1);
        twin->setFlag(PxShapeFlag::eSCENE_QUERY_SHAPE, false);
        return true;
    }

    bool has_room(const Actor &actor, float height) const {
        PxCapsuleGeometry shape = actor.shape(height);
        PxTransform pose = actor.pose(height);
        for (const Actor &other : actors)
            if (crowd && &other != &actor &&
                PxGeometryQuery::overlap(shape, pose, other.shape(other.desc.height), other.pose(other.desc.height)))
                return false;
        PxOverlapBuffer hit;
        return !scene->overlap(shape, pose, hit, PxQueryFilterData(PxQueryFlag::eSTATIC | PxQueryFlag::eANY_HIT));
    }

    static bool move(Walker &walker, PxVec3 step, float dt) {
        PxControllerFilters filters;
        filters.mFilterFlags = PxQueryFlag::eSTATIC;
        PxControllerCollisionFlags hit = walker.controller->move(step, walker.least_move, dt, filters);
        if (hit.isSet(PxControllerCollisionFlag::eCOLLISION_UP)) walker.velocity.y = PxMin(walker.velocity.y, 0.f);
        return hit.isSet(PxControllerCollisionFlag::eCOLLISION_DOWN);
    }

    // PhysX has no ground snapping, so this does what games do. It pushes a grounded character down far
    // enough to follow a walkable slope, and if the ground is lost anyway, tries a second move straight down.
    void advance(Walker &walker, float dt) {
        PxVec3 &v = walker.velocity;
        v.y = PxMax((walker.grounded ? 0 : v.y) - gravity * dt, -float(BENCH_TERMINAL_SPEED));
        PxVec3 step = v * dt;
        if (walker.grounded) step.y -= walker.snap_slope * std::sqrt(step.x * step.x + step.z * step.z);
        bool was_grounded = std::exchange(walker.grounded, move(walker, step, dt));
        if (was_grounded && !walker.grounded && walker.snap_distance > 0) {
            PxExtendedVec3 in_the_air = walker.controller->getPosition();
            walker.grounded = move(walker, PxVec3(0, -walker.snap_distance, 0), dt);
            if (!walker.grounded) walker.controller->setPosition(in_the_air);
        }
    }
};

const char *bench_name() {
    return "physx " PX_STRINGIZE(PX_PHYSICS_VERSION_MAJOR) "." PX_STRINGIZE(PX_PHYSICS_VERSION_MINOR) "." PX_STRINGIZE(
        PX_PHYSICS_VERSION_BUGFIX);
}

BenchWorld *bench_create(float gravity) {
    auto *world = new BenchWorld;
    world->gravity = gravity;
    return world;
}

void bench_destroy(BenchWorld *world) {
    for (auto *manager : world->managers) manager->release();
    delete world;
}

void bench_add_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                    uint32_t triangle_count) {
    world->add_mesh(xyz, vertex_count, indices, triangle_count);
}

// The controller is not stopped by the back of a triangle, so each is given with both windings.
void bench_add_two_sided_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                              uint32_t triangle_count) {
    std::vector<uint32_t> both(indices, indices + 3 * triangle_count);
    both.insert(both.end(), std::make_reverse_iterator(indices + 3 * triangle_count), std::make_reverse_iterator(indices));
    bench_add_mesh(world, xyz, vertex_count, both.data(), 2 * triangle_count);
}

void bench_add_box(BenchWorld *world, const float centre[3], const float half[3], const float q[4]) {
    world->add_static(PxBoxGeometry(vec(half)), PxTransform(vec(centre), PxQuat(q[0], q[1], q[2], q[3]).getNormalized()));
}

void bench_finish(BenchWorld *world) { world->scene->forceDynamicTreeRebuild(true, true); }

int bench_add_characters(BenchWorld *world, const BenchCharacter *character, const float *feet, uint32_t count) {
    world->half_height = character->height / 2;
    world->walkers.resize(count);
    for (uint32_t i = 0; i < count; i++)
        if (!world->create(world->walkers[i], i, *character, world->centre(feet + 3 * i), 0.5f)) return 0;
    return 1;
}

void bench_teleport(BenchWorld *world, uint32_t index, const float feet[3]) {
    Walker &walker = world->walkers[index];
    walker.controller->setPosition(world->centre(feet));
    walker.velocity = PxVec3(0), walker.grounded = false;
}

void bench_set_velocities(BenchWorld *world, const float *xz) {
    for (Walker &walker : world->walkers) {
        walker.velocity.x = *xz++;
        walker.velocity.z = *xz++;
    }
}

// A move writes to the scene, so there is no threaded version.
void bench_tick(BenchWorld *world, float dt, uint32_t) {
    for (Walker &walker : world->walkers) world->advance(walker, dt);
}

void bench_read(BenchWorld *world, float *feet, uint8_t *grounded) {
    for (const Walker &walker : world->walkers) {
        PxExtendedVec3 centre = walker.controller->getPosition();
        *feet++ = float(centre.x);
        *feet++ = float(centre.y - world->half_height);
        *feet++ = float(centre.z);
        *grounded++ = walker.grounded;
    }
}

uint32_t bench_actor_features() { return BENCH_COLLIDES; }

void bench_put_actor(BenchWorld *world, uint32_t index, const BenchActor *a) {
    if (index == world->actors.size()) world->actors.emplace_back();
    else world->actors[index].controller->release();
    Actor &actor = world->actors[index];
    BenchCharacter character{a->radius, a->height, a->step_height, a->max_slope_degrees, a->features & BENCH_COLLIDES};
    if (!world->create(actor, index, character, {a->feet[0], a->feet[1] + a->height / 2, a->feet[2]}, a->snap_distance)) std::abort();
    actor.desc = *a;
    actor.least_move = 1e-6f; // below what gravity moves it in the shortest tick
}

void bench_order_actor(BenchWorld *world, uint32_t index, const BenchOrder *order, float dt) {
    Actor &actor = world->actors[index];
    float &height = actor.desc.height;
    if (order->height < height || (order->height > height && world->has_room(actor, order->height)))
        actor.controller->resize(cylinder(actor.desc.radius, height = order->height));
    actor.velocity.x = order->wish_x, actor.velocity.z = order->wish_z;
    if (order->jump && actor.grounded) actor.velocity.y = BENCH_JUMP_SPEED, actor.grounded = false;
    world->advance(actor, dt);
}

void bench_read_actor(BenchWorld *world, uint32_t index, BenchActorState *state) {
    const Actor &actor = world->actors[index];
    PxExtendedVec3 centre = actor.controller->getPosition();
    *state = {{centre.x, centre.y - actor.desc.height / 2, centre.z},
              {actor.velocity.x, actor.velocity.y, actor.velocity.z},
              actor.desc.height,
              actor.controller->getContactOffset(),
              PEER_LEAST_TREAD,
              actor.grounded};
}
