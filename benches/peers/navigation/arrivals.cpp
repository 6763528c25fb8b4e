// Judges the promise of navigation: an agent arrives from wherever a plain character can walk, in time and unharmed.
#include <cstdio>
#include <cstring>
#include <optional>
#include <utility>

#include "building.h"
#include "walks.h"
#include "world.h"

namespace {

constexpr char USAGE[] = R"(arrivals [OPTION...] [LEVEL.obj...]
  --buildings N   how many generated buildings; 4 unless levels are named
  --rounds N      goals on each level; 3
  --seed N        of the first building, and of the places; 1
  --only WORD     the trials with this in their name
  --trace         say where each agent failed
  --no-mesh       steer with no mesh, which must fail
It ends with 1 if fewer than 99.5% of lone agents or 99% of a crowd arrive, or if any falls.
)";

constexpr size_t AGENTS = 200;
constexpr double SPEED = 3, RUNNER_SPEED = 5, RUNNING_TIME = 20, CLOSING_TIME = 3, GRACE = 30;
constexpr double FALL = 1;      // metres down through the air, on no link
constexpr double TOUCHING = 1.3; // metres between the axes of two, one of which holds the other back
constexpr uint32_t BAKING_BUDGET = 1000;

enum class Event { NONE, RUNNER, DOOR };

struct Trial {
    const char *name;
    bool is_crowd;
    Event event;
};
constexpr Trial TRIALS[] = {{"lone", false, Event::NONE},           {"crowd", true, Event::NONE},
                            {"lone, runner", false, Event::RUNNER}, {"crowd, runner", true, Event::RUNNER},
                            {"lone, door", false, Event::DOOR},     {"crowd, door", true, Event::DOOR}};

struct Options {
    std::vector<std::string> levels;
    int buildings = -1, rounds = 3, seed = 1;
    std::string only;
    bool trace = false, with_mesh = true;
};

struct Tally {
    size_t agents = 0, arrived = 0, fell = 0;
    void operator+=(const Tally &other) { agents += other.agents, arrived += other.arrived, fell += other.fell; }
    double share() const { return agents ? double(arrived) / agents : 1; }
};

struct Agent {
    FhCharacter character;
    Vec start, last_ground = start;
    double deadline = INFINITY;
    bool took_link = false, fell = false, arrived = false;
};

bool is_next_to(Vec a, Vec b) { return length(flat(a - b)) < TOUCHING && std::abs(a.y - b.y) < 1.8; }

bool is_clear_of(const Box &door, Vec feet) {
    Vec grown{door.half[0] + 0.35, door.half[1] + 0.9, door.half[2] + 0.35};
    return !Box::of(door.middle(), grown, door.turn()).holds(feet + up(0.9));
}

// A wall 4 m wide across the agents' ways: of those tried, the one that lengthens them most and cuts off nobody.
std::optional<Box> choose_door(const Walks &walks, int goal, const std::vector<int> &starts, Random &random) {
    Walks::Ways before = walks.ways_to(goal);
    std::optional<Box> best;
    double most = 0;
    for (int tries = 0; tries < 24; tries++) {
        int at = starts[random.next() % starts.size()];
        for (double metres = random(0, before.metres[at]); before.metres[at] > metres;) at = before.next[at];
        if (before.metres[at] < 4) continue;
        Vec way = walks.places[before.next[at]] - walks.places[at];
        Box door = Box::of(walks.places[at] + up(1), {0.15, 1.2, 2}, Rotation::yaw(std::atan2(way.z, way.x)));
        auto is_open = [&](Vec feet) { return is_clear_of(door, feet); };
        Walks::Ways after = walks.ways_to(goal, is_open);
        double longer = 0;
        for (int start : starts) longer += is_open(walks.places[start]) ? after.metres[start] - before.metres[start] : 0;
        if (std::isfinite(longer) && longer > most) most = longer, best = door;
    }
    return best;
}

struct Round {
    const Options &options;
    const Walks &walks;
    World &world;
    FhNavmesh navmesh;
    FhCharacter player{};
    std::vector<Agent> agents{};
    double time = 0;

