#include "shape.h"

#include <stdexcept>

Shape::Shape(std::string its_name, std::vector<BenchPart> its_parts) : name(std::move(its_name)), parts(std::move(its_parts)) {
    for (const Convex &part : placed({}, {0, 0, 1})) {
        reach = std::max(reach, length(flat(part.support({0, 0, part.centre.z < 0 ? -1.0 : 1.0}))) + part.rounding);
        height = std::max(height, part.extent(up(1)));
        thinnest = std::min(thinnest, std::min({part.half.x, part.half.y, part.half.z}) + part.rounding);
        if (part.extent(up(-1)) > -1e-6) foot_rounding = part.rounding;
    }
}

const Shape *Shape::named(const std::string &name) {
    static const Shape all[] = {
        {"box", {{BENCH_PART_BOX, {0, 0.9, 0}, {0.3, 0.9, 0.4}}}},
        {"cylinder", {{BENCH_PART_CYLINDER, {0, 0.9, 0}, {0.35, 0.9, 0.35}}}},
        {"lying", {{BENCH_PART_CAPSULE, {0, 0.3, 0}, {0.3, 0.3, 0.6}}}},
        {"compound", // a horse: trunk, two legs and head
         {{BENCH_PART_CAPSULE, {0, 1, 0}, {0.3, 0.3, 0.7}},
          {BENCH_PART_CAPSULE, {0, 0.5, 0.4}, {0.15, 0.5, 0.15}},
          {BENCH_PART_CAPSULE, {0, 0.5, -0.4}, {0.15, 0.5, 0.15}},
          {BENCH_PART_BOX, {0, 1.35, 0.7}, {0.12, 0.2, 0.25}}}},
    };
    for (const Shape &shape : all)
        if (shape.name == name) return &shape;
    if (name == "capsule") return nullptr;
    throw std::runtime_error("--shape needs capsule, box, cylinder, lying or compound");
}

std::vector<Convex> Shape::placed(Vec feet, Vec facing) const {
    std::vector<Convex> all;
    for (const auto &[kind, centre, half] : parts) {
        double r = kind == BENCH_PART_CAPSULE ? half[0] : 0;
        all.push_back({feet + cross(up(1), facing) * centre[0] + up(centre[1]) + facing * centre[2],
                       {half[0] - r, half[1] - r, half[2] - r}, facing, r, kind == BENCH_PART_CYLINDER});
    }
    return all;
}

double Shape::extent(Vec facing, Vec way) const {
    double most = -INFINITY;
    for (const Convex &part : placed({}, facing)) most = std::max(most, part.extent(way));
    return most;
}

std::vector<Vec> Body::cores(Vec feet) const {
    if (!shape) return {capsule.low(feet)};
    std::vector<Vec> points;
    for (const Convex &part : shape->placed(feet, facing)) points.push_back(part.centre);
    return points;
}
