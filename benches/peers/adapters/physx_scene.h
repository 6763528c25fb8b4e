// A PhysX scene of static colliders, which is queried and never simulated.
#pragma once
#include <PxPhysicsAPI.h>

#include <vector>

inline physx::PxPhysics &sdk() {
    using namespace physx;
    static PxDefaultAllocator allocator;
    static PxDefaultErrorCallback errors;
    static PxPhysics *physics =
        PxCreatePhysics(PX_PHYSICS_VERSION, *PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors), PxTolerancesScale());
    return *physics;
}

struct StaticScene {
    physx::PxMaterial *material = sdk().createMaterial(0.5f, 0.5f, 0);
    physx::PxDefaultCpuDispatcher *dispatcher = physx::PxDefaultCpuDispatcherCreate(0);
    physx::PxScene *scene;
    std::vector<physx::PxRigidActor *> level;

    StaticScene() {
        physx::PxSceneDesc desc(sdk().getTolerancesScale());
        desc.cpuDispatcher = dispatcher;
        desc.filterShader = physx::PxDefaultSimulationFilterShader;
        scene = sdk().createScene(desc);
    }

    ~StaticScene() {
        for (auto *actor : level) actor->release();
        scene->release();
        material->release();
        dispatcher->release();
    }

    void add_static(const physx::PxGeometry &geometry, const physx::PxTransform &pose) {
        level.push_back(PxCreateStatic(sdk(), pose, geometry, *material));
        scene->addActor(*level.back());
    }

    void add_mesh(const float *xyz, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count) {
        using namespace physx;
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
        add_static(PxTriangleMeshGeometry(mesh), PxTransform(PxIdentity));
        mesh->release();
    }
};
