// Foothold for C++17: owners that clean up, records that start with their defaults, and errors as exceptions.
// foothold.h documents each call, field and constant; docs/cpp.md has what differs. MIT OR Apache-2.0.
#ifndef FOOTHOLD_HPP
#define FOOTHOLD_HPP

#include "foothold.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define FOOTHOLD_EXCEPTIONS 1
#else
#define FOOTHOLD_EXCEPTIONS 0
#endif

// What a refused call does. Define it before this header to use your engine's own; it must not return.
#ifndef FOOTHOLD_FAIL
#if FOOTHOLD_EXCEPTIONS
#define FOOTHOLD_FAIL(status, message) throw ::foothold::Error(status, message)
#else
#define FOOTHOLD_FAIL(status, message) (std::fprintf(stderr, "Foothold: %s\n", message), std::abort())
#endif
#endif

namespace foothold {

// A refused call, which has changed nothing.
class Error : public std::runtime_error {
public:
    Error(FhStatus status, const char *message) : std::runtime_error(message), status_(status) {}
    FhStatus status() const noexcept { return status_; }

private:
    FhStatus status_;
};

// A view of an array that lasts for one call.
template <class T> class Span {
public:
    Span() = default;
    Span(const T *data, size_t size) : data_(data), size_(size) {}
    Span(const std::initializer_list<T> &items) : Span(items.begin(), items.size()) {}
    template <class Items, class Item = std::remove_pointer_t<decltype(std::data(std::declval<const Items &>()))>,
              class = std::enable_if_t<std::is_base_of_v<T, Item> || std::is_same_v<const T, const Item>>>
    Span(const Items &items) : Span(std::data(items), std::size(items)) {
        static_assert(sizeof(Item) == sizeof(T), "the items have fields of their own");
    }
    const T *data() const { return data_; }
    size_t size() const { return size_; }

private:
    const T *data_ = nullptr;
    size_t size_ = 0;
};

namespace detail {

// What a velocity callback threw. It cannot pass through the library, so it waits here for the call to return.
inline thread_local std::exception_ptr pending_exception;

inline void check(FhStatus status) {
#if FOOTHOLD_EXCEPTIONS
    if (pending_exception) std::rethrow_exception(std::exchange(pending_exception, nullptr));
#endif
    if (status != FH_OK) FOOTHOLD_FAIL(status, fh_last_error());
}

inline void check_lengths(size_t handles, size_t records) {
    if (handles != records) FOOTHOLD_FAIL(FH_ERROR_INVALID_ARGUMENT, "a batch needs one record for each handle");
}

// A description that starts with the library's defaults.
template <class T, FhStatus (*Init)(T *, size_t)> struct Desc : T {
    Desc() { check(Init(this, sizeof(T))); }
    Desc(const T &desc) : T(desc) {}
};

// Calls a function whose last argument is its output.
template <class T, class Function, class... Arguments> T get(Function function, Arguments... arguments) {
    T output{};
    check(function(arguments..., &output));
    return output;
}

// The same, for an output that is followed by its size.
template <class T, class Function, class... Arguments> T get_record(Function function, Arguments... arguments) {
    T output{};
    check(function(arguments..., &output, sizeof output));
    return output;
}

// Calls `fill(items, capacity, count)`, and again with a larger vector if `count` says that not all of them fitted.
template <class T, class Fill> std::vector<T> fill_list(std::vector<T> items, Fill fill) {
    size_t count = items.capacity();
    do {
        items.resize(count);
        check(fill(items.data(), items.size(), &count));
    } while (count > items.size());
    items.resize(count);
    return items;
}

// The same, for a function whose last arguments are `items, capacity, stride, count`.
template <class T, class Function, class... Arguments>
std::vector<T> list(std::vector<T> reuse, Function function, Arguments... arguments) {
    return fill_list(std::move(reuse), [&](T *items, size_t capacity, size_t *count) {
        return function(arguments..., items, capacity, sizeof(T), count);
    });
}

// Calls `poll(items, capacity, count)` until the queue is empty.
template <class T, class Poll> std::vector<T> drain(std::vector<T> items, Poll poll) {
    constexpr size_t items_per_poll = 32;
    T batch[items_per_poll];
    items.clear();
    for (size_t count = std::size(batch); count == std::size(batch); items.insert(items.end(), batch, batch + count))
        check(poll(batch, std::size(batch), &count));
    return items;
}

template <class Function, class... Arguments> std::vector<uint8_t> bytes(Function function, Arguments... arguments) {
    return fill_list(std::vector<uint8_t>(), [&](uint8_t *items, size_t capacity, size_t *count) {
        return function(arguments..., items, capacity, count);
    });
}

template <class Handle> std::optional<Handle> to_optional(Handle handle) {
    return handle.id ? std::optional<Handle>(handle) : std::nullopt;
}

// A move-only handle that destroys its object, as std::unique_ptr does.
template <class Handle, FhStatus (*Destroy)(Handle)> class Owner {
public:
    Owner(Owner &&other) noexcept : handle_(std::exchange(other.handle_, Handle{})) {}
    Owner &operator=(Owner &&other) noexcept {
        Owner old(std::exchange(handle_, std::exchange(other.handle_, Handle{})));
        return *this;
    }
    ~Owner() {
        if (handle_.id) Destroy(handle_);
    }
    // For the C API. It is null once this object has been moved from.
    Handle handle() const noexcept { return handle_; }

protected:
    explicit Owner(Handle handle) : handle_(handle) {}

private:
    Handle handle_;
};

} // namespace detail

using Aim = FhAim;
using AssistState = FhAssistState;
using Body = FhBody;
using BodyImpulse = FhBodyImpulse;
using BodyState = FhBodyState;
using Character = FhCharacter;
using CharacterState = FhCharacterState;
using Collider = FhCollider;
using CrawlerState = FhCrawlerState;
using DebugLine = FhDebugLine;
using DebugRay = FhDebugRay;
using Event = FhEvent;
using Goal = FhGoal;
using Graph = FhGraph;
using GraphLink = FhGraphLink;
using GraphPoint = FhGraphPoint;
using GraphStatus = FhGraphStatus;
using Hit = FhHit;
using Ledge = FhLedge;
using Limits = FhLimits;
using ListedCollider = FhListedCollider;
using MovesState = FhMovesState;
using NavArea = FhNavArea;
using NavHit = FhNavHit;
using NavLink = FhNavLink;
using Navmesh = FhNavmesh;
using NavmeshStatus = FhNavmeshStatus;
using NavPoint = FhNavPoint;
using NavTriangle = FhNavTriangle;
using PathSummary = FhPathSummary;
using Pose = FhPose;
using Position = FhPosition;
using Projection = FhProjection;
using Quat = FhQuat;
using Reach = FhReach;
using SavedCharacter = FhSavedCharacter;
using ReplayState = FhReplayState;
using SteeringState = FhSteeringState;
using StepLift = FhStepLift;
using Triangle = FhTriangle;
using Vec3 = FhVec3;
using Waypoint = FhWaypoint;

// What held a character back: the values of CharacterState's `blocked_by`. A later version may add to them.
enum class BlockedBy : uint32_t {
    Nothing = FH_BLOCKED_NONE, // X11 defines `None` as a macro.
    Wall = FH_BLOCKED_WALL,
    Slope = FH_BLOCKED_SLOPE,
    StepHeight = FH_BLOCKED_STEP_HEIGHT,
    NoTread = FH_BLOCKED_NO_TREAD,
    NoHeadroom = FH_BLOCKED_NO_HEADROOM,
    LedgeGuard = FH_BLOCKED_LEDGE_GUARD,
    OtherCharacter = FH_BLOCKED_CHARACTER,
};

using BodyDesc = detail::Desc<FhBodyDesc, fh_body_desc_init>;
using CharacterDesc = detail::Desc<FhCharacterDesc, fh_character_desc_init>;
using ColliderDesc = detail::Desc<FhColliderDesc, fh_collider_desc_init>;
using CrawlerDesc = detail::Desc<FhCrawlerDesc, fh_crawler_desc_init>;
using GraphDesc = detail::Desc<FhGraphDesc, fh_graph_desc_init>;
using HeightfieldDesc = detail::Desc<FhHeightfieldDesc, fh_heightfield_desc_init>;
using MotionDesc = detail::Desc<FhMotionDesc, fh_motion_desc_init>;
using RecordingDesc = detail::Desc<FhRecordingDesc, fh_recording_desc_init>;
using MovesDesc = detail::Desc<FhMovesDesc, fh_moves_desc_init>;
using NavmeshDesc = detail::Desc<FhNavmeshDesc, fh_navmesh_desc_init>;
using PathDesc = detail::Desc<FhPathDesc, fh_path_desc_init>;
using QueryFilter = detail::Desc<FhQueryFilter, fh_query_filter_init>;
using SteeringDesc = detail::Desc<FhSteeringDesc, fh_steering_desc_init>;
using StepLiftQuery = detail::Desc<FhStepLiftQuery, fh_step_lift_query_init>;
using WorldDesc = detail::Desc<FhWorldDesc, fh_world_desc_init>;

struct Input : FhInput {
    Input() : FhInput{} {}
    explicit Input(const Vec3 &wish, uint32_t buttons = 0) : FhInput{} { velocity = wish, flags = buttons; }
};

// A part of a Compound: `Part::box({1, 0.5f, 2}).at({0, 0.5f, 0})`.
struct Part : FhPart {
    Part() : FhPart{} {}
    static Part sphere(float radius) { return Part(FH_PART_SPHERE, radius, 0); }
    static Part capsule(float radius, float height) { return Part(FH_PART_CAPSULE, radius, height); }
    static Part cylinder(float radius, float height) { return Part(FH_PART_CYLINDER, radius, height); }
    static Part stilt(float height) { return Part(FH_PART_STILT, 0, height); }
    static Part box(const Vec3 &half_extents) { return Part(FH_PART_BOX, 0, 0).with(&Part::half_extents, half_extents); }
    static Part hull(uint32_t point_count) { return Part(FH_PART_HULL, 0, 0).with(&Part::point_count, point_count); }
    [[nodiscard]] Part at(const Vec3 &place) const { return with(&Part::position, place); }
    [[nodiscard]] Part rotated(const Quat &turn) const { return with(&Part::rotation, turn); }

private:
    Part(uint32_t form, float across, float along) : FhPart{} { kind = form, radius = across, height = along; }
    template <class T> Part with(T FhPart::*field, const T &value) const {
        Part changed = *this;
        changed.*field = value;
        return changed;
    }
};

struct Path {
    PathSummary summary;
    std::vector<Waypoint> waypoints;
};

struct NavPath {
    PathSummary summary;
    std::vector<NavPoint> points;
};

// The hits so far in a move, with the latest last.
class Hits {
public:
    Hits(const Hit *first, size_t count, size_t stride) : first_(first), count_(count), stride_(stride) {}
    size_t size() const { return count_; }
    const Hit &back() const { return (*this)[count_ - 1]; }
    const Hit &operator[](size_t index) const {
        return *reinterpret_cast<const Hit *>(reinterpret_cast<const char *>(first_) + index * stride_);
    }

private:
    const Hit *first_;
    size_t count_, stride_;
};

using VelocityCallback = std::function<void(Projection &, const Hits &)>;

inline uint32_t version() { return fh_version(); }
inline Limits limits() { return detail::get_record<Limits>(fh_limits_get); }
inline std::vector<SavedCharacter> list_saved_characters(Span<uint8_t> bytes) {
    return detail::list<SavedCharacter>({}, fh_saved_characters_list, bytes.data(), bytes.size());
}

// Geometry that colliders in any world can share. They keep it for as long as they need it.
class Shape : public detail::Owner<FhShape, fh_shape_destroy> {
public:
    static Shape hull(Span<Vec3> points) { return make(fh_shape_create_hull, points.data(), points.size()); }
    static Shape mesh(Span<Vec3> vertices, Span<uint32_t> indices) {
        return make(fh_shape_create_mesh, vertices.data(), vertices.size(), indices.data(), indices.size());
    }
    static Shape heightfield(const HeightfieldDesc &grid, Span<float> heights, Span<uint8_t> holes = {}) {
        return make(fh_shape_create_heightfield, &grid, heights.data(), heights.size(), holes.data(), holes.size());
    }

private:
    explicit Shape(FhShape shape) : Owner(shape) {}
    template <class... Arguments> static Shape make(Arguments... arguments) {
        return Shape(detail::get<FhShape>(arguments...));
    }
};

// The shape of a character or a query. Characters keep it for as long as they need it.
class Compound : public detail::Owner<FhCompound, fh_compound_destroy> {
public:
    explicit Compound(Span<FhPart> parts, Span<Vec3> points = {})
        : Owner(detail::get<FhCompound>(fh_compound_create, parts.data(), parts.size(), sizeof(FhPart), points.data(),
                                        points.size())) {}
};

class Snapshot : public detail::Owner<FhSnapshot, fh_snapshot_destroy> {
public:
    Snapshot() : Owner(detail::get<FhSnapshot>(fh_snapshot_create)) {}
};

// It owns all that is in it, so characters, colliders, bodies, graphs and meshes are plain handles.
// A method that returns a list takes one to reuse: `events = world.poll_events(std::move(events))`.
class World : public detail::Owner<FhWorld, fh_world_destroy> {
public:
    template <class T> using List = std::vector<T>;
    using Bytes = std::vector<uint8_t>;

