// PhysX's controller as Unity's CharacterController, with nothing added. tests/csharp/Unity/PhysX records it.
#include <PxPhysicsAPI.h>

#include <cmath>
#include <vector>

#include "adapters/physx_scene.h"

using namespace physx;

#define STOCK_API extern "C" __attribute__((visibility("default")))

struct StockHit {
    uint32_t collider; // in the order of adding
    PxVec3 point, normal, direction;
};

struct Stock final : StaticScene, PxUserControllerHitReport {
    PxControllerManager *manager = PxCreateControllerManager(*scene);
    PxController *controller = nullptr;
    std::vector<StockHit> hits;

    ~Stock() { manager->release(); }

    void onShapeHit(const PxControllerShapeHit &hit) override {
        uint32_t index = 0;
        while (level[index] != hit.actor) index++;
        hits.push_back({index, toVec3(hit.worldPos), hit.worldNormal, hit.dir});
    }
    void onControllerHit(const PxControllersHit &) override {}
    void onObstacleHit(const PxControllerObstacleHit &) override {}
};

// Unity's wrapper is closed. Its manual has the step offset as a limit, which is constrained climbing, and the rest
// is left at PhysX's defaults.
STOCK_API Stock *stock_create(const PxVec3 *centre, float radius, float height, float skin_width, float slope_limit,
                              float step_offset) {
    auto *stock = new Stock;
    PxCapsuleControllerDesc desc;
    desc.position = PxExtendedVec3(centre->x, centre->y, centre->z);
    desc.radius = radius;
    desc.height = height - 2 * radius;
    desc.contactOffset = skin_width;
    desc.slopeLimit = std::cos(slope_limit * PxPi / 180);
    desc.stepOffset = step_offset;
    desc.climbingMode = PxCapsuleClimbingMode::eCONSTRAINED;
    desc.material = stock->material;
    desc.reportCallback = stock;
    stock->controller = stock->manager->createController(desc);
    return stock;
}

STOCK_API void stock_destroy(Stock *stock) { delete stock; }

STOCK_API void stock_add_box(Stock *stock, const PxVec3 *centre, const PxVec3 *size, const PxQuat *rotation) {
    stock->add_static(PxBoxGeometry(*size / 2), PxTransform(*centre, rotation->getNormalized()));
}

STOCK_API void stock_add_post(Stock *stock, const PxVec3 *centre, float radius, float height) {
    stock->add_static(PxCapsuleGeometry(radius, height / 2 - radius), PxTransform(*centre, PxQuat(PxHalfPi, PxVec3(0, 0, 1))));
}

STOCK_API void stock_add_mesh(Stock *stock, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                              uint32_t triangle_count) {
    stock->add_mesh(xyz, vertex_count, indices, triangle_count);
}

// Returns Unity's CollisionFlags, which have PhysX's values. The hits last until the next move.
STOCK_API int stock_move(Stock *stock, const PxVec3 *motion, float min_move_distance, float dt, PxVec3 *centre,
                         const StockHit **hits, int *hit_count) {
    stock->hits.clear();
    PxControllerFilters filters;
    filters.mFilterFlags = PxQueryFlag::eSTATIC;
    uint32_t flags = stock->controller->move(*motion, min_move_distance, dt, filters);
    *centre = toVec3(stock->controller->getPosition());
    *hits = stock->hits.data(), *hit_count = int(stock->hits.size());
    return int(flags);
}
