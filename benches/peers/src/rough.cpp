// The rough soak: jumps, crouches, dashes, uneven ticks, odd sizes, platforms, crowds and force drive on nasty levels.
#include <map>

#include "rough_play.h"

using namespace rough;

namespace {

const Style STYLES[] = {
    {"plain-tick", BENCH_TICKED, false},
    {"plain-move", 0, false},
    {"varied-tick", BENCH_TICKED, true},
    {"varied-move", 0, true},
    {"platform-tick", BENCH_PLATFORMS | BENCH_TICKED, true},
    {"platform-move", BENCH_PLATFORMS, true},
    {"crowd-tick", BENCH_COLLIDES | BENCH_TICKED, true},
    {"crowd-move", BENCH_COLLIDES, true},
    {"force-tick", BENCH_FORCE_DRIVEN | BENCH_TICKED, true},
    {"moves-plain", BENCH_MOVES | BENCH_TICKED, false},
    {"moves-varied", BENCH_MOVES | BENCH_TICKED, true},
    {"moves-platform", BENCH_MOVES | BENCH_PLATFORMS | BENCH_TICKED, true},
    {"moves-crowd", BENCH_MOVES | BENCH_COLLIDES | BENCH_TICKED, true},
};

bool can_play(const Adapter &adapter, const Style &style) { return adapter.actor_features && !(style.needs & ~adapter.actor_features()); }

bool is_chosen(const Options &options, const Level &level, const Style &style) {
    // Rigid bodies on so dense a mesh take longer than all the rest, so that run has to be asked for.
    if (level.dense && style.needs & BENCH_FORCE_DRIVEN && options.only.find("force") == std::string::npos) return false;
    return options.selects(level.scene.name + "/" + style.name);
}

// A fault is left blank if it lies in a report that the controller does not make.
void add_row(Table &table, const char *by, const std::string &part, const Adapter &adapter, const Tally &tally, bool per_million) {
    if (tally.ticks == 0) return;
    std::vector<Table::Cell> row{by, part, adapter.name(), {tally.ticks, 0}};
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        uint32_t needs = fault == STUCK ? BENCH_REPORTS_STUCK : fault == STALLS ? BENCH_REPORTS_VELOCITY : 0;
        double count = needs & ~adapter.actor_features() ? NAN : tally.faults[fault];
        row.emplace_back(per_million ? count * 1e6 / tally.ticks : count, per_million ? 2 : 0);
    }
    table.add(row);
}

} // namespace

bool run_rough(const Options &options) {
    std::vector<Table::Cell> columns{"by", "part", "adapter", "ticks"};
    columns.insert(columns.end(), FAULT_NAMES, FAULT_NAMES + FAULT_COUNT);
    Table table(columns);
    std::map<const Adapter *, Tally> totals;
    std::map<std::pair<const Style *, const Adapter *>, Tally> by_style;

    for (const std::string &name : options.all_levels({"rubble", "boxes", "plates", "scan"})) {
        Level level(name, options.seed, false), for_moves(name, options.seed, true);
        for (const Adapter &adapter : options.adapters) {
            Tally on_level;
            for (const Style &style : STYLES) {
                if (!can_play(adapter, style) || !is_chosen(options, level, style)) continue;
                Tally tally = play(adapter, style.needs & BENCH_MOVES ? for_moves : level, style, options);
                for (Tally *sum : {&on_level, &by_style[{&style, &adapter}], &totals[&adapter]}) sum->add(tally);
            }
            add_row(table, "level", level.scene.name, adapter, on_level, false);
        }
    }
    for (const auto &[key, tally] : by_style) add_row(table, "style", key.first->name, *key.second, tally, false);
    for (const auto &[adapter, tally] : totals) add_row(table, "all", "per million", *adapter, tally, true);

    if (!options.json) std::puts("Episodes of each fault, in so many character-ticks");
    table.print(options.json);
    const Tally &first = totals[&options.adapters[0]];
    if (!options.json && first.ticks_in[BENCH_WALKS] > 0) {
        const char *const MODES[] = {"walking", "on ladders", "swimming", "mantling", "vaulting", "hanging", "sliding", "on wall runs"};
        std::printf("Ticks with moves:");
        for (int mode = 0; mode < BENCH_MODE_COUNT; mode++) std::printf("%s %.0f %s", mode ? "," : "", first.ticks_in[mode], MODES[mode]);
        std::puts("");
    }
    return first.ticks > 0 && std::all_of(first.faults, first.faults + FAULT_COUNT, [](double count) { return count == 0; });
}
