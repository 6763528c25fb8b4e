// Times Foothold's navigation beside Recast and DetourCrowd: navigation [LEVEL.obj...]
#include <malloc.h>

#include <cstdio>
#include <ctime>

#include "building.h"
#include "recast.h"
#include "walks.h"
#include "world.h"

namespace {

constexpr double SPEED = 3;
constexpr int TICKS = 900, BAKES = 3, PATHS = 500, PLACES_EACH = 16;
constexpr double THERE = 1.5; // metres from its goal at which a roaming agent is given another

// Seconds of this thread's processor time.
template <class Work> double timed(Work work) {
    auto now = [] {
        timespec time;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return time.tv_sec + 1e-9 * time.tv_nsec;
    };
    double start = now();
    work();
    return now() - start;
}

double megabytes_in_use() {
    struct mallinfo2 heap = mallinfo2();
    return (heap.uordblks + heap.hblkhd) / 1e6;
}

// Both engines get the same triangles.
struct Level {
    Scene scene;
    Walks walks = Walks::of(scene, Random(1));
};

void baking(const Level &level) {
    double recast = INFINITY, ground = INFINITY, whole = INFINITY, megabytes = 0;
    FhNavmeshStatus status{};
    for (int bake = 0; bake < BAKES; bake++) {
        World plain(level.scene), linked(level.scene);
        FhNavmesh navmesh;
        recast = std::min(recast, timed([&] { RecastMesh mesh(level.scene); }));
        ground = std::min(ground, timed([&] { plain.bake(false); }));
        double before = megabytes_in_use();
        whole = std::min(whole, timed([&] { navmesh = linked.bake(); }));
        megabytes = megabytes_in_use() - before, status = linked.update(navmesh, 0);
    }
    std::printf("  baking: %.0f ms against %.0f, ratio %.2f; links %.0f ms more; %u polygons, %u links, %.2f MB\n", 1e3 * ground,
                1e3 * recast, ground / recast, 1e3 * (whole - ground), status.polygons, status.links, megabytes);
}

void paths(const Level &level, const RecastMesh &mesh) {
    World world(level.scene);
    FhNavmesh navmesh = world.bake(false);
    Random random(2);
    double ours = 0, theirs = 0;
    int found[2] = {}, both = 0;
    std::vector<FhNavPoint> points(4096);
    for (int path = 0; path < PATHS; path++) {
        std::vector<int> ends = level.walks.spread(2, 0, random);
        FhPosition from = position_of(level.walks.places[ends[0]]), to = position_of(level.walks.places[ends[1]]);
        FhPathSummary summary;
        ok(fh_navmesh_find_path(world.handle, navmesh, &from, &to, 0, &summary, sizeof summary, points.data(), points.size(), sizeof points[0]));
        std::optional<double> metres = mesh.path_length(vec(from), vec(to));
        found[0] += summary.outcome == FH_SEARCH_FOUND, found[1] += metres.has_value();
        if (summary.outcome != FH_SEARCH_FOUND || !metres) continue;
        for (uint32_t at = 1; at < summary.waypoints; at++) ours += length(flat(vec(points[at].position) - vec(points[at - 1].position)));
        theirs += *metres, both++;
    }
    std::printf("  paths: %.2f m against %.2f, ratio %.3f; found %d and %d of %d\n", ours / both, theirs / both, ours / theirs, found[0],
                found[1], PATHS);
}

// With the methods of RecastCrowd.
struct FootholdCrowd {
    World world;
    FhNavmesh navmesh = world.bake();
    std::vector<FhCharacter> agents;

    FootholdCrowd(const Scene &scene, const std::vector<Vec> &starts) : world(scene) {
        for (Vec start : starts) {
            agents.push_back(world.spawn(start, SCENERY | PEOPLE));
            ok(fh_character_set_navmesh(world.handle, agents.back(), navmesh));
        }
    }
    void send(size_t agent, Vec to) { world.send(agents[agent], {}, to); }
    void tick(double) { world.tick(); }
    Vec feet(size_t agent) const { return world.feet(agents[agent]); }
};

// Gives agents their goals, and times their ticks. In a horde all have one goal; otherwise each roams by itself.
struct Errands {
    const Walks &walks;
    bool is_horde;
    std::vector<Vec> places, goals{};
    Random random{3};
    double metres = 0;

