// PhysX's PxCapsuleController, the controller behind Unity's CharacterController.
#include <PxPhysicsAPI.h>

#include <cmath>
#include <utility>

#include "../adapter.h"
#include "common.h"

using namespace physx;

namespace {

PxPhysics &sdk() {
    static PxDefaultAllocator allocator;
    static PxDefaultErrorCallback errors;
    static PxPhysics *physics =
        PxCreatePhysics(PX_PHYSICS_VERSION, *PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors), PxTolerancesScale());
    return *physics;
}

struct Walker {
    PxController *controller;
    PxVec3 velocity{0};
    bool grounded = false;
};

PxVec3 vec(const float *p) { return PxVec3(p[0], p[1], p[2]); }

} // namespace

struct BenchWorld {
    PxDefaultCpuDispatcher *dispatcher;
    PxScene *scene;
    PxMaterial *material;
    // One manager tests every pair of its controllers, so characters that ignore one another get one each.
    std::vector<PxControllerManager *> managers;
    std::vector<PxRigidActor *> level;
    std::vector<Walker> walkers;
    float gravity, half_height = 0, snap_slope = 0, snap_distance = 0;
    bool crowd = false;

    void add_static(const PxGeometry &geometry, const PxTransform &pose) {
        level.push_back(PxCreateStatic(sdk(), pose, geometry, *material));
        scene->addActor(*level.back());
    }

    PxExtendedVec3 centre(const float *feet) const { return PxExtendedVec3(feet[0], feet[1] + half_height, feet[2]); }

    static bool move(Walker &walker, PxVec3 step, float dt) {
        PxControllerFilters filters;
        filters.mFilterFlags = PxQueryFlag::eSTATIC;
        return walker.controller->move(step, 1e-4f, dt, filters).isSet(PxControllerCollisionFlag::eCOLLISION_DOWN);
    }

    // PhysX has no ground snapping, so this does what games do. It pushes a grounded character down far
    // enough to follow a walkable slope, and if the ground is lost anyway, tries a second move straight down.
    void advance(Walker &walker, float dt) {
        PxVec3 &v = walker.velocity;
        v.y = (walker.grounded ? 0 : v.y) - gravity * dt;
        PxVec3 step = v * dt;
        if (walker.grounded) step.y -= snap_slope * std::sqrt(step.x * step.x + step.z * step.z);
        bool was_grounded = std::exchange(walker.grounded, move(walker, step, dt));
        if (was_grounded && !walker.grounded && snap_distance > 0) {
            PxExtendedVec3 in_the_air = walker.controller->getPosition();
            walker.grounded = move(walker, PxVec3(0, -snap_distance, 0), dt);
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
    PxSceneDesc desc(sdk().getTolerancesScale());
    desc.gravity = PxVec3(0, -gravity, 0);
    desc.cpuDispatcher = world->dispatcher = PxDefaultCpuDispatcherCreate(0);
    desc.filterShader = PxDefaultSimulationFilterShader;
    world->scene = sdk().createScene(desc);
    world->material = sdk().createMaterial(0.5f, 0.5f, 0);
    world->gravity = gravity;
    return world;
}

void bench_destroy(BenchWorld *world) {
    for (auto *manager : world->managers) manager->release();
    for (auto *actor : world->level) actor->release();
    world->scene->release();
    world->material->release();
    world->dispatcher->release();
    delete world;
}

void bench_add_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                    uint32_t triangle_count) {
    PxTriangleMeshDesc desc;
    desc.points.data = xyz;
    desc.points.count = vertex_count;
    desc.points.stride = 3 * sizeof(float);
    desc.triangles.data = indices;
    desc.triangles.count = triangle_count;
    desc.triangles.stride = 3 * sizeof(uint32_t);
    PxCookingParams cooking(sdk().getTolerancesScale());
    cooking.midphaseDesc = PxMeshMidPhase::eBVH34;
    PxTriangleMesh *mesh = PxCreateTriangleMesh(cooking, desc, sdk().getPhysicsInsertionCallback());
    world->add_static(PxTriangleMeshGeometry(mesh), PxTransform(PxIdentity));
    mesh->release();
}

void bench_add_box(BenchWorld *world, const float centre[3], const float half[3], const float q[4]) {
    world->add_static(PxBoxGeometry(vec(half)), PxTransform(vec(centre), PxQuat(q[0], q[1], q[2], q[3]).getNormalized()));
}

void bench_finish(BenchWorld *world) { world->scene->forceDynamicTreeRebuild(true, true); }

int bench_add_characters(BenchWorld *world, const BenchCharacter *character, const float *feet, uint32_t count) {
    float slope = character->max_slope_degrees * PxPi / 180;
    world->crowd = character->collide_with_others;
    world->half_height = character->height / 2;
    world->snap_slope = setting("PHYSX_SLOPE_PUSH", 1) * std::tan(slope);
    world->snap_distance = setting("PHYSX_SNAP", 0.5f);

    PxCapsuleControllerDesc desc;
    desc.radius = character->radius;
    desc.height = character->height - 2 * character->radius;
    desc.stepOffset = character->step_height;
    desc.slopeLimit = std::cos(slope);
    desc.contactOffset = setting("PHYSX_SKIN", 0.1f * character->radius); // Unity's advice
    desc.climbingMode = setting("PHYSX_EASY_CLIMB", 0) ? PxCapsuleClimbingMode::eEASY : PxCapsuleClimbingMode::eCONSTRAINED;
    if (setting("PHYSX_FORCE_SLIDING", 0)) desc.nonWalkableMode = PxControllerNonWalkableMode::ePREVENT_CLIMBING_AND_FORCE_SLIDING;
    desc.volumeGrowth = setting("PHYSX_CACHE_GROWTH", desc.volumeGrowth);
    desc.material = world->material;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || !world->crowd) world->managers.push_back(PxCreateControllerManager(*world->scene));
        desc.position = world->centre(feet + 3 * i);
        PxController *controller = world->managers.back()->createController(desc);
        if (!controller) return 0;
        // The controller's kinematic twin is only there for rigid bodies and ray casts; keep it out of the queries.
        PxShape *twin;
        controller->getActor()->getShapes(&twin, 1);
        twin->setFlag(PxShapeFlag::eSCENE_QUERY_SHAPE, false);
        world->walkers.push_back({controller});
    }
    return 1;
}

void bench_teleport(BenchWorld *world, uint32_t index, const float feet[3]) {
    Walker &walker = world->walkers[index];
    walker.controller->setPosition(world->centre(feet));
    walker = {walker.controller};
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
