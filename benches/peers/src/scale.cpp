// How the cost changes with more characters, more threads, single calls and a changing level.
// Each figure stands beside a baseline from the same run, and most are the best of three rounds.
#include <deque>
#include <list>

#include "runner.h"

namespace {

constexpr uint32_t ROUNDS = 3, SETTLING_TICKS = 20, PLATFORMS = 200, CRATES = 200, CRATES_PER_TICK = 5;

// Platforms that circle and rise through the ground at walking pace, so that they carry, push and lift.
struct Platforms {
    std::vector<Vec> homes;
    std::vector<uint64_t> props{};
    std::vector<float> centres = std::vector<float>(3 * homes.size());
    double time = 0;

    void operator()(World &world) {
        time += DT;
        for (size_t i = 0; i < homes.size(); i++) {
            Vec centre = homes[i] + heading(time + i) * 2 + up(0.3 + 0.5 * std::sin(0.7 * time + i));
            if (i == props.size()) props.push_back(world.add_prop(centre, {1.5, 0.1, 1.5}));
            for (int axis = 0; axis < 3; axis++) centres[3 * i + axis] = centre[axis];
        }
        world.move_props(props, centres, DT);
        world.tick(DT);
    }
};

// Crates that appear all over the level, and vanish when there are too many.
struct Churn {
    std::vector<Vec> places;
    std::deque<uint64_t> props{};
    size_t next = 0;

    void operator()(World &world) {
        do props.push_back(world.add_prop(places[next++ % places.size()] + up(0.4), {0.5, 0.5, 0.5}));
        while (props.size() < CRATES + CRATES_PER_TICK);
        for (; props.size() > CRATES; props.pop_front()) world.remove_prop(props.front());
        world.tick(DT);
    }
};

// Microseconds per character and tick for each runner. They take turns, and all walk for the same time,
// since the share of characters who have met a wall grows with it.
std::vector<double> best_costs(std::list<Runner> &runners, uint32_t ticks, double Runner::Totals::*clock) {
    std::vector<double> best(runners.size(), INFINITY);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        auto cost = best.begin();
        for (Runner &runner : runners) {
            runner.warm_up(round == 0 ? SETTLING_TICKS : 1); // the others' turns have emptied the CPU's caches
            runner.run(ticks);
            *cost = std::min(*cost, runner.sum.*clock * 1e6 / ticks / runner.site.spawns.size());
            ++cost;
        }
    }
    return best;
}

struct Study {
    const Options &options;
    const Adapter &adapter;
    const Workload &work;
    Table &table;
    uint32_t count = options.characters ? options.characters : 1000, ticks = options.ticks ? options.ticks : 300;

    bool selects(const std::string &measure) const { return options.selects(measure + "/" + work.name); }

    void report(const std::string &measure, double figure, double baseline, const char *unit) const {
        table.add({measure, work.name, adapter.name(), {figure / baseline, 2}, {figure, 3}, {baseline, 3}, unit});
    }

    Runner &add_runner(std::list<Runner> &runners, const Site &site) const {
        Runner &runner = runners.emplace_back(adapter, site);
        if (!runner.populate()) throw std::runtime_error(std::string(adapter.name()) + " does not support " + work.name);
        return runner;
    }

    void characters(const Site &few, const Site &more) const {
        Site most(work, options.seed, 100 * count);
        std::list<Runner> runners;
        for (const Site *site : {&few, &more, static_cast<const Site *>(&most)}) add_runner(runners, *site);
        auto cost = best_costs(runners, ticks / 30 + 1, &Runner::Totals::cpu);
        report("characters-x10", cost[1], cost[0], "us per character, against the base number");
        report("characters-x100", cost[2], cost[0], "us per character, against the base number");
    }

    void threads(const Site &site) const {
        uint32_t many = std::max(2u, options.threads);
        std::list<Runner> runners;
        add_runner(runners, site);
        add_runner(runners, site).frame = [=](World &world) { world.tick(DT, many); };
        auto cost = best_costs(runners, ticks / 15 + 1, &Runner::Totals::wall);
        report("threads-" + std::to_string(many), cost[0], cost[1], "wall us per character on one thread, against several");
    }

    // The median tick of a great many, once they have had time to spread and to meet walls.
    void multitude() const {
        uint32_t many = std::max(2u, options.threads);
        Site site(work, options.seed, 50 * count);
        std::list<Runner> runners;
        Runner &runner = add_runner(runners, site);
        runner.frame = [=](World &world) { world.tick(DT, many); };
        runner.warm_up(3 * SETTLING_TICKS);
        std::vector<double> times(ticks / 10 + 1);
        for (double &time : times) {
            runner.warm_up(0);
            runner.tick();
            time = runner.sum.wall * 1e3;
        }
        std::sort(times.begin(), times.end());
        report("multitude", times[times.size() / 2], DT * 1e3, "wall ms for a tick of 50 times as many on threads, against 60 Hz");
    }

