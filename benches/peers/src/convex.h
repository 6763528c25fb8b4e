// The gap between convex things, from their farthest points in each direction.
#pragma once
#include "geometry.h"

// An upright box or cylinder, grown by `rounding`. A capsule is a box with only a length.
struct Convex {
    Vec centre, half, facing; // half.z lies along the facing
    double rounding;
    bool is_cylinder;

    // The farthest point along `way`, without the rounding and with `erosion` taken off every face.
    Vec support(Vec way, double erosion = 0) const;
    // How far it reaches along a unit vector.
    double extent(Vec way) const { return dot(support(way), way) + rounding; }
    Bounds bounds() const;
};

struct Separation {
    double gap; // negative for a depth; above `most`, it is only known to be so
    Vec away;   // the unit vector along which the first thing leaves the second
};
Separation separation(const Convex &part, const Triangle &triangle, double most);
Separation separation(const Convex &part, const Convex &other, double most);