    explicit World(const WorldDesc &desc = {}) : Owner(create(desc)) {}

    void set_threads(uint32_t threads) { call(fh_world_set_threads, threads); }
    Vec3 gravity() const { return get<Vec3>(fh_world_get_gravity); }
    void set_gravity(const Vec3 &gravity) { call(fh_world_set_gravity, &gravity); }
    void tick(float dt) { call(fh_world_tick, dt); }
    uint64_t hash() const { return get<uint64_t>(fh_world_hash); }
    List<Event> poll_events(List<Event> reuse = {}) {
        return detail::drain(std::move(reuse), [&](Event *events, size_t capacity, size_t *count) {
            return fh_world_poll_events(handle(), events, capacity, sizeof(Event), count, nullptr);
        });
    }
    uint64_t take_dropped_events() {
        size_t count;
        return get<uint64_t>(fh_world_poll_events, nullptr, size_t{0}, size_t{0}, &count);
    }

    // ==== Colliders.

    Collider create_box(const ColliderDesc &desc, const Vec3 &half_extents) {
        return get<Collider>(fh_collider_create_box, &desc, &half_extents);
    }
    Collider create_sphere(const ColliderDesc &desc, float radius) {
        return get<Collider>(fh_collider_create_sphere, &desc, radius);
    }
    Collider create_capsule(const ColliderDesc &desc, float radius, float height) {
        return get<Collider>(fh_collider_create_capsule, &desc, radius, height);
    }
    Collider create_cylinder(const ColliderDesc &desc, float radius, float height) {
        return get<Collider>(fh_collider_create_cylinder, &desc, radius, height);
    }
    Collider create_plane(const ColliderDesc &desc) { return get<Collider>(fh_collider_create_plane, &desc); }
    Collider create_hull(const ColliderDesc &desc, Span<Vec3> points) {
        return get<Collider>(fh_collider_create_hull, &desc, points.data(), points.size());
    }
    Collider create_mesh(const ColliderDesc &desc, Span<Vec3> vertices, Span<uint32_t> indices) {
        return get<Collider>(fh_collider_create_mesh, &desc, vertices.data(), vertices.size(), indices.data(),
                             indices.size());
    }
    Collider create_heightfield(const ColliderDesc &desc, const HeightfieldDesc &grid, Span<float> heights,
                                Span<uint8_t> holes = {}) {
        return get<Collider>(fh_collider_create_heightfield, &desc, &grid, heights.data(), heights.size(), holes.data(),
                             holes.size());
    }
    Collider create_collider(const ColliderDesc &desc, const Shape &shape) {
        return get<Collider>(fh_collider_create_shared, &desc, shape.handle());
    }
    void destroy(Collider collider) { call(fh_collider_destroy, collider); }
    ColliderDesc desc(Collider collider) const { return record<FhColliderDesc>(fh_collider_get_desc, collider); }
    void set_desc(Collider collider, const ColliderDesc &desc) { call(fh_collider_set_desc, collider, &desc); }
    void set_enabled(Collider collider, bool enabled) { call(fh_collider_set_enabled, collider, enabled); }
    void set_heights(Collider collider, uint32_t column, uint32_t row, uint32_t columns, uint32_t rows,
                     Span<float> heights) {
        call(fh_collider_set_heights, collider, column, row, columns, rows, heights.data(), heights.size());
    }
    void set_pose(Collider collider, const Pose &pose, float dt) {
        call(fh_collider_set_pose, collider, &pose, sizeof pose, dt);
    }
    void set_poses(Span<Collider> colliders, Span<Pose> poses, float dt) {
        set_batch(fh_colliders_set_poses, colliders, poses, dt);
    }

