#include "building.h"

namespace {

constexpr int FLOORS = 3, RISERS = 16;
constexpr double ROOM = 8, STOREY = 3, SLAB = 0.2, WALL = 0.2, DOOR_HEIGHT = 2.1, TREAD = 0.28;
constexpr double FLIGHT = (RISERS - 1) * TREAD;

struct Builder {
    Random random;
    int rooms;
    Rotation turn = Rotation::yaw(random(0, 1) < 0.3 ? 0 : random(0, PI));
    Scene scene{};

    void block(Vec lo, Vec hi) { scene.add_box(turn * ((lo + hi) * 0.5), (hi - lo) * 0.5, turn); }
    Vec corner(int room, int floor) const { return {room / rooms * ROOM, floor * STOREY, room % rooms * ROOM}; }

    // Along X or Z from a room's corner.
    void wall(Vec from, bool along_x, bool has_door) {
        auto part = [&](double first, double last, double bottom) {
            double top = STOREY - SLAB, half = WALL / 2;
            if (along_x) block(from + Vec{first, bottom, -half}, from + Vec{last, top, half});
            else block(from + Vec{-half, bottom, first}, from + Vec{half, top, last});
        };
        if (!has_door) return part(0, ROOM, 0);
        double width = random(1, 1.8), start = random(0.5, ROOM - 0.5 - width);
        part(0, start, 0), part(start, start + width, DOOR_HEIGHT), part(start + width, ROOM, 0);
    }

    // Each room opens to one before it, so all are joined, and some to both, so there are ways round.
    void walls(int room, int floor) {
        Vec at = corner(room, floor);
        int i = room / rooms, k = room % rooms;
        bool both = random(0, 1) < 0.45, west = k == 0 || (i > 0 && random(0, 1) < 0.5);
        wall(at, false, i > 0 && (west || both));
        wall(at, true, k > 0 && (!west || both));
        if (i == rooms - 1) wall(at + Vec{ROOM, 0, 0}, false, false);
        if (k == rooms - 1) wall(at + Vec{0, 0, ROOM}, true, false);
    }

    // `well` is the width of the flight that comes up through it, or 0.
    void slab(Vec at, double well) {
        auto part = [&](double x, double z, double far_x, double far_z) { block(at + Vec{x, -SLAB, z}, at + Vec{far_x, 0, far_z}); };
        if (well == 0) return part(0, 0, ROOM, ROOM);
        double x = (ROOM - FLIGHT) / 2, z = (ROOM - well) / 2;
        part(0, 0, ROOM, z), part(0, ROOM - z, ROOM, ROOM), part(0, z, x, ROOM - z), part(ROOM - x, z, ROOM, ROOM - z);
    }

    void flight(Vec at, double width) {
        Vec foot = at + Vec{(ROOM - FLIGHT) / 2, 0, (ROOM - width) / 2};
        for (int step = 1; step < RISERS; step++)
            block(foot + Vec{(step - 1) * TREAD, 0, 0}, foot + Vec{step * TREAD, step * STOREY / RISERS, width});
    }

    void crates(Vec at) {
        for (int count = int(random(0, 3)); count > 0; count--) {
            Vec place = at + Vec{random(2.5, ROOM - 2.5), 0, random(2.5, ROOM - 2.5)};
            Vec half{random(0.3, 0.8), random(0.1, 0.8), random(0.3, 0.8)};
            scene.add_box(turn * (place + up(half.y)), half, Rotation::yaw(random(0, PI)));
        }
    }
};

} // namespace

Scene make_building(uint64_t seed, int rooms) {
    Builder builder{Random(seed), rooms};
    std::vector<double> below(rooms * rooms);
    for (int floor = 0; floor < FLOORS; floor++) {
        std::vector<double> flights(below.size());
        for (size_t count = floor + 1 < FLOORS ? std::max<size_t>(1, below.size() / 8) : 0; count > 0;) {
            size_t room = builder.random.next() % below.size();
            if (below[room] + flights[room] == 0) flights[room] = builder.random(1.2, 2.2), count--;
        }
        for (int room = 0; room < rooms * rooms; room++) {
            Vec at = builder.corner(room, floor);
            builder.slab(at, below[room]);
            builder.walls(room, floor);
            if (flights[room] > 0) builder.flight(at, flights[room]);
            else if (below[room] == 0) builder.crates(at);
        }
        below = flights;
    }
    builder.scene.name = "building " + std::to_string(seed);
    if (seed % 2) builder.scene.turn_boxes_into_triangles();
    return builder.scene;
}

Scene make_level(const std::string &level, uint64_t seed) {
    return level == "building" ? make_building(seed) : make_scene(level, seed, 0);
}
