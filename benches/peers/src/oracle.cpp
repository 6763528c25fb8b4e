#include "oracle.h"

#include <map>
#include <stdexcept>

namespace {
Vec area_vector(const Triangle &t) { return cross(t.corner[1] - t.corner[0], t.corner[2] - t.corner[0]); }

// Keeps points apart, through a grid of cells as wide as the spacing.
struct Spacer {
    double spacing;
    std::multimap<std::pair<long, long>, Vec> cells{};

    bool admit(Vec p) {
        long x = std::lround(p.x / spacing), z = std::lround(p.z / spacing);
        for (long i = x - 1; i <= x + 1; i++)
            for (auto at = cells.lower_bound({i, z - 1}); at != cells.end() && at->first <= std::pair(i, z + 1); ++at)
                if (length(at->second - p) < spacing) return false;
        cells.insert({{x, z}, p});
        return true;
    }
};
} // namespace

static std::vector<Triangle> triangles_of(Scene scene) {
    std::vector<Triangle> triangles;
    scene.turn_boxes_into_triangles();
    for (size_t i = 0; i < scene.indices.size(); i += 3) {
        Triangle t;
        for (int c = 0; c < 3; c++) t.corner[c] = scene.vertex(scene.indices[i + c]);
        double area = length(area_vector(t));
        if (area < 1e-9) continue;
        t.normal = area_vector(t) * (1 / area);
        triangles.push_back(t);
    }
    return triangles;
}

double box_gap(const Box &box, Vec feet, const Body &body, double most) {
    const Capsule &capsule = body.capsule;
    Vec centre = feet + up(capsule.height / 2);
    double size = capsule.height / 2 + (body.shape ? body.shape->reach : 0);
    if (length(centre - box.middle()) > length({box.half[0], box.half[1], box.half[2]}) + size + most) return most;
    Scene scene;
    scene.boxes = {box};
    if (body.shape) {
        std::vector<Triangle> faces = triangles_of(scene);
        for (const Convex &part : body.shape->placed(feet, body.facing)) {
            if (box.holds(part.centre)) return -body.shape->thinnest;
            for (const Triangle &t : faces) most = std::min(most, separation(part, t, most).gap);
        }
        return most;
    }
    double nearest = box.holds(centre) ? 0 : INFINITY;
    for (const Triangle &t : triangles_of(scene)) nearest = std::min(nearest, length(t.separation(capsule.low(feet), capsule.high(feet))));
    return nearest - capsule.radius;
}

double body_gap(Vec feet, const Body &body, Vec other_feet, const Body &other_body, double most) {
    if (body.shape) {
        if (length(flat(feet - other_feet)) > body.shape->reach + other_body.shape->reach + most) return most;
        std::vector<Convex> others = other_body.shape->placed(other_feet, other_body.facing);
        for (const Convex &part : body.shape->placed(feet, body.facing))
            for (const Convex &other : others) most = std::min(most, separation(part, other, most).gap);
        return most;
    }
    const Capsule &capsule = body.capsule, &other = other_body.capsule;
    double above = std::max({0.0, capsule.low(feet).y - other.high(other_feet).y, other.low(other_feet).y - capsule.high(feet).y});
    return std::hypot(length(flat(feet - other_feet)), above) - capsule.radius - other.radius;
}

Oracle::Oracle(Scene scene) : triangles(triangles_of(std::move(scene))) {
    nodes.resize(triangles.size() + 2);
    build(1, 0, triangles.size());
}

void Oracle::build(size_t node, size_t begin, size_t end) {
    auto middle = [](const Triangle &t) { return t.corner[0] + t.corner[1] + t.corner[2]; };
    Bounds middles;
    for (size_t i = begin; i < end; i++) {
        for (Vec corner : triangles[i].corner) nodes.at(node).add(corner);
        middles.add(middle(triangles[i]));
    }
    if (end - begin <= LEAF) return;
    Vec size = middles.hi - middles.lo;
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    size_t half = (begin + end) / 2;
    std::nth_element(triangles.begin() + begin, triangles.begin() + half, triangles.begin() + end,
                     [&](const Triangle &a, const Triangle &b) { return middle(a)[axis] < middle(b)[axis]; });
    build(2 * node, begin, half);
    build(2 * node + 1, half, end);
}

Oracle::Depth Oracle::depth(Vec feet) const {
    Depth depth;
    near_capsule(feet, MAX_GAP, [&](const Triangle &t, Vec away) {
        double &side = dot(away, t.normal) >= 0 ? depth.front : depth.back;
        side = std::max(side, RADIUS - length(away));
    });
    return depth;
}

