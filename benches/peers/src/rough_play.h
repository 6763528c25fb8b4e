// One run of the rough soak: one controller on one level in one style of play.
#pragma once
#include "modes.h"
#include "rough_judge.h"

namespace rough {

struct Style {
    const char *name;
    uint32_t needs; // BENCH_ features
    bool varied;    // odd sizes, settings and ticks, and dashes
};

struct Level {
    Level(const std::string &level, uint64_t seed, bool for_moves);

    Scene scene;
    Oracle oracle;
    bool dense; // its triangles are far smaller than an actor, so it is small and costly

    // A point on a walkable triangle.
    Vec any_floor(Random &random) const;
    // Whether the body would be within the level, and clear of it by 2 cm.
    bool has_room(Vec feet, const Body &body) const;

private:
    std::vector<Triangle> floors;
    std::vector<double> running_area;
};

struct Tally {
    double ticks = 0, faults[FAULT_COUNT] = {}, ticks_in[BENCH_MODE_COUNT] = {};

    void add(const Tally &other) {
        ticks += other.ticks;
        for (int fault = 0; fault < FAULT_COUNT; fault++) faults[fault] += other.faults[fault];
        for (int mode = 0; mode < BENCH_MODE_COUNT; mode++) ticks_in[mode] += other.ticks_in[mode];
    }
};

Tally play(const Adapter &adapter, const Level &level, const Style &style, const Options &options);

} // namespace rough
