// Jolt's CharacterVirtual::ExtendedUpdate, set up as its character sample does with inertia off.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <deque>

#include "../adapter_actors.h"
#include "../adapter_shapes.h"
#include "common.h"

using namespace JPH;

namespace {

enum : ObjectLayer { LEVEL, CROWD, LAYER_COUNT };

struct Layers : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return LAYER_COUNT; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(uint8(layer)); }
};

// Jolt leaves it to the game to keep a standing character from sliding down a walkable slope.
struct Walker : CharacterContactListener {
    Ref<CharacterVirtual> character;
    BodyID body; // what the others bump into, in a crowd
    Vec3 wanted = Vec3::sZero();
    CharacterVirtual::ExtendedUpdateSettings update;

    void OnContactSolve(const CharacterVirtual *self, const BodyID &, const SubShapeID &, RVec3Arg, Vec3Arg normal,
                        Vec3Arg surface_velocity, const PhysicsMaterial *, Vec3Arg, Vec3 &velocity) override {
        if (wanted.IsNearZero() && surface_velocity.IsNearZero() && !self->IsSlopeTooSteep(normal))
            velocity = Vec3::sZero();
    }
};

// It is as high as `desc` says at present.
struct Actor : Walker {
    BenchActor desc;
};

// Jolt refuses a capsule that is only a sphere.
Ref<Shape> capsule(float radius, float height) { return new CapsuleShape(max(height / 2 - radius, 1e-5f), radius); }

Vec3 vec(const float *p) { return Vec3(p[0], p[1], p[2]); }

TempAllocator &scratch() {
    thread_local TempAllocatorImpl allocator(1 << 21);
    return allocator;
}

} // namespace

struct BenchWorld {
    Layers layers;
    ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    ObjectLayerPairFilter any_layer;
    PhysicsSystem system;
    std::vector<Walker> walkers;
    std::deque<Actor> actors;
    Ref<Shape> shape; // in place of the capsule
    float turn_speed = 0; // radians per second
    bool crowd = false;
    uint32_t ticks = 0;

    void add_static(const Shape *shape, Vec3 position, Quat rotation) {
        system.GetBodyInterfaceNoLock().CreateAndAddBody(
            BodyCreationSettings(shape, position, rotation, EMotionType::Static, LEVEL), EActivation::DontActivate);
    }

    // Jolt holds the shape one padding above the character's position.
    Vec3 padding(const Walker &walker) const { return Vec3(0, walker.character->GetCharacterPadding(), 0); }
    Vec3 feet(const Walker &walker) const { return walker.character->GetPosition() + padding(walker); }
    Vec3 centre(const Walker &walker) const { return feet(walker) + walker.character->GetShapeOffset(); }

