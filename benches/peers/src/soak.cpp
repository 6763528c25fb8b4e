// Long random walks, with every tick judged by the oracle.
#include "modes.h"

namespace {

enum Fault { PENETRATION, TUNNEL, STUCK, STALL, JITTER, FLOATING, NOT_FINITE, FAULT_COUNT };
const char *const FAULT_NAMES[] = {"penetration", "tunnel", "stuck", "stall", "jitter", "floating", "nan"};

constexpr int STILL_TICKS = 20;      // motionless for this long starts the test for being stuck
constexpr int PROBE_TICKS = 6;       // which tries each of 8 directions for this long
constexpr double STILL_RANGE = 0.02; // "motionless" is staying this close

struct Walker {
    Wanderer wanderer;
    Vec wanted{}, last_step{}, anchor{};
    int still = 0, reversals = 0, ticks_in_air = 0, since_blink = 99;

    Vec next_input() {
        Vec input = wanderer.next();
        if (still >= STILL_TICKS) input = heading((still - STILL_TICKS) / PROBE_TICKS * PI / 4) * WALK_SPEED;
        if (length(input - wanted) > 0) reversals = 0, last_step = {};
        return wanted = input;
    }
};

struct Soak {
    const Oracle &oracle;
    const char *name;
    bool trace;
    double faults[FAULT_COUNT] = {}, back_faces = 0, flickers = 0, wedged = 0, deepest = 0;

    void count(Fault fault, Vec at, const Walker &walker) {
        faults[fault]++;
        if (trace)
            std::fprintf(stderr, "%s: %s at %.4f %.4f %.4f wanting %.3f %.3f, depth %.4f\n", name, FAULT_NAMES[fault], at.x, at.y,
                         at.z, walker.wanted.x, walker.wanted.z, is_finite(at) ? oracle.depth(at).any() : 0);
    }

    bool has_room_to_move(Vec feet) const {
        for (int i = 0; i < 8; i++)
            if (oracle.depth(feet + heading(i * PI / 4) * 0.1 + up(SKIN)).any() < -SKIN) return true;
        return false;
    }

    // Returns false if the character has to start again somewhere else.
    bool judge(Walker &walker, Vec before, Vec after, bool was_grounded, bool grounded) {
        auto report = [&](Fault fault) { count(fault, after, walker); };
        if (!is_finite(after)) return report(NOT_FINITE), false;
        if (oracle.tunnelled(before, after)) return report(TUNNEL), false;

        // Meshes may be treated as one-sided, so walking into the back of a triangle is counted apart.
        Oracle::Depth depth = oracle.depth(after);
        if (depth.back > MAX_DEPTH && depth.back > depth.front + 1e-3) return back_faces++, false;
        deepest = std::max(deepest, depth.front);
        if (depth.front > MAX_DEPTH) report(PENETRATION);
        if (grounded && !oracle.supported(after)) report(FLOATING);

        Vec step = after - before;
        if (was_grounded && length(flat(step)) < 0.5 * WALK_SPEED * DT && oracle.in_the_open(after, 0.2, 30)) report(STALL);

        walker.since_blink++;
        if (grounded && walker.ticks_in_air > 0 && walker.ticks_in_air <= 2) {
            flickers += walker.since_blink <= 10;
            walker.since_blink = 0;
        }
        walker.ticks_in_air = grounded ? 0 : walker.ticks_in_air + 1;

        bool reversed = length(step) > 1e-3 && length(walker.last_step) > 1e-3 &&
                        dot(step, walker.last_step) < -0.5 * length(step) * length(walker.last_step);
        walker.reversals = reversed ? walker.reversals + 1 : 0;
        walker.last_step = step;
        if (walker.reversals >= 3) report(JITTER);

        if (length(after - walker.anchor) > STILL_RANGE) walker.anchor = after, walker.still = 0;
        if (++walker.still == STILL_TICKS + 8 * PROBE_TICKS) {
            if (has_room_to_move(after)) report(STUCK);
            else wedged++;
            return false;
        }
        return !fell_off(oracle, after, grounded);
    }
};

} // namespace

bool run_soak(const Options &options) {
    uint32_t count = options.characters ? options.characters : 200, ticks = options.ticks ? options.ticks : 2500;
    std::vector<Table::Cell> columns{"level", "adapter"};
    columns.insert(columns.end(), FAULT_NAMES, FAULT_NAMES + FAULT_COUNT);
    columns.insert(columns.end(), {"deepest_mm", "back_faces", "flicker", "wedged", "speed_pct", "grounded_pct"});
    Table table(columns);
    bool first_is_clean = true;

    for (const std::string &level : options.all_levels()) {
        if (!options.selects(level_name(level))) continue;
        Scene scene = make_scene(level, options.seed, count);
        Oracle oracle(scene);
        std::vector<Vec> spawns = oracle.spawn_points(8 * count, 0, Random(options.seed, 1));

        for (const Adapter &adapter : options.adapters) {
            World world(adapter, scene);
            if (!world.add_characters({spawns.begin(), spawns.begin() + count}, false)) throw std::runtime_error("no characters");
            std::vector<Walker> walkers;
            for (uint32_t i = 0; i < count; i++) walkers.push_back({{Random(options.seed, 2 + i)}});

            Soak soak{oracle, adapter.name(), options.trace};
            std::vector<std::pair<Vec, bool>> before(count);
            double distance = 0, grounded = 0;
            size_t next_spawn = count;
            for (uint32_t tick = 0; tick < ticks; tick++) {
                for (uint32_t i = 0; i < count; i++) {
                    before[i] = {world.feet(i), world.grounded(i)};
                    world.want(i, walkers[i].next_input());
                }
                world.tick(DT);
                for (uint32_t i = 0; i < count; i++) {
                    auto [from, was_grounded] = before[i];
                    if (is_finite(world.feet(i))) distance += length(flat(world.feet(i) - from));
                    grounded += world.grounded(i);
                    if (soak.judge(walkers[i], from, world.feet(i), was_grounded, world.grounded(i))) continue;
                    world.teleport(i, spawns[next_spawn++ % spawns.size()]);
                    walkers[i] = {walkers[i].wanderer};
                }
            }

            double total = double(count) * ticks;
            std::vector<Table::Cell> row{scene.name, adapter.name()};
            for (double faults : soak.faults) {
                row.emplace_back(faults * 1e6 / total, 1);
                if (faults > 0 && &adapter == &options.adapters[0]) first_is_clean = false;
            }
            if (soak.back_faces > 0 && &adapter == &options.adapters[0]) first_is_clean = false;
            row.insert(row.end(), {{soak.deepest * 1e3, 1}, {soak.back_faces * 1e6 / total, 1},
                                   {soak.flickers * 1e6 / total, 1}, {soak.wedged * 1e6 / total, 1},
                                   {100 * distance / (total * WALK_SPEED * DT), 1}, {100 * grounded / total, 1}});
            table.add(row);
        }
    }
    if (!options.json) std::printf("Faults per million character-ticks, from %.0f for each row\n", double(count) * ticks);
    table.print(options.json);
    return first_is_clean;
}