    // ==== Characters. Do not call destroy or set_velocity_callback from two threads at once.

    Character create_character(const CharacterDesc &desc = {}) { return get<Character>(fh_character_create, &desc); }
    void destroy(Character character) {
        call(fh_character_destroy, character);
        callbacks_.erase(character.id);
    }
    CharacterDesc desc(Character character) const { return record<FhCharacterDesc>(fh_character_get_desc, character); }
    void set_desc(Character character, const CharacterDesc &desc) { call(fh_character_set_desc, character, &desc); }
    [[nodiscard]] bool resize(Character character, float radius, float height) {
        return get<uint32_t>(fh_character_resize, character, radius, height) != 0;
    }
    // With no room, these two return false and change nothing.
    [[nodiscard]] bool set_shape(Character character, const Compound &shape, uint32_t flags = 0) {
        // To the C function, a null handle means the capsule.
        if (!shape.handle().id) FOOTHOLD_FAIL(FH_ERROR_INVALID_HANDLE, "the compound has been moved from");
        return had_room(fh_character_set_shape(handle(), character, shape.handle(), flags));
    }
    [[nodiscard]] bool clear_shape(Character character, uint32_t flags = 0) {
        return had_room(fh_character_set_shape(handle(), character, FhCompound{}, flags));
    }
    void set_facing(Character character, const Vec3 &facing) { call(fh_character_set_facing, character, &facing); }
    CharacterState turn(Character character, const Vec3 &facing) {
        return record<CharacterState>(fh_character_turn, character, &facing);
    }
    void set_gravity(Character character, const Vec3 &gravity) { call(fh_character_set_gravity, character, &gravity); }
    void ignore(Character character, Collider collider, bool ignores = true) {
        call(fh_character_ignore_collider, character, collider, ignores);
    }
    void ignore(Character character, Character other, bool ignores = true) {
        call(fh_character_ignore_character, character, other, ignores);
    }
    void set_input(Character character, const FhInput &input) {
        call(fh_character_set_input, character, &input, sizeof input);
    }
    void set_inputs(Span<Character> characters, Span<FhInput> inputs) {
        set_batch(fh_characters_set_inputs, characters, inputs);
    }
    void tick(Character character, float dt) { call(fh_character_tick, character, dt); }
    CharacterState move(Character character, const Vec3 &displacement, float dt) {
        return record<CharacterState>(fh_character_move, character, &displacement, dt);
    }
    CharacterState snap_to_ground(Character character) {
        return record<CharacterState>(fh_character_snap_to_ground, character);
    }
    void teleport(Character character, const Position &position) { call(fh_character_teleport, character, &position); }
    void teleport_into(Character character, const Position &position, Collider collider) {
        call(fh_character_teleport_into, character, &position, collider);
    }
    void place(Character character, const Position &position, float dt) {
        call(fh_character_place, character, &position, dt);
    }
    void attach(Character character, Collider collider) { call(fh_character_attach, character, collider); }
    void detach(Character character) { attach(character, {}); }
    std::optional<Collider> attachment(Character character) const {
        return find<Collider>(fh_character_get_attachment, character);
    }
    void set_velocity(Character character, const Vec3 &velocity) {
        call(fh_character_set_velocity, character, &velocity);
    }
    void add_impulse(Character character, const Vec3 &impulse) { call(fh_character_add_impulse, character, &impulse); }
    CharacterState state(Character character) const { return record<CharacterState>(fh_character_get_state, character); }
    BlockedBy blocked_by(Character character) const { return static_cast<BlockedBy>(state(character).blocked_by); }
    List<CharacterState> states(Span<Character> characters, List<CharacterState> reuse = {}) const {
        return get_batch(fh_characters_get_states, characters, std::move(reuse));
    }
    List<Hit> hits(Character character, List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_character_get_hits, character);
    }
    Reach tick_reach(Character character, float dt) const {
        return record<Reach>(fh_character_get_tick_reach, character, dt);
    }
    Reach move_reach(Character character, float distance, float dt) const {
        return record<Reach>(fh_character_get_move_reach, character, distance, dt);
    }
    // An empty function removes the callback. An exception from it is rethrown when the tick or move has finished.
    void set_velocity_callback(Character character, VelocityCallback callback) {
        std::unique_ptr<VelocityCallback> &kept = callbacks_[character.id];
        auto next = callback ? std::make_unique<VelocityCallback>(std::move(callback)) : nullptr;
        call(fh_character_set_velocity_callback, character, next ? &World::trampoline : nullptr, next.get());
        kept = std::move(next);
    }