    void create(Walker &walker, const BenchCharacter &desc, Vec3 at) {
        CharacterVirtualSettings settings;
        settings.mShape = shape ? shape : capsule(desc.radius, desc.height);
        Vec3 half = shape ? shape->GetLocalBounds().GetExtent() : Vec3(desc.radius, desc.height / 2, 0);
        if (setting("JOLT_ONE_SIDED", 0)) settings.mBackFaceMode = EBackFaceMode::IgnoreBackFaces;
        settings.mShapeOffset = Vec3(0, half.GetY(), 0);
        settings.mMaxSlopeAngle = DegreesToRadians(desc.max_slope_degrees);
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -half.GetX());
        walker.update.mWalkStairsStepUp = Vec3(0, desc.step_height, 0);
        walker.character = new CharacterVirtual(&settings, at - Vec3(0, settings.mCharacterPadding, 0), Quat::sIdentity(), &system);
        walker.character->SetListener(&walker);
        crowd = desc.collide_with_others;
        // A kinematic twin goes through the broad phase; later versions call this the inner body.
        if (crowd)
            walker.body = system.GetBodyInterfaceNoLock().CreateAndAddBody(
                BodyCreationSettings(settings.mShape, centre(walker), Quat::sIdentity(), EMotionType::Kinematic, CROWD),
                EActivation::DontActivate);
    }

    // Growing is refused if there is no room.
    void resize(Actor &actor, float height) {
        CharacterVirtual &c = *actor.character;
        Ref<Shape> shape = capsule(actor.desc.radius, height);
        float deepest = height < actor.desc.height ? FLT_MAX : 0;
        c.SetShapeOffset(Vec3(0, height / 2, 0));
        if (c.SetShape(shape, deepest, {}, {}, IgnoreSingleBodyFilter(actor.body), {}, scratch())) {
            actor.desc.height = height;
            if (crowd) system.GetBodyInterfaceNoLock().SetShape(actor.body, shape, false, EActivation::DontActivate);
        }
        c.SetShapeOffset(Vec3(0, actor.desc.height / 2, 0));
    }

    Walker &at(uint32_t index) { return actors.empty() ? walkers[index] : actors[index]; }

    void face(Walker &walker, Quat rotation) {
        walker.character->SetRotation(rotation);
        if (crowd) system.GetBodyInterfaceNoLock().SetRotation(walker.body, rotation, EActivation::DontActivate);
    }

    // Jolt does not sweep a turn. It comes before the update, so that the update can undo any overlap.
    void turn(Walker &walker, float most) {
        Quat rotation = walker.character->GetRotation();
        Vec3 wish = rotation.Conjugated() * walker.wanted;
        face(walker, (rotation * Quat::sRotation(Vec3::sAxisY(), Clamp(ATan2(wish.GetX(), wish.GetZ()), -most, most))).Normalized());
    }

    void advance(Walker &walker, float dt, bool jump = false) {
        CharacterVirtual &c = *walker.character;
        if (turn_speed > 0 && !walker.wanted.IsNearZero()) turn(walker, turn_speed * dt);
        // In a short tick a jump has yet to leave the ground's reach.
        bool standing = c.GetGroundState() == CharacterVirtual::EGroundState::OnGround && !c.IsSlopeTooSteep(c.GetGroundNormal()) &&
                        c.GetLinearVelocity().GetY() < 0.1f;
        float rise = !standing ? c.GetLinearVelocity().GetY() : jump ? BENCH_JUMP_SPEED : 0;
        c.SetLinearVelocity(walker.wanted + Vec3(0, max(rise, -float(BENCH_TERMINAL_SPEED)), 0) + system.GetGravity() * dt);
        c.ExtendedUpdate(dt, system.GetGravity(), walker.update, {}, {}, IgnoreSingleBodyFilter(walker.body), {}, scratch());
        if (crowd) system.GetBodyInterfaceNoLock().SetPosition(walker.body, centre(walker), EActivation::DontActivate);
    }
};

#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
const char *bench_name() { return "jolt " TEXT(JPH_VERSION_MAJOR) "." TEXT(JPH_VERSION_MINOR) "." TEXT(JPH_VERSION_PATCH); }

BenchWorld *bench_create(float gravity) {
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
        scratch();
    }
    auto *world = new BenchWorld;
    world->system.Init(1 << 17, 0, 64, 64, world->layers, world->any_broad_phase_layer, world->any_layer);
    world->system.SetGravity(Vec3(0, -gravity, 0));
    return world;
}

void bench_destroy(BenchWorld *world) { delete world; }

void bench_add_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                    uint32_t triangle_count) {
    VertexList vertices;
    IndexedTriangleList triangles;
    for (uint32_t i = 0; i < vertex_count; i++) vertices.emplace_back(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]);
    for (uint32_t i = 0; i < triangle_count; i++)
        triangles.emplace_back(indices[3 * i], indices[3 * i + 1], indices[3 * i + 2], 0);
    world->add_static(MeshShapeSettings(vertices, triangles).Create().Get(), Vec3::sZero(), Quat::sIdentity());
}

void bench_add_box(BenchWorld *world, const float centre[3], const float half[3], const float q[4]) {
    float rounding = min(setting("JOLT_CONVEX_RADIUS", cDefaultConvexRadius), 0.5f * vec(half).ReduceMin());
    world->add_static(new BoxShape(vec(half), rounding), vec(centre), Quat(q[0], q[1], q[2], q[3]).Normalized());
}

void bench_finish(BenchWorld *world) { world->system.OptimizeBroadPhase(); }

// The sample's box and cylinder, which keep the default rounding.
int bench_use_shape(BenchWorld *world, const BenchPart *parts, uint32_t count, float turn_speed) {
    if (count != 1 || parts->kind == BENCH_PART_CAPSULE) return 0;
    Vec3 half = vec(parts->half_extents);
    float rounding = setting("JOLT_CONVEX_RADIUS", cDefaultConvexRadius);
    if (parts->kind == BENCH_PART_BOX) world->shape = new BoxShape(half, rounding);
    else world->shape = new CylinderShape(half.GetY(), half.GetX(), rounding);
    world->turn_speed = DegreesToRadians(turn_speed);
    return 1;
}

