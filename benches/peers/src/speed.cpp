// Cost per character and tick. The adapters take turns, so that they share whatever else loads the machine.
#include <malloc.h>

#include <list>

#include "runner.h"

namespace {

constexpr uint32_t WARM_UP_TICKS = 30, TICKS_PER_TURN = 20;

double heap_bytes() {
    auto info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

struct Entrant : Runner {
    using Runner::Runner;
    const char *name = nullptr;
    double bytes = 0;
};

void compare(const Workload &work, const Options &options, Table &table) {
    uint32_t count = options.characters ? options.characters : 1000, ticks = options.ticks ? options.ticks : 240;
    Site site(work, options.seed, count);
    std::list<Entrant> entrants;
    for (const Adapter &adapter : options.adapters) {
        Entrant &entrant = entrants.emplace_back(adapter, site);
        entrant.name = adapter.name();
        entrant.frame = [&](World &world) { world.tick(DT, options.threads); };
        double heap = heap_bytes();
        if (!entrant.populate()) {
            std::fprintf(stderr, "%s does not support %s\n", entrant.name, work.name.c_str());
            entrants.pop_back();
            continue;
        }
        entrant.warm_up(WARM_UP_TICKS);
        entrant.bytes = heap_bytes() - heap;
    }
    for (uint32_t done = 0; done < ticks; done += TICKS_PER_TURN)
        for (Entrant &entrant : entrants) entrant.run(std::min(TICKS_PER_TURN, ticks - done));

    double total = double(count) * ticks;
    for (const Entrant &entrant : entrants) {
        auto &sum = entrant.sum;
        table.add({work.name, entrant.name, {sum.cpu * 1e6 / total, 3}, {sum.wall * 1e6 / total, 3},
                   {sum.cpu / entrants.front().sum.cpu, 2}, {sum.distance / count, 2}, {100 * sum.grounded / total, 1},
                   {sum.respawns, 0}, {entrant.bytes / count, 0}});
    }
}

} // namespace

bool run_speed(const Options &options) {
    std::vector<Workload> workloads = moving_workloads(options);
    if (options.levels.empty())
        for (std::string level : {"town", "terrain"}) workloads.push_back({"idle-" + level, level, false, false, options.shape});
    Table table({"workload", "adapter", "cpu_us", "wall_us", "vs_first", "metres", "grounded_pct", "respawns", "heap_bytes"});
    for (const Workload &work : workloads)
        if (options.selects(work.name)) compare(work, options, table);
    table.print(options.json);
    return true;
}