    // ==== Queries.

    std::optional<Hit> cast_ray(const Position &origin, const Vec3 &displacement, const QueryFilter &filter = {}) const {
        return cast(fh_world_cast_ray, &origin, &displacement, &filter);
    }
    std::optional<Hit> cast_sphere(const Position &centre, float radius, const Vec3 &displacement,
                                   const QueryFilter &filter = {}) const {
        return cast(fh_world_cast_sphere, &centre, radius, &displacement, &filter);
    }
    std::optional<Hit> cast_capsule(const Position &a, const Position &b, float radius, const Vec3 &displacement,
                                    const QueryFilter &filter = {}) const {
        return cast(fh_world_cast_capsule, &a, &b, radius, &displacement, &filter);
    }
    std::optional<Hit> cast_shape(const Compound &shape, const Position &origin, const Quat &rotation,
                                  const Vec3 &displacement, const QueryFilter &filter = {}) const {
        return cast(fh_world_cast_shape, shape.handle(), &origin, &rotation, &displacement, &filter);
    }
    List<Hit> cast_ray_all(const Position &origin, const Vec3 &displacement, const QueryFilter &filter = {},
                           List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_world_cast_ray_all, &origin, &displacement, &filter);
    }
    List<Hit> cast_shape_all(const Compound &shape, const Position &origin, const Quat &rotation, const Vec3 &displacement,
                             const QueryFilter &filter = {}, List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_world_cast_shape_all, shape.handle(), &origin, &rotation, &displacement, &filter);
    }
    List<Hit> overlap_shape(const Compound &shape, const Position &origin, const Quat &rotation,
                            const QueryFilter &filter = {}, List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_world_overlap_shape, shape.handle(), &origin, &rotation, &filter);
    }
    List<Hit> overlap_sphere(const Position &centre, float radius, const QueryFilter &filter = {},
                             List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_world_overlap_sphere, &centre, radius, &filter);
    }
    List<Hit> overlap_capsule(const Position &a, const Position &b, float radius, const QueryFilter &filter = {},
                              List<Hit> reuse = {}) const {
        return list(std::move(reuse), fh_world_overlap_capsule, &a, &b, radius, &filter);
    }
    List<DebugRay> debug_rays(List<DebugRay> reuse = {}) const { return list(std::move(reuse), fh_world_get_debug_rays); }
    List<DebugLine> collider_lines(const Position &centre, float radius, List<DebugLine> reuse = {}) const {
        return list(std::move(reuse), fh_world_get_collider_lines, &centre, radius);
    }
    List<ListedCollider> colliders(List<ListedCollider> reuse = {}) const {
        return list(std::move(reuse), fh_world_get_colliders);
    }
    List<Triangle> triangles(Collider collider, List<Triangle> reuse = {}) const {
        return list(std::move(reuse), fh_collider_get_triangles, collider);
    }

    // ==== Rigid bodies.

    Body create_body(const BodyDesc &desc, Span<Collider> colliders) {
        return get<Body>(fh_body_create, &desc, colliders.data(), colliders.size());
    }
    void destroy(Body body) { call(fh_body_destroy, body); }
    BodyDesc desc(Body body) const { return record<FhBodyDesc>(fh_body_get_desc, body); }
    void set_desc(Body body, const BodyDesc &desc) { call(fh_body_set_desc, body, &desc); }
    void set_colliders(Body body, Span<Collider> colliders) {
        call(fh_body_set_colliders, body, colliders.data(), colliders.size());
    }
    std::optional<Body> body_of(Collider collider) const { return find<Body>(fh_collider_get_body, collider); }
    BodyState state(Body body) const { return record<BodyState>(fh_body_get_state, body); }
    List<BodyState> states(Span<Body> bodies, List<BodyState> reuse = {}) const {
        return get_batch(fh_bodies_get_states, bodies, std::move(reuse));
    }
    void set_state(Body body, const BodyState &state, float dt) { call(fh_body_set_state, body, &state, sizeof state, dt); }
    void set_states(Span<Body> bodies, Span<BodyState> states, float dt) {
        set_batch(fh_bodies_set_states, bodies, states, dt);
    }
    void add_impulse(Body body, const Vec3 &impulse, const Position &point) {
        call(fh_body_add_impulse, body, &impulse, &point);
    }
    List<BodyImpulse> poll_body_impulses(List<BodyImpulse> reuse = {}) {
        return detail::drain(std::move(reuse), [&](BodyImpulse *impulses, size_t capacity, size_t *count) {
            return fh_world_poll_body_impulses(handle(), impulses, capacity, sizeof(BodyImpulse), count);
        });
    }
    StepLift step_lift(const StepLiftQuery &query, float dt) const {
        return record<StepLift>(fh_world_step_lift, &query, dt);
    }
    List<DebugRay> step_lift_rays(const StepLiftQuery &query, float dt, List<DebugRay> reuse = {}) const {
        return list(std::move(reuse), fh_world_get_step_lift_rays, &query, dt);
    }
    AssistState assist(const StepLiftQuery &query, const SteeringDesc &steering, Span<Collider> ignored,
                       const AssistState &last, float dt) const {
        return record<AssistState>(fh_world_assist, &query, &steering, ignored.data(), ignored.size(), &last, sizeof last,
                                   dt);
    }
    Reach assist_reach(const StepLiftQuery &query, const SteeringDesc &steering, float dt) const {
        return record<Reach>(fh_world_get_assist_reach, &query, &steering, dt);
    }

    // ==== Moves.

    void set_moves(Character character, const std::optional<MovesDesc> &desc) {
        call(fh_character_set_moves, character, desc ? &*desc : nullptr);
    }
    MovesDesc moves(Character character) const { return record<FhMovesDesc>(fh_character_get_moves, character); }
    MovesState moves_state(Character character) const { return record<MovesState>(fh_character_get_moves_state, character); }
    void force_mode(Character character, uint32_t mode) { call(fh_character_force_mode, character, mode); }
    void forbid_mode(Character character, uint32_t mode, bool forbidden = true) {
        call(fh_character_forbid_mode, character, mode, uint32_t{forbidden});
    }
    void add_motion(Character character, const MotionDesc &desc) { call(fh_character_add_motion, character, &desc); }
    void stop_motion(Character character, uint64_t tag = 0) { call(fh_character_stop_motion, character, tag); }
    std::optional<Ledge> find_ledge(Character character, const Vec3 &direction, float reach, float height) const {
        Ledge ledge = record<Ledge>(fh_character_find_ledge, character, &direction, reach, height);
        return ledge.flags != 0 ? std::optional(ledge) : std::nullopt;
    }
    std::optional<Hit> find_wall(Character character, float reach) const {
        Hit hit = record<Hit>(fh_character_find_wall, character, reach);
        return hit.flags != 0 ? std::optional(hit) : std::nullopt;
    }

    // ==== Steering.

    void set_steering(Character character, const std::optional<SteeringDesc> &desc) {
        call(fh_character_set_steering, character, desc ? &*desc : nullptr);
    }
    SteeringDesc steering(Character character) const {
        return record<FhSteeringDesc>(fh_character_get_steering, character);
    }
    void set_goal(Character character, const Goal &goal) { call(fh_character_set_goal, character, &goal, sizeof goal); }
    void set_path(Character character, Span<Position> waypoints, uint32_t flags = 0) {
        call(fh_character_set_path, character, waypoints.data(), waypoints.size(), flags);
    }
    void attach_goal(Character character, Collider collider) { call(fh_character_attach_goal, character, collider); }
    SteeringState steering_state(Character character) const {
        return record<SteeringState>(fh_character_get_steering_state, character);
    }
    Vec3 apply_feelers(Character character, const Vec3 &wish, float dt) {
        return get<Vec3>(fh_character_apply_feelers, character, &wish, dt);
    }

    // ==== Crawlers and surface graphs.

    void start_crawling(Character character, const CrawlerDesc &desc = {}) {
        call(fh_character_start_crawling, character, &desc);
    }
    void stop_crawling(Character character) { call(fh_character_stop_crawling, character); }
    CrawlerDesc crawler_desc(Character character) const { return record<FhCrawlerDesc>(fh_crawler_get_desc, character); }
    CrawlerState crawler_state(Character character) const { return record<CrawlerState>(fh_crawler_get_state, character); }
    Aim aim(Character character, const Vec3 &direction) const { return record<Aim>(fh_crawler_aim, character, &direction); }
    Aim launch(Character character, const Vec3 &direction) { return record<Aim>(fh_crawler_launch, character, &direction); }
    void let_go(Character character) { call(fh_crawler_let_go, character); }
    PathSummary follow_path(Character character, Graph graph, const Position &goal, const PathDesc &desc = {}) {
        return record<PathSummary>(fh_crawler_follow_path, character, graph, &goal, &desc);
    }
    void stop_following(Character character) { call(fh_crawler_stop_following, character); }
    List<Waypoint> followed_path(Character character, List<Waypoint> reuse = {}) const {
        return list(std::move(reuse), fh_crawler_get_path, character);
    }
    Graph create_graph(const GraphDesc &desc = {}) { return get<Graph>(fh_graph_create, &desc); }
    void destroy(Graph graph) { call(fh_graph_destroy, graph); }
    GraphDesc desc(Graph graph) const { return record<FhGraphDesc>(fh_graph_get_desc, graph); }
    GraphStatus update_graph(Graph graph, uint32_t budget = UINT32_MAX) {
        return record<GraphStatus>(fh_graph_update, graph, budget);
    }
    void cancel_graph_update(Graph graph) { call(fh_graph_cancel_update, graph); }
    List<GraphPoint> graph_points(Graph graph) const { return list<GraphPoint>({}, fh_graph_get_points, graph); }
    List<GraphLink> graph_links(Graph graph) const { return list<GraphLink>({}, fh_graph_get_links, graph); }
    Path find_path(Graph graph, const Position &from, const Position &to, const PathDesc &desc = {}) const {
        return path<Path>(List<Waypoint>(), fh_graph_find_path, graph, &from, &to, &desc);
    }

    // ==== Navigation meshes.

    Navmesh create_navmesh(const NavmeshDesc &desc = {}) { return get<Navmesh>(fh_navmesh_create, &desc); }
    void destroy(Navmesh navmesh) { call(fh_navmesh_destroy, navmesh); }
    NavmeshDesc desc(Navmesh navmesh) const { return record<FhNavmeshDesc>(fh_navmesh_get_desc, navmesh); }
    NavmeshStatus update_navmesh(Navmesh navmesh, uint32_t budget = UINT32_MAX) {
        return record<NavmeshStatus>(fh_navmesh_update, navmesh, budget);
    }
    void set_navmesh_link(Navmesh navmesh, const NavLink &link) { call(fh_navmesh_set_link, navmesh, &link, sizeof link); }
    void remove_navmesh_link(Navmesh navmesh, uint32_t key) { call(fh_navmesh_remove_link, navmesh, key); }
    void set_navmesh_area(Navmesh navmesh, const NavArea &area) { call(fh_navmesh_set_area, navmesh, &area, sizeof area); }
    void remove_navmesh_area(Navmesh navmesh, uint32_t key) { call(fh_navmesh_remove_area, navmesh, key); }
    List<NavTriangle> navmesh_triangles(Navmesh navmesh, List<NavTriangle> reuse = {}) const {
        return list(std::move(reuse), fh_navmesh_get_triangles, navmesh);
    }
    List<NavLink> navmesh_links(Navmesh navmesh, List<NavLink> reuse = {}) const {
        return list(std::move(reuse), fh_navmesh_get_links, navmesh);
    }
    List<NavArea> navmesh_areas(Navmesh navmesh, List<NavArea> reuse = {}) const {
        return list(std::move(reuse), fh_navmesh_get_areas, navmesh);
    }
    NavPath find_navmesh_path(Navmesh navmesh, const Position &from, const Position &to, uint32_t flags = 0,
                              NavPath reuse = {}) const {
        return path<NavPath>(std::move(reuse.points), fh_navmesh_find_path, navmesh, &from, &to, flags);
    }
    std::optional<NavHit> find_navmesh_nearest(Navmesh navmesh, const Position &position, float distance) const {
        return place_on_mesh(fh_navmesh_find_nearest, navmesh, &position, distance);
    }
    std::optional<NavHit> cast_navmesh_ray(Navmesh navmesh, const Position &from, const Position &to) const {
        return place_on_mesh(fh_navmesh_cast_ray, navmesh, &from, &to);
    }
    std::optional<NavHit> find_navmesh_random(Navmesh navmesh, const Position &from, float radius, uint64_t seed,
                                              uint32_t flags = 0) const {
        return place_on_mesh(fh_navmesh_find_random, navmesh, &from, radius, flags, seed);
    }
    void set_navmesh(Character character, std::optional<Navmesh> navmesh) {
        call(fh_character_set_navmesh, character, navmesh.value_or(Navmesh{}));
    }
    std::optional<Navmesh> navmesh(Character character) const { return find<Navmesh>(fh_character_get_navmesh, character); }
    NavPath navmesh_path(Character character, NavPath reuse = {}) const {
        return path<NavPath>(std::move(reuse.points), fh_character_get_navmesh_path, character);
    }

    // ==== Snapshots, bytes and keys.

    void save(Snapshot &snapshot) const { call(fh_world_save, snapshot.handle()); }
    void restore(const Snapshot &snapshot) { call(fh_world_restore, snapshot.handle()); }
    Bytes save_character(Character character) const { return detail::bytes(fh_character_save, handle(), character); }
    void load_character(Character character, Span<uint8_t> bytes) {
        call(fh_character_load, character, bytes.data(), bytes.size());
    }
    Bytes save_characters() const { return detail::bytes(fh_world_save_characters, handle()); }
    void load_characters(Span<uint8_t> bytes) { call(fh_world_load_characters, bytes.data(), bytes.size()); }
    Bytes save_level() const { return detail::bytes(fh_world_save_level, handle()); }
    void load_level(Span<uint8_t> bytes) { call(fh_world_load_level, bytes.data(), bytes.size()); }
    uint64_t level_hash() const { return get<uint64_t>(fh_world_level_hash); }
    Bytes save_graph(Graph graph) const { return detail::bytes(fh_graph_save, handle(), graph); }
    Graph load_graph(Span<uint8_t> bytes) { return get<Graph>(fh_graph_load, bytes.data(), bytes.size()); }
    Bytes save_navmesh(Navmesh navmesh) const { return detail::bytes(fh_navmesh_save, handle(), navmesh); }
    Navmesh load_navmesh(Span<uint8_t> bytes, Collider platform = {}) {
        return get<Navmesh>(fh_navmesh_load, bytes.data(), bytes.size(), platform);
    }
    void start_recording(const RecordingDesc &desc = {}) { call(fh_world_start_recording, &desc); }
    void stop_recording() { call(fh_world_stop_recording); }
    void label_recording(uint64_t label) { call(fh_world_label_recording, label); }
    Bytes save_recording() const { return detail::bytes(fh_world_save_recording, handle()); }
    void open_replay(Span<uint8_t> bytes, uint32_t flags = 0) {
        call(fh_world_open_replay, bytes.data(), bytes.size(), flags);
    }
    void seek_replay(uint64_t tick) { call(fh_world_seek_replay, tick); }
    ReplayState replay_state() const { return record<ReplayState>(fh_world_get_replay_state); }
    std::optional<Character> find_character(uint64_t key) const { return find<Character>(fh_world_find_character, key); }
    std::optional<Collider> find_collider(uint64_t key) const { return find<Collider>(fh_world_find_collider, key); }
    std::optional<Body> find_body(uint64_t key) const { return find<Body>(fh_world_find_body, key); }