    template <class Crowd> double tick(Crowd &crowd) {
        std::vector<size_t> idle;
        for (size_t agent = 0; agent < places.size(); agent++) {
            Vec feet = crowd.feet(agent);
            bool is_new = agent == goals.size();
            metres += is_new ? 0 : length(flat(feet - places[agent])), places[agent] = feet;
            if (!is_new && (is_horde || length(goals[agent] - feet) > THERE)) continue;
            goals.resize(std::max(goals.size(), agent + 1));
            goals[agent] = is_horde && agent > 0 ? goals[0] : walks.places[random.next() % walks.places.size()];
            idle.push_back(agent);
        }
        return timed([&] {
            for (size_t agent : idle) crowd.send(agent, goals[agent]);
            crowd.tick(DT);
        });
    }
};

std::vector<Vec> starts_for(const Level &level, size_t count) {
    Random random(4);
    std::vector<Vec> starts;
    for (int place : level.walks.spread(count, 0.7, random)) starts.push_back(level.walks.places[place]);
    return starts;
}

void ticks(const Level &level, RecastMesh &mesh, size_t count, bool is_horde) {
    std::vector<Vec> starts = starts_for(level, count);
    FootholdCrowd ours(level.scene, starts);
    RecastCrowd theirs(mesh, starts, SPEED);
    Errands errands[2] = {{level.walks, is_horde, starts}, {level.walks, is_horde, starts}};
    double seconds[2] = {}, each = double(count) * TICKS;
    // In turns of a second, so that both meet the same load on the machine.
    for (int second = 0; second < TICKS / 60; second++) {
        for (int tick = 0; tick < 60; tick++) seconds[0] += errands[0].tick(ours);
        for (int tick = 0; tick < 60; tick++) seconds[1] += errands[1].tick(theirs);
    }
    std::printf("  %zu %s: %.0f ns against %.0f, %.2f times as fast; they go at %.2f and %.2f m/s\n", count, is_horde ? "in a horde" : "roaming",
                1e9 * seconds[0] / each, 1e9 * seconds[1] / each, seconds[1] / seconds[0], errands[0].metres / (each * DT),
                errands[1].metres / (each * DT));
}

// A crate is put somewhere else whenever the mesh has caught up, so tiles are being baked in every tick.
void rebuilding(const Level &level, size_t count) {
    std::vector<Vec> starts = starts_for(level, count);
    FootholdCrowd crowd(level.scene, starts);
    Errands errands{level.walks, false, starts};
    for (int tick = 0; tick < 120; tick++) errands.tick(crowd);
    uint32_t budget = count / 2, moves = 0;
    FhCollider crate{};
    std::vector<double> seconds;
    for (bool is_baked = true; seconds.size() < 2 * TICKS;) {
        if (is_baked) {
            if (moves++) ok(fh_collider_destroy(crowd.world.handle, crate));
            crate = crowd.world.add(Box::of(starts[errands.random.next() % count] + up(0.5), {0.5, 0.5, 0.5}, {}));
        }
        double update = timed([&] { is_baked = crowd.world.update(crowd.navmesh, budget).progress == 1; });
        seconds.push_back(update + errands.tick(crowd));
    }
    std::sort(seconds.begin(), seconds.end());
    double median = seconds[seconds.size() / 2], high = seconds[seconds.size() * 99 / 100];
    std::printf("  %zu while tiles rebuild, budget %u: median %.0f us, 99th percentile %.0f, ratio %.2f; %.0f ticks for a change\n", count, budget,
                1e6 * median, 1e6 * high, high / median, double(seconds.size()) / moves);
}

void measure(Scene scene) {
    scene.turn_boxes_into_triangles();
    Level level{scene};
    std::printf("%s, %zu triangles\n", scene.name.c_str(), scene.indices.size() / 3);
    RecastMesh mesh(scene);
    baking(level);
    paths(level, mesh);
    for (size_t count : {200, 2000}) {
        if (level.walks.places.size() < PLACES_EACH * count) continue;
        for (bool is_horde : {false, true}) ticks(level, mesh, count, is_horde);
        rebuilding(level, count);
    }
}

} // namespace

int main(int count, char **words) try {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::puts("Foothold's figure comes first, and then Recast's or Detour's.");
    for (int index = 1; index < count; index++) measure(make_level(words[index], 1));
    if (count > 1) return 0;
    for (int rooms : {4, 13}) {
        Scene building = make_building(1, rooms);
        building.name = "a building of " + std::to_string(3 * rooms * rooms) + " rooms";
        measure(building);
    }
    measure(make_level("town", 1));
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
