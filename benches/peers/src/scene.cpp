#include "scene.h"

#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>

Box Box::of(Vec c, Vec h, Rotation r) {
    return {{float(c.x), float(c.y), float(c.z)},
            {float(h.x), float(h.y), float(h.z)},
            {float(r.v.x), float(r.v.y), float(r.v.z), float(r.w)}};
}

bool Box::holds(Vec point) const {
    Vec local = turn().inverse() * (point - middle());
    return std::abs(local.x) < half[0] && std::abs(local.y) < half[1] && std::abs(local.z) < half[2];
}

uint32_t Scene::add_vertex(Vec p) {
    xyz.insert(xyz.end(), {float(p.x), float(p.y), float(p.z)});
    return xyz.size() / 3 - 1;
}

void Scene::add_quad(uint32_t a, uint32_t b, uint32_t c, uint32_t d) { indices.insert(indices.end(), {a, b, c, a, c, d}); }

void Scene::add_box(Vec centre, Vec half, Rotation rotation) { boxes.push_back(Box::of(centre, half, rotation)); }

void Scene::turn_boxes_into_triangles() {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const Box &b : boxes) {
        uint32_t v = xyz.size() / 3;
        for (int i = 0; i < 8; i++) {
            auto side = [&](int axis) { return i >> axis & 1 ? b.half[axis] : -b.half[axis]; };
            add_vertex(b.middle() + b.turn() * Vec{side(0), side(1), side(2)});
        }
        for (auto &f : faces) add_quad(v + f[0], v + f[1], v + f[2], v + f[3]);
    }
    boxes.clear();
}

namespace {

void add_fence(Scene &scene, double half_size, double half_height) {
    for (int side = 0; side < 4; side++)
        scene.add_box(heading(side * PI / 2) * (half_size + 0.5), {0.5, half_height, half_size + 1}, Rotation::yaw(side * PI / 2));
}

Scene fenced_floor(double half_size) {
    Scene scene;
    scene.add_box(up(-0.5), {half_size + 1, 0.5, half_size + 1});
    add_fence(scene, half_size, 4);
    return scene;
}

// 12 x 12 lots of 14 m, each with a kerb, crates, and either a house or a terrace with stairs and a ramp.
Scene town(Random random) {
    const int lots = 12;
    const double lot = 14;
    Scene scene = fenced_floor(lots * lot / 2);
    for (int i = 0; i < lots * lots; i++) {
        Vec centre{(i / lots - lots / 2 + 0.5) * lot, 0, (i % lots - lots / 2 + 0.5) * lot};
        Rotation turn = Rotation::yaw(int(random(0, 4)) * PI / 2 + random(-0.15, 0.15));
        auto block = [&](double x, double z, Vec size) {
            scene.add_box(centre + turn * Vec{x, size.y / 2, z}, size * 0.5, turn);
        };
        double kerb = random(0.1, 0.15);
        block(0, 0, {11, kerb, 11});
        if (random(0, 1) < 0.4) {
            block(0, 0, {random(4, 8), random(3, 8), random(4, 8)});
        } else {
            int steps = int(random(5, 9));
            double riser = random(0.15, 0.22), tread = random(0.3, 0.4), top = kerb + (steps + 1) * riser;
            block(0, 0, {3, top, 6});
            for (int s = 0; s < steps; s++) block(-1.5 - (s + 0.5) * tread, 0, {tread, top - (s + 1) * riser, 4});
            double slope = radians(random(25, 35)), run = top / std::sin(slope);
            Rotation tilt = Rotation::pitch(-slope);
            scene.add_box(centre + turn * (Vec{1.5, top, 0} + tilt * Vec{run / 2, -0.75, 0}), {run / 2, 0.75, 2}, turn * tilt);
        }
        for (int crate = 0; crate < 3; crate++) {
            double size = random(0.5, 1.2), x = random(-5, 5);
            block(x, crate % 2 ? 4.8 : -4.8, {size, kerb + size, size});
        }
    }
    return scene;
}

// 500,000 triangles.
Scene terrain(Random random) {
    Scene scene = make_hills(random, 500);
    add_fence(scene, 124, 12);
    return scene;
}

Scene load_obj(const std::string &path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    Scene scene;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (Vec p; kind == "v") {
            if (!(words >> p.x >> p.y >> p.z)) throw std::runtime_error(path + ": bad vertex: " + line);
            scene.add_vertex(p);
        } else if (kind == "f") {
            std::vector<uint32_t> face;
            long count = scene.xyz.size() / 3;
            for (std::string word; words >> word;) {
                long index = std::atol(word.c_str());
                index += index < 0 ? count : -1;
                if (index < 0 || index >= count) throw std::runtime_error(path + ": bad face: " + line);
                face.push_back(index);
            }
            for (size_t i = 2; i < face.size(); i++) scene.indices.insert(scene.indices.end(), {face[0], face[i - 1], face[i]});
        }
    }
    if (scene.indices.empty()) throw std::runtime_error(path + " has no faces");
    return scene;
}

} // namespace

Scene make_hills(Random random, uint32_t cells) {
    std::vector<std::pair<Vec, double>> waves; // wave vector, phase
    for (double wavelength : {90.0, 60.0, 37.0, 23.0, 11.0, 5.0}) {
        Vec wave = heading(random(0, 2 * PI)) * (2 * PI / wavelength);
        waves.emplace_back(wave, random(0, 2 * PI));
    }
    Scene scene;
    scene.add_grid(cells, [&](uint32_t i, uint32_t k) {
        Vec p{i * 0.5 - cells * 0.25, 0, k * 0.5 - cells * 0.25};
        for (auto [wave, phase] : waves) p.y += 0.17 / length(wave) * std::sin(dot(wave, p) + phase);
        return p;
    });
    return scene;
}

std::string level_name(const std::string &level) {
    std::string file = level.substr(level.rfind('/') + 1);
    return file.substr(0, file.rfind('.'));
}

void print_obj(Scene scene) {
    scene.turn_boxes_into_triangles();
    const auto &xyz = scene.xyz;
    const auto &indices = scene.indices;
    for (size_t i = 0; i < xyz.size(); i += 3) std::printf("v %.9g %.9g %.9g\n", xyz[i], xyz[i + 1], xyz[i + 2]);
    for (size_t i = 0; i < indices.size(); i += 3) std::printf("f %u %u %u\n", indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1);
}

Scene make_scene(const std::string &level, uint64_t seed, uint32_t characters) {
    Scene scene = level == "town"       ? town(Random(seed))
                  : level == "terrain"  ? terrain(Random(seed))
                  : level == "interior" ? make_interior(Random(seed))
                  : level == "rubble"   ? make_rubble(Random(seed))
                  : level == "boxes"    ? make_boxes(Random(seed))
                  : level == "plates"   ? make_plates(Random(seed))
                  : level == "scan"     ? make_scan(Random(seed))
                  : level == "plaza"    ? fenced_floor(std::sqrt(characters * 3.0) / 2 + 1) // 3 square metres each
                                        : load_obj(level);
    scene.name = level_name(level);
    return scene;
}
