// Static geometry, held in the single precision that the controllers receive.
#pragma once
#include <array>
#include <string>
#include <vector>

#include "geometry.h"

struct Box {
    float centre[3], half[3], rotation[4];
    bool is_ladder = false;

    static Box of(Vec centre, Vec half, Rotation rotation);
    Vec middle() const { return {centre[0], centre[1], centre[2]}; }
    Rotation turn() const { return {{rotation[0], rotation[1], rotation[2]}, rotation[3]}; }
    bool holds(Vec point) const;
};

constexpr double ROOM_HEIGHT = 12;

struct Scene {
    std::string name;
    std::vector<float> xyz;
    std::vector<uint32_t> indices;
    std::vector<Box> boxes, pools;
    double room_half_width = 0; // above 0, it is sealed in a room that stands on the origin
    bool has_sheets = false;    // triangles that can be met from either side

    uint32_t add_vertex(Vec p);
    void add_quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d);
    void add_box(Vec centre, Vec half, Rotation rotation = {});
    void turn_boxes_into_triangles();
    Vec vertex(uint32_t i) const { return {xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]}; }

    // A square grid of cells x cells quads; point(i, k) must grow along X with i and along Z with k.
    template <class Point> void add_grid(uint32_t cells, Point point) {
        uint32_t first = xyz.size() / 3, row = cells + 1;
        for (uint32_t i = 0; i < row; i++)
            for (uint32_t k = 0; k < row; k++) add_vertex(point(i, k));
        for (uint32_t i = 0; i < cells; i++)
            for (uint32_t k = 0; k < cells; k++) {
                uint32_t v = first + i * row + k;
                add_quad(v, v + 1, v + row + 1, v + row);
            }
    }
};

// Hills on a 0.5 m grid of cells x cells quads, mostly walkable.
Scene make_hills(Random random, uint32_t cells);
Scene make_interior(Random random);
// 1,200 small blocks at all angles, as one mesh.
Scene make_rubble(Random random);
// 130 large boxes that lean on and pass through one another.
Scene make_boxes(Random random);
// 150 sheets at all angles: quads, and boxes 2 mm thick.
Scene make_plates(Random random);
// 5 cm triangles with 1 cm of noise, over mounds and gullies.
Scene make_scan(Random random);
// Adds ladders at several tilts, half of them up towers, and pools that overlap.
Scene with_ladders_and_pools(Scene scene, Random random);

// `level` is the name of a generated one or the path of an OBJ file. The plaza is sized for `characters`.
Scene make_scene(const std::string &level, uint64_t seed, uint32_t characters);
// Without its folder and extension.
std::string level_name(const std::string &level);
void print_obj(Scene scene);
