// Where a plain character has been shown to walk. No navigation mesh is consulted.
#pragma once
#include <functional>

#include "../src/scene.h"

// The points of a lattice on the map at which it stood, and the straight walks between them that it made both ways.
struct Walks {
    std::vector<Vec> places;
    std::vector<std::vector<int>> neighbours;

    // The largest part that is found from a few random places.
    static Walks of(const Scene &scene, Random random);

    struct Ways {
        std::vector<double> metres; // infinite where there is none
        std::vector<int> next;      // -1 at the goal, and where there is none
    };
    // The shortest ways to a place, through those that are open.
    Ways ways_to(int goal, const std::function<bool(Vec)> &is_open = nullptr) const;
    int nearest(Vec point) const;
    // Random places that are `spacing` or more apart.
    std::vector<int> spread(size_t count, double spacing, Random &random) const;
};