    void floor(const Site &site) const {
        std::list<Runner> runners;
        add_runner(runners, site);
        Runner &still = add_runner(runners, site);
        still.warm_up(SETTLING_TICKS);
        still.frame = [](World &world) { world.exchange(); };
        auto cost = best_costs(runners, ticks / 5 + 1, &Runner::Totals::cpu);
        report("floor", cost[1], cost[0], "us per character for inputs and states alone, against a whole frame");
    }

    // The plain characters are fed what the feelers made of the input, so both walk the same ground.
    void feelers(const Site &site) const {
        std::list<Runner> runners;
        Runner &steered = add_runner(runners, site), &plain = add_runner(runners, site);
        steered.world.use_feelers();
        plain.leader = &steered;
        for (uint32_t tick = 0; tick < SETTLING_TICKS + ticks; tick++) {
            if (tick == SETTLING_TICKS) steered.sum = plain.sum = {};
            steered.tick();
            plain.tick();
        }
        double share = 1e6 / ticks / count;
        report("feelers", steered.sum.cpu * share, plain.sum.cpu * share, "us per character with ray feelers, against without");
    }

    void single_moves(const Site &site) const {
        std::list<Runner> runners;
        Runner &batch = add_runner(runners, site), &single = add_runner(runners, site);
        single.frame = [](World &world) { world.move_each(DT); };
        auto cost = best_costs(runners, ticks / 5 + 1, &Runner::Totals::cpu);
        report("move", cost[1], cost[0], "us per character by single calls, against the batch");
        report("move-distance", single.sum.distance / count, batch.sum.distance / count, "metres in the last round, likewise");
    }

    void spikes(const std::string &measure, const Site &site, std::function<void(World &)> frame) const {
        if (!selects(measure)) return;
        std::list<Runner> runners;
        Runner &runner = add_runner(runners, site);
        runner.frame = std::move(frame);
        runner.warm_up(SETTLING_TICKS);
        double slow = INFINITY, median = 1;
        std::vector<double> times(ticks);
        for (uint32_t round = 0; round < ROUNDS; round++) {
            for (double &time : times) time = runner.tick() * 1e3;
            std::sort(times.begin(), times.end());
            double percentile_99 = times[ticks - 1 - ticks / 100], middle = times[ticks / 2];
            if (percentile_99 / middle < slow / median) slow = percentile_99, median = middle;
        }
        report(measure, slow, median, "ms for the 99th-percentile tick, against the median");
    }

    void run() const {
        const char *const measures[] = {"floor", "characters", "threads", "multitude", "move", "feelers",
                                        "spikes", "spikes-platforms", "spikes-churn"};
        if (std::none_of(std::begin(measures), std::end(measures), [&](const char *m) { return selects(m); })) return;
        Site site(work, options.seed, count);
        if (selects("floor")) floor(site);
        if (selects("characters") || selects("threads")) {
            Site more(work, options.seed, 10 * count);
            if (selects("characters")) characters(site, more);
            if (selects("threads")) threads(more);
        }
        if (selects("multitude")) multitude();
        if (adapter.move_each && selects("move")) single_moves(site);
        if (adapter.use_feelers && selects("feelers")) feelers(site);
        spikes("spikes", site, [](World &world) { world.tick(DT); });
        // The props would cover most of a crowd's plaza.
        if (!adapter.add_prop || work.collide) return;
        spikes("spikes-platforms", site, Platforms{site.oracle.spawn_points(PLATFORMS, 0, Random(~options.seed, 0))});
        spikes("spikes-churn", site, Churn{site.oracle.spawn_points(10 * CRATES, 0, Random(~options.seed, 1))});
    }
};

// From the arrays to the end of a first tick on the mesh, so that work put off until then counts too.
void time_large_mesh(const Options &options, Table &table) {
    Scene scene = make_hills(Random(options.seed), 708); // 1,002,528 triangles
    Vec middle = scene.vertex(scene.xyz.size() / 6);
    std::vector<double> best(options.adapters.size(), INFINITY);
    for (uint32_t round = 0; round < ROUNDS; round++)
        for (size_t a = 0; a < best.size(); a++) {
            double start = seconds(CLOCK_PROCESS_CPUTIME_ID);
            World world(options.adapters[a], scene);
            if (!world.add_characters({middle + up(0.1)}, false)) throw std::runtime_error("no characters");
            world.tick(DT);
            best[a] = std::min(best[a], seconds(CLOCK_PROCESS_CPUTIME_ID) - start);
        }
    for (size_t a = 0; a < best.size(); a++)
        table.add({"mesh", "hills", options.adapters[a].name(), {best[a] / best[0], 2}, {best[a], 3}, {best[0], 3},
                   "s for a million triangles, against the first adapter"});
}

} // namespace

bool run_scale(const Options &options) {
    Table table({"measure", "workload", "adapter", "ratio", "figure", "baseline", "meaning"});
    // The first adapter only: 100,000 characters would take the peers many minutes.
    for (const Workload &work : moving_workloads(options)) Study{options, options.adapters[0], work, table}.run();
    if (options.selects("mesh/hills")) time_large_mesh(options, table);
    table.print(options.json);
    return true;
}
