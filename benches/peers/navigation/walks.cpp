#include "walks.h"

#include <map>
#include <optional>
#include <queue>

#include "../src/oracle.h"
#include "world.h"

namespace {

constexpr double SPACING = 0.35, WALKING_SPEED = 4;
constexpr double SAME_HEIGHT = 0.5; // places on one lattice point that are nearer than this are one
constexpr uint32_t SEEDS = 24;

struct Surveyor {
    Oracle oracle;
    World world;
    FhCharacter walker = world.spawn({}, SCENERY, FH_CHARACTER_INSTANT_VELOCITY);
    Walks all{};
    std::map<std::pair<long, long>, std::vector<int>> columns{};

    // Where it ends, if it gets to the place on the map without leaving the ground, and has ground under its axis there.
    std::optional<Vec> walk(Vec from, Vec to) {
        FhPosition start = position_of(from);
        ok(fh_character_teleport(world.handle, walker, &start));
        for (int tick = 0; tick < 2 * length(flat(to - from)) / (WALKING_SPEED * DT) + 2; tick++) {
            world.head_for(walker, tick == 0 ? from : to, WALKING_SPEED);
            world.tick();
            FhCharacterState state = world.state(walker);
            if (!(state.flags & FH_STATE_GROUNDED)) break;
            Vec feet = vec(state.position);
            if (length(flat(to - feet)) > 0.005) continue;
            if (oracle.first_hit(feet + up(0.1), feet - up(STEP_HEIGHT + 0.05))) return feet;
            break;
        }
        return std::nullopt;
    }

    std::vector<int> &column(Vec p) { return columns[{std::lround(p.x / SPACING), std::lround(p.z / SPACING)}]; }

    int find(Vec p) {
        for (int index : column(p))
            if (std::abs(all.places[index].y - p.y) < SAME_HEIGHT) return index;
        return -1;
    }

    int add(Vec p) {
        column(p).push_back(all.places.size());
        all.places.push_back(p), all.neighbours.emplace_back();
        return all.places.size() - 1;
    }

    static Vec on_lattice(Vec p) { return {std::round(p.x / SPACING) * SPACING, p.y, std::round(p.z / SPACING) * SPACING}; }

    // Adds all that can be walked to and from a place, unless that is known already.
    void flood(Vec seed) {
        FhPosition above = position_of(seed);
        ok(fh_character_teleport(world.handle, walker, &above));
        world.head_for(walker, seed, 0);
        for (int tick = 0; tick < 30; tick++) world.tick();
        std::optional<Vec> first = walk(world.feet(walker), on_lattice(seed));
        if (!first || find(*first) >= 0) return;
        int begin = add(*first);
        for (int at = begin; at < int(all.places.size()); at++)
            for (int side = 0; side < 9; side++) {
                Vec from = all.places[at], step{(side / 3 - 1) * SPACING, 0, (side % 3 - 1) * SPACING};
                std::optional<Vec> to = side == 4 ? std::nullopt : walk(from, on_lattice(from + step));
                int next = to ? find(*to) : 0;
                if (!to || (next >= 0 && next <= at)) continue;
                std::optional<Vec> back = walk(*to, from);
                if (!back || std::abs(back->y - from.y) >= SAME_HEIGHT) continue;
                if (next < 0) next = add(*to);
                all.neighbours[at].push_back(next), all.neighbours[next].push_back(at);
            }
    }
};

} // namespace

Walks Walks::of(const Scene &scene, Random random) {
    Surveyor surveyor{Oracle(scene), World(scene)};
    size_t first = 0, last = 0;
    for (Vec seed : surveyor.oracle.spawn_points(SEEDS, 0, random)) {
        size_t before = surveyor.all.places.size();
        surveyor.flood(seed);
        if (surveyor.all.places.size() - before > last - first) first = before, last = surveyor.all.places.size();
    }
    Walks largest;
    for (size_t at = first; at < last; at++) {
        largest.places.push_back(surveyor.all.places[at]);
        largest.neighbours.push_back(surveyor.all.neighbours[at]);
        for (int &next : largest.neighbours.back()) next -= first;
    }
    if (largest.places.empty()) throw std::runtime_error(scene.name + " has nowhere to walk");
    return largest;
}

Walks::Ways Walks::ways_to(int goal, const std::function<bool(Vec)> &is_open) const {
    Ways ways{std::vector<double>(places.size(), INFINITY), std::vector<int>(places.size(), -1)};
    std::priority_queue<std::pair<double, int>> open;
    ways.metres[goal] = 0, open.push({0, goal});
    while (!open.empty()) {
        auto [negated, at] = open.top();
        open.pop();
        if (-negated > ways.metres[at]) continue;
        for (int next : neighbours[at]) {
            double metres = ways.metres[at] + length(flat(places[next] - places[at]));
            if (metres >= ways.metres[next] || (is_open && !is_open(places[next]))) continue;
            ways.metres[next] = metres, ways.next[next] = at, open.push({-metres, next});
        }
    }
    return ways;
}

int Walks::nearest(Vec point) const {
    auto is_nearer = [&](Vec a, Vec b) { return dot(a - point, a - point) < dot(b - point, b - point); };
    return std::min_element(places.begin(), places.end(), is_nearer) - places.begin();
}

std::vector<int> Walks::spread(size_t count, double spacing, Random &random) const {
    std::vector<int> chosen;
    for (size_t tries = 0; chosen.size() < count; tries++) {
        if (tries > 100 * count) throw std::runtime_error("too little room for " + std::to_string(count) + " characters");
        int index = random.next() % places.size();
        auto is_near = [&](int other) { return length(places[other] - places[index]) < spacing; };
        if (std::none_of(chosen.begin(), chosen.end(), is_near)) chosen.push_back(index);
    }
    return chosen;
}
