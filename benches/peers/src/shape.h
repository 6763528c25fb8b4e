// The shapes that a character can have, and their geometry once placed and turned.
#pragma once
#include <string>
#include <vector>

#include "../adapter_shapes.h"
#include "convex.h"

constexpr double TURN_SPEED = 360; // degrees per second

// The turn from one level direction to another, in the sense of heading().
inline double angle_between(Vec from, Vec to) { return std::atan2(cross(to, from).y, dot(from, to)); }

// Anything but the upright capsule. Its lowest point is level with its feet, and its first part is the widest.
struct Shape {
    std::string name;
    std::vector<BenchPart> parts;
    double reach = 0;         // of its farthest point from the axis that it turns about
    double height = 0;
    double foot_rounding = 0; // of the parts that it stands on
    double thinnest = 1e9;    // the least half extent of a part

    Shape(std::string its_name, std::vector<BenchPart> its_parts);
    // Null for "capsule".
    static const Shape *named(const std::string &name);

    std::vector<Convex> placed(Vec feet, Vec facing) const;
    // How far it reaches from its feet along a unit vector.
    double extent(Vec facing, Vec way) const;
    // How far above a plane its feet are when it rests on that.
    double rest_height(Vec facing, Vec normal) const { return extent(facing, normal * -1) / normal.y; }
};

// It stands upright on its feet.
struct Capsule {
    double radius, height;
    Vec low(Vec feet) const { return feet + up(radius); }
    Vec high(Vec feet) const { return feet + up(height - radius); }
};

// A character as it is now: the shape if it has one, and otherwise the capsule.
struct Body {
    Capsule capsule;
    const Shape *shape = nullptr;
    Vec facing{0, 0, 1};

    // A point well inside each part.
    std::vector<Vec> cores(Vec feet) const;
};