private:
    static FhWorld create(const WorldDesc &desc) {
        if (fh_version() < FH_VERSION) FOOTHOLD_FAIL(FH_ERROR_INVALID_ARGUMENT, "the library is older than foothold.h");
        return detail::get<FhWorld>(fh_world_create, &desc);
    }

    static bool had_room(FhStatus status) {
        if (status != FH_ERROR_NO_ROOM) detail::check(status);
        return status == FH_OK;
    }

    static void trampoline(void *callback, Projection *projection, const Hit *hits, size_t count, size_t stride) noexcept {
        auto run = [&] { (*static_cast<VelocityCallback *>(callback))(*projection, Hits(hits, count, stride)); };
#if FOOTHOLD_EXCEPTIONS
        try {
            if (!detail::pending_exception) run();
        } catch (...) {
            detail::pending_exception = std::current_exception();
        }
#else
        run();
#endif
    }

    // Each of these calls a C function with this world as its first argument.
    template <class F, class... A> void call(F function, A... arguments) const {
        detail::check(function(handle(), arguments...));
    }
    template <class T, class F, class... A> T get(F function, A... arguments) const {
        return detail::get<T>(function, handle(), arguments...);
    }
    template <class T, class F, class... A> T record(F function, A... arguments) const {
        return detail::get_record<T>(function, handle(), arguments...);
    }
    template <class T, class F, class A> std::optional<T> find(F function, A argument) const {
        return detail::to_optional(get<T>(function, argument));
    }
    template <class T, class F, class... A> List<T> list(List<T> reuse, F function, A... arguments) const {
        return detail::list(std::move(reuse), function, handle(), arguments...);
    }
    template <class F, class... A> std::optional<Hit> cast(F function, A... arguments) const {
        Hit hit{};
        return get<uint32_t>(function, arguments..., &hit, sizeof hit) ? std::optional<Hit>(hit) : std::nullopt;
    }
    template <class F, class... A> std::optional<NavHit> place_on_mesh(F function, A... arguments) const {
        NavHit hit = record<NavHit>(function, arguments...);
        return hit.flags & FH_NAV_HIT_FOUND ? std::optional<NavHit>(hit) : std::nullopt;
    }
    template <class Found, class T, class F, class... A> Found path(List<T> reuse, F function, A... arguments) const {
        // A path with more points than fit is searched for twice: once to learn its length.
        constexpr size_t usual_length = 64;
        reuse.reserve(usual_length);
        PathSummary summary{};
        List<T> points = detail::fill_list(std::move(reuse), [&](T *items, size_t capacity, size_t *count) {
            FhStatus status = function(handle(), arguments..., &summary, sizeof summary, items, capacity, sizeof(T));
            *count = summary.waypoints;
            return status;
        });
        return {summary, std::move(points)};
    }
    template <class F, class Handle, class T, class... A>
    void set_batch(F function, Span<Handle> handles, Span<T> records, A... arguments) {
        detail::check_lengths(handles.size(), records.size());
        call(function, handles.data(), handles.size(), records.data(), sizeof(T), arguments...);
    }
    template <class F, class Handle, class T> List<T> get_batch(F function, Span<Handle> handles, List<T> records) const {
        records.resize(handles.size());
        call(function, handles.data(), handles.size(), records.data(), sizeof(T));
        return records;
    }

    std::unordered_map<uint64_t, std::unique_ptr<VelocityCallback>> callbacks_;
};

} // namespace foothold

// These are in the global namespace, like the C types, so that argument-dependent lookup finds them.
#define FOOTHOLD_COMPARABLE(Handle)                                    \
    inline bool operator==(Handle a, Handle b) { return a.id == b.id; } \
    inline bool operator!=(Handle a, Handle b) { return a.id != b.id; }
FOOTHOLD_COMPARABLE(FhBody)
FOOTHOLD_COMPARABLE(FhCharacter)
FOOTHOLD_COMPARABLE(FhCollider)
FOOTHOLD_COMPARABLE(FhGraph)
FOOTHOLD_COMPARABLE(FhNavmesh)
#undef FOOTHOLD_COMPARABLE

#endif