double Oracle::gap(Vec feet, const Body &body, double most) const {
    if (body.shape) {
        for (const Convex &part : body.shape->placed(feet, body.facing))
            query(part.bounds().grown(std::max(most, 0.0)), 1, 0, triangles.size(),
                  [&](const Triangle &t) { most = std::min(most, separation(part, t, most).gap); });
        return most;
    }
    const Capsule &capsule = body.capsule;
    Vec a = capsule.low(feet), b = capsule.high(feet);
    double nearest = capsule.radius + most;
    query(Bounds().add(a).add(b).grown(nearest), 1, 0, triangles.size(), [&](const Triangle &t) {
        double ha = t.height_of(a), hb = t.height_of(b);
        if (std::min(ha, hb) > nearest || std::max(ha, hb) < -nearest) return;
        Bounds box = t.bounds();
        auto outside = [&](int axis) { return std::max({box.lo[axis] - b[axis], a[axis] - box.hi[axis], 0.0}); };
        if (length({outside(0), outside(1), outside(2)}) < nearest) nearest = std::min(nearest, length(t.separation(a, b)));
    });
    return nearest - capsule.radius;
}

// Grows a random tree of free segments from each end, until one sees the other.
bool Oracle::connected(Vec from, Vec to, double longest) const {
    if (!first_hit(from, to)) return true;
    struct Branch {
        Vec end;
        double way;
    };
    std::vector<Branch> trees[2] = {{{from, 0}}, {{to, 0}}};
    Random random(7);
    for (int i = 0; i < 20000; i++) {
        std::vector<Branch> &own = trees[i % 2], &other = trees[1 - i % 2];
        Branch start = own[random.next() % 3 ? random.next() % own.size() : 0];
        Vec direction{random(-1, 1), random(-1, 1), random(-1, 1)}, step = direction * (longest * random(0.02, 0.5));
        Branch next{start.end + step, start.way + length(step)};
        if (next.way + length(next.end - other[0].end) > longest || first_hit(start.end, next.end)) continue;
        for (int look = 0; look < 4; look++)
            if (!first_hit(next.end, other[look ? random.next() % other.size() : 0].end)) return true;
        own.push_back(next);
    }
    return false;
}

bool Oracle::entered(Vec from, Vec to) const {
    const Triangle *hit = first_hit(from, to);
    return hit && dot(hit->normal, to - from) < 0;
}

bool Oracle::supported(Vec feet) const {
    bool found = false;
    near_capsule(feet, MAX_GAP, [&](const Triangle &, Vec away) { found |= away.y > 1e-6 || length(away) == 0; });
    return found;
}

bool Oracle::supported(Vec feet, const Body &body) const {
    if (!body.shape) return supported(feet);
    bool found = false;
    for (const Convex &part : body.shape->placed(feet, body.facing))
        query(part.bounds().grown(MAX_GAP), 1, 0, triangles.size(), [&](const Triangle &t) {
            auto [gap, away] = separation(part, t, MAX_GAP);
            found |= gap < MAX_GAP && away.y > 0.01;
        });
    return found;
}

bool Oracle::in_the_open(Vec feet, double margin, double degrees) const {
    bool open = true;
    near_capsule(feet, margin, [&](const Triangle &t, Vec away) {
        open &= t.normal.y > std::cos(radians(degrees)) && away.y > 0.5 * length(away);
    });
    return open;
}

const Triangle *Oracle::first_hit(Vec from, Vec to) const {
    const Triangle *first = nullptr;
    double nearest = 2;
    query(Bounds().add(from).add(to), 1, 0, triangles.size(), [&](const Triangle &t) {
        double at = t.crossing(from, to);
        if (at >= 0 && at < nearest) nearest = at, first = &t;
    });
    return first;
}

std::vector<Vec> Oracle::spawn_points(uint32_t count, double spacing, Random random, const Shape *shape) const {
    std::vector<double> running_area{0};
    for (const Triangle &t : triangles)
        running_area.push_back(running_area.back() + (t.normal.y > std::cos(radians(35)) ? area_vector(t).y : 0));

    std::vector<Vec> points;
    Spacer spacer{spacing};
    for (uint64_t tries = 0; points.size() < count; tries++) {
        if (running_area.back() == 0 || tries > 1000 * uint64_t(count)) throw std::runtime_error("too little room to stand");
        auto pick = std::upper_bound(running_area.begin(), running_area.end(), random(0, running_area.back()));
        const Triangle &t = triangles[pick - running_area.begin() - 1];
        double u = random(0, 1), v = random(0, 1);
        if (u + v > 1) u = 1 - u, v = 1 - v;
        Vec ground = t.corner[0] + (t.corner[1] - t.corner[0]) * u + (t.corner[2] - t.corner[0]) * v;
        Vec feet = ground + up((RADIUS + SKIN + 0.01) / t.normal.y - RADIUS);
        Body body{{}, shape};
        if (shape) feet = ground + up(shape->rest_height(body.facing, t.normal) + (SKIN + 0.01) / t.normal.y);
        if (shape ? gap(feet, body, MAX_GAP) < SKIN : depth(feet).any() > -SKIN) continue;
        const Triangle *above = first_hit(feet, feet + up(1000));
        if (above && above->normal.y > 0) continue; // inside a solid
        const Bounds &all = bounds();
        if (std::min({feet.x - all.lo.x, all.hi.x - feet.x, feet.z - all.lo.z, all.hi.z - feet.z}) < 1.5) continue; // on a fence
        if (spacing > 0 && !spacer.admit(feet)) continue;
        points.push_back(feet);
    }
    return points;
}