    void tick() {
        world.update(navmesh, BAKING_BUDGET);
        world.tick();
        time += DT;
        for (Agent &agent : agents) {
            FhCharacterState state = world.state(agent.character);
            bool is_on_link = world.steering(agent.character).link_kind != FH_NAV_LINK_NONE;
            bool is_falling = agent.last_ground.y - state.position.y > FALL + (agent.took_link ? 10 : 0);
            if (is_falling && !std::exchange(agent.fell, true)) report(agent, "fell", agent.last_ground);
            agent.took_link |= is_on_link;
            if (state.flags & FH_STATE_GROUNDED) agent.last_ground = vec(state.position), agent.took_link = is_on_link;
        }
    }

    void report(const Agent &agent, const char *what, Vec at) const {
        if (!options.trace) return;
        FhSteeringState state = world.steering(agent.character);
        Vec goal = world.feet(player);
        std::printf("  from %.2f %.2f %.2f for %.2f %.2f %.2f: %s at %.2f %.2f %.2f after %.1f s, status %u, %.1f m off\n",
                    agent.start.x, agent.start.y, agent.start.z, goal.x, goal.y, goal.z, what, at.x, at.y, at.z, time,
                    state.status, state.distance);
    }

    // The player takes the shortest ways to random places. Returns where he stops.
    int run_about(int at, Random &random) {
        Walks::Ways ways = walks.ways_to(at);
        while (time < RUNNING_TIME) {
            while (ways.next[at] < 0) ways = walks.ways_to(random.next() % walks.places.size());
            at = ways.next[at];
            for (int ticks = 0; ticks < 20 && length(flat(walks.places[at] - world.feet(player))) > 0.005; ticks++)
                world.head_for(player, walks.places[at], RUNNER_SPEED), tick();
        }
        world.head_for(player, walks.places[at], 0);
        return at;
    }

    // An agent's word is taken only if it is next to the player, or in a crowd to another whose word is taken.
    // The two ends of a link are next to each other.
    void note_arrivals(bool is_crowd) {
        std::vector<Vec> reached{world.feet(player)};
        std::vector<FhNavLink> links(world.update(navmesh, 0).links);
        size_t count;
        ok(fh_navmesh_get_links(world.handle, navmesh, links.data(), links.size(), sizeof(FhNavLink), &count));
        std::vector<std::pair<Agent *, Vec>> claims;
        for (Agent &agent : agents)
            if (world.steering(agent.character).status == FH_STEERING_ARRIVED) claims.push_back({&agent, world.feet(agent.character)});
        for (size_t index = 0; index < (is_crowd ? reached.size() : 1); index++) {
            std::vector<Vec> starts;
            for (const FhNavLink &link : links)
                if (is_next_to(vec(link.end), reached[index])) starts.push_back(vec(link.start));
            for (auto &[agent, feet] : claims) {
                auto leads_there = [&, at = feet](Vec start) { return is_next_to(at, start); };
                if (!agent || !(is_next_to(feet, reached[index]) || std::any_of(starts.begin(), starts.end(), leads_there))) continue;
                agent->arrived |= time <= agent->deadline;
                reached.push_back(feet), agent = nullptr;
            }
        }
    }

    Tally play(const Trial &trial, Random random) {
        std::vector<int> starts = walks.spread(AGENTS + 1, 0.7, random);
        int goal = starts.back();
        starts.pop_back();
        // A runner passes through the crowd, which would soon pen him in.
        uint64_t layers = trial.event == Event::RUNNER ? GHOSTS : PEOPLE;
        player = world.spawn(walks.places[goal], SCENERY, FH_CHARACTER_INSTANT_VELOCITY, layers);
        for (int start : starts) {
            FhCharacter agent = world.spawn(walks.places[start], trial.is_crowd ? SCENERY | PEOPLE : SCENERY);
            if (options.with_mesh) ok(fh_character_set_navmesh(world.handle, agent, navmesh));
            world.send(agent, player);
            agents.push_back({agent, walks.places[start]});
        }
        std::optional<Box> door = trial.event == Event::DOOR ? choose_door(walks, goal, starts, random) : std::nullopt;
        while (door && time < CLOSING_TIME) tick();
        FhCollider closed = door ? world.add(*door) : FhCollider{};
        if (door && options.trace) std::printf("  a door at %.2f %.2f %.2f\n", door->centre[0], door->centre[1] - 1, door->centre[2]);
        if (trial.event == Event::RUNNER) goal = run_about(goal, random);
        tick();

        // The clock starts when nothing more changes. Only one whom the door has shut in is left out.
        Walks::Ways ways = walks.ways_to(goal, [&](Vec feet) { return !door || is_clear_of(*door, feet); });
        for (Agent &agent : agents) agent.deadline = time + 2 * ways.metres[walks.nearest(world.feet(agent.character))] / SPEED + GRACE;
        auto counts = [&](const Agent &agent) { return std::isfinite(agent.deadline); };
        auto is_due = [&](const Agent &agent) { return counts(agent) && !agent.arrived && time <= agent.deadline; };
        while (std::any_of(agents.begin(), agents.end(), is_due)) {
            for (int ticks = 0; ticks < 15; ticks++) tick();
            note_arrivals(trial.is_crowd);
        }
        Tally tally;
        for (const Agent &agent : agents) {
            tally += {counts(agent), counts(agent) && agent.arrived, agent.fell};
            if (counts(agent) && !agent.arrived) report(agent, "late", world.feet(agent.character));
            ok(fh_character_destroy(world.handle, agent.character));
        }
        ok(fh_character_destroy(world.handle, player));
        if (door) ok(fh_collider_destroy(world.handle, closed));
        world.update(navmesh, UINT32_MAX);
        return tally;
    }
};

