// A dungeon of about 60,000 triangles: small and dense, as modelled interiors are, and made of overlapping pieces.
#include "scene.h"

namespace {

constexpr int ROOMS = 6; // along each side
constexpr double ROOM = 12, WALL_HEIGHT = 6, HALF_WALL = 0.3;

struct Ring {
    double radius, height;
};

// Builds in a frame of its own, with the floor at y = 0.
struct Mason {
    Scene &scene;
    Random &random;
    Vec origin;
    Rotation turn;

    void block(Vec lo, Vec hi) { scene.add_box(origin + turn * ((lo + hi) * 0.5), (hi - lo) * 0.5, turn); }

    // A closed solid of revolution, from the bottom ring up. `roughness` varies the radius, as a fraction.
    void lathe(Vec at, uint32_t sides, const std::vector<Ring> &rings, double roughness = 0, Rotation lean = {}) {
        std::vector<double> scales;
        for (uint32_t s = 0; s < sides; s++) scales.push_back(1 + random(-roughness, roughness));
        uint32_t first = scene.xyz.size() / 3, top = first + (rings.size() - 1) * sides;
        for (Ring ring : rings)
            for (uint32_t s = 0; s < sides; s++) {
                Vec local = heading(2 * PI * s / sides) * (ring.radius * scales[s]) + up(ring.height);
                scene.add_vertex(origin + turn * (at + lean * local));
            }
        uint32_t under = scene.add_vertex(origin + turn * (at + lean * up(rings.front().height)));
        uint32_t over = scene.add_vertex(origin + turn * (at + lean * up(rings.back().height)));
        for (uint32_t s = 0; s < sides; s++) {
            uint32_t next = (s + 1) % sides;
            for (uint32_t v = first; v < top; v += sides) scene.add_quad(v + s, v + sides + s, v + sides + next, v + next);
            scene.indices.insert(scene.indices.end(), {under, first + s, first + next, over, top + next, top + s});
        }
    }

    // A stretch of wall along X, with a skirting, a rail and a cornice.
    void masonry(double from, double to) {
        auto band = [&](double bottom, double top, double relief) {
            block({from, bottom, -HALF_WALL - relief}, {to, top, HALF_WALL + relief});
        };
        band(-0.1, WALL_HEIGHT, 0);
        band(-0.1, random(0.15, 0.28), random(0.04, 0.12));
        band(1, 1.1, 0.05);
        band(WALL_HEIGHT - 0.3, WALL_HEIGHT, 0.15);
    }

    void wall(bool has_door) {
        if (!has_door) return masonry(-ROOM / 2, ROOM / 2);
        double half = random(0.6, 1.2), head = random(2.2, 2.8), frame = HALF_WALL + 0.14;
        masonry(-ROOM / 2, -half - 0.1);
        masonry(half + 0.1, ROOM / 2);
        block({-half - 0.25, -0.1, -frame}, {-half, head, frame});
        block({half, -0.1, -frame}, {half + 0.25, head, frame});
        block({-half - 0.25, head, -frame}, {half + 0.25, WALL_HEIGHT, frame});
        block({-half, -0.1, -HALF_WALL}, {half, random(0.04, 0.2), HALF_WALL});
    }

    void pillar(Vec at) {
        double r = random(0.25, 0.4);
        lathe(at, 10, {{r + 0.25, -0.1}, {r + 0.25, 0.18}, {r + 0.1, 0.24}, {r, 0.5}, {r, 5.4}, {r + 0.3, WALL_HEIGHT}});
    }

    // Stones on either side of the step height, heaped round one place.
    void rubble(Vec at) {
        for (int stone = 0; stone < 5; stone++) {
            double size = random(0.12, 0.5), away = random(0, 1.1);
            Vec place = at + heading(random(0, 2 * PI)) * away;
            Rotation lean = Rotation::yaw(random(0, 2 * PI));
            lean = lean * Rotation::pitch(random(-0.4, 0.4));
            lathe(place, 6, {{0.8 * size, -0.5 * size}, {size, 0.4 * size}, {0.5 * size, size}}, 0.25, lean);
        }
    }

    // Stairs with nosings along one wall, up to a gallery along the next, with room to walk beneath it.
    void gallery() {
        const int steps = 14;
        const double edge = 3.6, back = ROOM / 2;
        double riser = random(0.17, 0.22), tread = random(0.28, 0.32), top = steps * riser;
        for (int s = 0; s < steps; s++) {
            double x = edge - (steps - s) * tread, y = (s + 1) * riser;
            block({x, -0.1, edge - 1.4}, {x + tread, y - 0.04, edge});
            block({x - 0.03, y - 0.04, edge - 1.4}, {x + tread, y, edge});
        }
        block({edge, top - 0.25, -back}, {back, top, back});
        block({edge, top + 0.9, -back}, {edge + 0.1, top + 1, 0});
        for (double z = -0.1; z > -back; z -= 1) block({edge, top, z}, {edge + 0.1, top + 0.9, z + 0.1});
    }

    void dais() {
        double riser = random(0.12, 0.25), radius = random(1.9, 2.3);
        for (int s = 0; s < 3; s++) lathe({}, 16, {{radius - 0.45 * s, -0.1}, {radius - 0.45 * s, (s + 1) * riser}});
        block({-0.5, 0, -0.3}, {0.5, 3 * riser + 0.9, 0.3});
    }

    void furnish() {
        if (random(0, 1) < 0.5) gallery();
        else dais();
        for (int corner = 0; corner < 4; corner++) pillar(heading((corner + 0.5) * PI / 2) * 5.8);
        for (int heap = 0; heap < 2; heap++) rubble({random(-4.5, 4.5), 0, random(-4.5, 4.5)});
    }
};

} // namespace

Scene make_interior(Random random) {
    const double half = ROOMS * ROOM / 2;
    Scene scene;
    // Uneven flagstones, a metre square.
    scene.add_grid(uint32_t(2 * half), [&](uint32_t i, uint32_t k) { return Vec{i - half, random(-0.015, 0.015), k - half}; });
    // The ceiling is just clear of the walls and pillars, so that their tops are no place to stand.
    uint32_t v = scene.xyz.size() / 3;
    for (int corner = 0; corner < 4; corner++)
        scene.add_vertex(heading((corner + 0.5) * PI / 2) * (std::sqrt(2) * (half + 1)) + up(WALL_HEIGHT + 0.05));
    scene.add_quad(v, v + 1, v + 2, v + 3);

    for (int line = 0; line <= ROOMS; line++)
        for (int room = 0; room < ROOMS; room++) {
            double across = line * ROOM - half, along = (room + 0.5) * ROOM - half;
            bool inner = line > 0 && line < ROOMS;
            Mason{scene, random, {along, 0, across}, {}}.wall(inner);
            Mason{scene, random, {across, 0, along}, Rotation::yaw(PI / 2)}.wall(inner);
            if (line < ROOMS) Mason{scene, random, {across + ROOM / 2, 0, along}, Rotation::yaw(int(random(0, 4)) * PI / 2)}.furnish();
        }
    scene.turn_boxes_into_triangles();
    return scene;
}
