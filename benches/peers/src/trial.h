// One instance of a course case: a small scene and one character's walk through it.
// Cases work in a local frame (ground at y = 0, "ahead" is +X) that the seed turns and shifts.
#pragma once
#include <optional>

#include "modes.h"

struct Sample {
    Vec feet, step, facing;
    bool grounded; // the controller says so, and the oracle agrees
    bool claims_ground;
    double depth;
};
using Path = std::vector<Sample>;

class Trial {
public:
    Random random;
    const bool as_mesh; // build from triangles instead of boxes
    const Shape *const shape; // null: the upright capsule
    double hz = 60;
    bool overlap_expected = false;
    std::string fault; // set by whatever breaks a rule common to all cases

    Trial(const Adapter &judged, Random seeded, bool from_triangles, const Options &options);
    void move_away_from_origin(double distance) { origin = origin + heading(random(0, 2 * PI)) * distance; }

    void block(Vec lo, Vec hi) { slab((lo + hi) * 0.5, (hi - lo) * 0.5, {}); }
    void slab(Vec centre, Vec half, Rotation rotation);
    // A wall whose face runs from `from` to `to`; its body is on the +Z side when that is along +X.
    void wall(Vec from, Vec to, double thickness = 0.5);
    // Ground with the given side view: points (x, y) with x never decreasing.
    void profile(const std::vector<Vec> &points, double half_width = 12);
    void floor() { profile({{-20, 0}, {20, 0}}, 20); }
    void tiled_floor(double tile, uint32_t tiles);

    // Builds the scene and drops the character from just above `feet`.
    void start(Vec feet, double settle_seconds = 0.5);
    // The same, but set back along -X so that a shape has the capsule's room however it faces.
    void approach(Vec feet) { start(feet - Vec{excess(), 0, 0}); }
    // Before the start. A shape otherwise faces anywhere, and so has to turn as it goes.
    void face(Vec way) { body.facing = yaw * way; }
    // Holds one velocity for a time, or until the character is past `stop_x`.
    Path walk(Vec velocity, double seconds, double stop_x = 1e9);
    Vec feet() const { return yaw.inverse() * (world->feet(0) - origin); }
    Vec facing() const { return yaw.inverse() * body.facing; }

    double height() const { return shape ? shape->height : HEIGHT; }
    // From its axis along a level unit vector, as it faces now.
    double extent(Vec way) const { return shape ? shape->extent(facing(), way) : RADIUS; }
    // How much farther than the capsule it reaches at most.
    double excess() const { return shape ? shape->reach - RADIUS : 0; }

private:
    const Adapter &adapter;
    const bool trace;
    Rotation yaw;
    Vec origin;
    Body body{{RADIUS, HEIGHT}, shape};
    Scene scene;
    std::optional<Oracle> oracle;
    std::optional<World> world;

    Vec to_world(Vec p) const { return origin + yaw * p; }
    bool tunnelled(Vec from, const Body &was, Vec to) const;
};