void bench_set_facing(BenchWorld *world, uint32_t index, const float xz[2]) {
    world->face(world->at(index), Quat::sRotation(Vec3::sAxisY(), ATan2(xz[0], xz[1])));
}

void bench_read_facing(BenchWorld *world, uint32_t index, float xz[2]) {
    Vec3 facing = world->at(index).character->GetRotation().RotateAxisZ();
    xz[0] = facing.GetX(), xz[1] = facing.GetZ();
}

int bench_add_characters(BenchWorld *world, const BenchCharacter *desc, const float *feet, uint32_t count) {
    world->walkers = std::vector<Walker>(count);
    for (uint32_t i = 0; i < count; i++) world->create(world->walkers[i], *desc, vec(feet + 3 * i));
    world->system.OptimizeBroadPhase();
    return 1;
}

void bench_teleport(BenchWorld *world, uint32_t index, const float feet[3]) {
    Walker &walker = world->walkers[index];
    walker.character->SetPosition(vec(feet) - world->padding(walker));
    walker.character->SetLinearVelocity(Vec3::sZero());
    walker.character->RefreshContacts({}, {}, IgnoreSingleBodyFilter(walker.body), {}, scratch());
}

void bench_set_velocities(BenchWorld *world, const float *xz) {
    for (Walker &walker : world->walkers) {
        walker.wanted = Vec3(xz[0], 0, xz[1]);
        xz += 2;
    }
}

void bench_tick(BenchWorld *world, float dt, uint32_t threads) {
    split(world->walkers.size(), world->crowd ? 1 : threads, [=](size_t begin, size_t end) {
        for (size_t i = begin; i < end; i++) world->advance(world->walkers[i], dt);
    });
    // Moved bodies only ever widen the tree; the physics step would normally rebuild it.
    if (world->crowd && ++world->ticks % 4 == 0) world->system.OptimizeBroadPhase();
}

void bench_read(BenchWorld *world, float *feet, uint8_t *grounded) {
    for (const Walker &walker : world->walkers) {
        world->feet(walker).StoreFloat3(reinterpret_cast<Float3 *>(feet));
        feet += 3;
        *grounded++ = walker.character->IsSupported();
    }
}

uint32_t bench_actor_features() { return BENCH_COLLIDES; }

void bench_put_actor(BenchWorld *world, uint32_t index, const BenchActor *a) {
    if (index == world->actors.size()) world->actors.emplace_back();
    Actor &actor = world->actors[index];
    if (!actor.body.IsInvalid()) {
        world->system.GetBodyInterfaceNoLock().RemoveBody(actor.body);
        world->system.GetBodyInterfaceNoLock().DestroyBody(actor.body);
    }
    BenchCharacter character{a->radius, a->height, a->step_height, a->max_slope_degrees, a->features & BENCH_COLLIDES};
    world->create(actor, character, Vec3(a->feet[0], a->feet[1], a->feet[2]));
    actor.update.mStickToFloorStepDown = Vec3(0, -a->snap_distance, 0);
    actor.desc = *a;
}

void bench_order_actor(BenchWorld *world, uint32_t index, const BenchOrder *order, float dt) {
    Actor &actor = world->actors[index];
    if (world->crowd && index == 0 && ++world->ticks % 4 == 0) world->system.OptimizeBroadPhase();
    if (order->height != actor.desc.height) world->resize(actor, order->height);
    actor.wanted = Vec3(order->wish_x, 0, order->wish_z);
    world->advance(actor, dt, order->jump);
}

void bench_read_actor(BenchWorld *world, uint32_t index, BenchActorState *state) {
    const Actor &actor = world->actors[index];
    Vec3 feet = world->feet(actor);
    *state = {{feet.GetX(), feet.GetY(), feet.GetZ()},
              {actor.wanted.GetX(), actor.character->GetLinearVelocity().GetY(), actor.wanted.GetZ()},
              actor.desc.height,
              actor.character->GetCharacterPadding(),
              PEER_LEAST_TREAD,
              actor.character->IsSupported()};
}