Options parse(int count, char **words) {
    Options options;
    for (int index = 1; index < count; index++) {
        std::string word = words[index];
        auto value = [&] { return ++index < count ? words[index] : throw std::runtime_error(word + " needs a value"); };
        auto number = [&] {
            std::string text = value();
            if (text.empty() || text.size() > 6 || text.find_first_not_of("0123456789") != text.npos)
                throw std::runtime_error(word + " needs a whole number, not " + text);
            return std::stoi(text);
        };
        if (word == "--buildings") options.buildings = number();
        else if (word == "--rounds") options.rounds = number();
        else if (word == "--seed") options.seed = number();
        else if (word == "--only") options.only = value();
        else if (word == "--trace") options.trace = true;
        else if (word == "--no-mesh") options.with_mesh = false;
        else if (word[0] == '-') throw std::runtime_error(word + " is no option\n" + USAGE);
        else options.levels.push_back(word);
    }
    if (options.buildings < 0) options.buildings = options.levels.empty() ? 4 : 0;
    options.levels.insert(options.levels.begin(), options.buildings, "building");
    return options;
}

void print(const std::string &level, const Trial &trial, const Tally &tally) {
    std::printf("%-14s %-14s %6zu of %6zu arrived, %7.2f%%, %zu fell\n", level.c_str(), trial.name, tally.arrived, tally.agents,
                100 * tally.share(), tally.fell);
    std::fflush(stdout);
}

bool judge(const Options &options) {
    Tally totals[std::size(TRIALS)];
    for (size_t index = 0; index < options.levels.size(); index++) {
        uint64_t seed = options.seed + (int(index) < options.buildings ? index : 0);
        Scene scene = make_level(options.levels[index], seed);
        Walks walks = Walks::of(scene, Random(seed));
        World world(scene);
        FhNavmesh navmesh = world.bake();
        for (size_t kind = 0; kind < std::size(TRIALS); kind++) {
            if (!std::strstr(TRIALS[kind].name, options.only.c_str())) continue;
            Tally tally;
            for (int round = 0; round < options.rounds; round++)
                tally += Round{options, walks, world, navmesh}.play(TRIALS[kind], Random(seed, 1 + round * std::size(TRIALS) + kind));
            print(scene.name, TRIALS[kind], tally);
            totals[kind] += tally;
        }
    }
    bool holds = true, has_run = false;
    for (size_t kind = 0; kind < std::size(TRIALS); kind++) {
        if (totals[kind].agents == 0) continue;
        print("all", TRIALS[kind], totals[kind]);
        holds &= totals[kind].fell == 0 && totals[kind].share() >= (TRIALS[kind].is_crowd ? 0.99 : 0.995);
        has_run = true;
    }
    if (!has_run) throw std::runtime_error("these options leave no trial to run");
    return holds;
}

} // namespace

int main(int count, char **words) try {
    if (count == 2 && !std::strcmp(words[1], "--help")) return std::fputs(USAGE, stdout), 0;
    return judge(parse(count, words)) ? 0 : 1;
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
