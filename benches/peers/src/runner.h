// What the two timed modes share: a level with its spawn points, and a world of wanderers under the clock.
#pragma once
#include <ctime>
#include <functional>

#include "modes.h"

inline double seconds(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

struct Workload {
    std::string name, level;
    bool moving = true, collide = false;
    const Shape *shape = nullptr;
};

// One for each level, and unless the levels were named, a crowd. A shape has the two open levels.
inline std::vector<Workload> moving_workloads(const Options &options) {
    std::vector<Workload> workloads;
    for (const std::string &level : options.shape ? options.all_levels({"town", "terrain"}) : options.all_levels())
        workloads.push_back({level_name(level), level, true, false, options.shape});
    if (options.levels.empty() && !options.shape) workloads.push_back({"crowd", "plaza", true, true});
    return workloads;
}

struct Site {
    Workload work;
    uint64_t seed;
    Scene scene;
    Oracle oracle;
    std::vector<Vec> spawns;

    Site(const Workload &workload, uint64_t from_seed, uint32_t characters)
        : work(workload), seed(from_seed), scene(make_scene(work.level, seed, characters)), oracle(scene),
          spawns(oracle.spawn_points(characters, work.collide ? 2 * RADIUS + 0.2 : 0, Random(seed, 1), work.shape)) {}
};

class Runner {
public:
    struct Totals {
        double cpu = 0, wall = 0, distance = 0, grounded = 0, respawns = 0;
    } sum;
    const Site &site;
    World world;
    // What is timed; by default one tick on one thread.
    std::function<void(World &)> frame = [](World &w) { w.tick(DT); };
    // If set, its characters are given the wishes that this one's steering last made.
    const Runner *leader = nullptr;

    Runner(const Adapter &adapter, const Site &where) : site(where), world(adapter, site.scene), before(site.spawns.size()) {
        for (size_t i = 0; i < before.size(); i++) wanderers.push_back({Random(site.seed, 2 + i)});
    }

    // False if the controller cannot do this workload. No shape turns, since only some controllers sweep a turn.
    bool populate() {
        world.use_shape(site.work.shape, 0);
        return world.add_characters(site.spawns, site.work.collide);
    }

    // Adds to `sum`, and returns the frame's CPU seconds.
    double tick() {
        for (uint32_t i = 0; i < before.size(); i++) {
            before[i] = world.feet(i);
            world.want(i, site.work.moving ? wanderers[i].next() : Vec{});
        }
        if (leader) world.want_as_steered(leader->world);
        double wall = seconds(CLOCK_MONOTONIC), start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        frame(world);
        double cpu = seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
        sum.wall += seconds(CLOCK_MONOTONIC) - wall;
        sum.cpu += cpu;
        for (uint32_t i = 0; i < before.size(); i++) {
            sum.distance += length(flat(world.feet(i) - before[i]));
            sum.grounded += world.grounded(i);
            if (!fell_off(site.oracle, world.feet(i), world.grounded(i))) continue;
            world.teleport(i, site.spawns[next_spawn++ % site.spawns.size()]);
            sum.respawns++;
        }
        return cpu;
    }

    void run(uint32_t ticks) {
        while (ticks--) tick();
    }

    // Runs without counting, and starts the totals again.
    void warm_up(uint32_t ticks) {
        run(ticks);
        sum = {};
    }

private:
    std::vector<Wanderer> wanderers;
    std::vector<Vec> before;
    size_t next_spawn = 0;
};
