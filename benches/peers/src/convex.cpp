#include "convex.h"

Vec Convex::support(Vec way, double erosion) const {
    Vec sideways = cross(up(1), facing), along{dot(way, sideways), way.y, dot(way, facing)}, corner;
    auto side = [&](int axis) { return std::copysign(std::max(half[axis] - erosion, 0.0), along[axis]); };
    if (!is_cylinder) corner = facing * side(2) + sideways * side(0);
    else if (double across = length(flat(way)); across > 0) corner = flat(way) * (std::abs(side(0)) / across);
    return centre + corner + up(side(1));
}

Bounds Convex::bounds() const {
    Bounds box;
    for (Vec axis : {Vec{1, 0, 0}, up(1), Vec{0, 0, 1}}) box.add(support(axis)).add(support(axis * -1));
    return box.grown(rounding);
}

namespace {

struct Simplex {
    Vec point[4];
    int size = 0;

    // The point of its span that is nearest the origin, if that lies within it.
    bool project(Vec &nearest) const {
        Vec o = point[0], a = point[1] - o, b = point[2] - o, c = point[3] - o, n = cross(a, b);
        double u = 0, v = 0, w = 0;
        if (size == 2) u = -dot(o, a) / dot(a, a);
        if (size == 3) u = dot(cross(b, o), n) / dot(n, n), v = dot(cross(o, a), n) / dot(n, n);
        if (size == 4) u = dot(cross(c, b), o) / dot(n, c), v = dot(cross(a, c), o) / dot(n, c), w = -dot(n, o) / dot(n, c);
        nearest = o + a * u + b * v + c * w;
        return u >= 0 && v >= 0 && w >= 0 && u + v + w <= 1;
    }

    // Takes in a point and keeps the face nearest the origin. Trying every face is slow, but has no special cases.
    Vec add(Vec newest) {
        Simplex best{{newest}, 1};
        Vec nearest = newest;
        for (int kept = 1; kept < 1 << size; kept++) {
            Simplex face{{newest}, 1};
            for (int i = 0; i < size; i++)
                if (kept >> i & 1) face.point[face.size++] = point[i];
            if (Vec p; face.project(p) && dot(p, p) < dot(nearest, nearest)) nearest = p, best = face;
        }
        *this = best;
        return nearest;
    }
};

// GJK: the point of a convex set that is nearest the origin, or zero if the set holds that.
template <class Support> Vec nearest_point(Support support, Vec guess, double most) {
    Simplex simplex;
    Vec nearest = simplex.add(support(guess * -1));
    for (int i = 0; i < 100; i++) {
        double distance = length(nearest);
        if (distance < 1e-7 || simplex.size == 4) return {};
        Vec next = support(nearest * -1);
        double at_least = dot(next, nearest) / distance;
        if (at_least > most || distance - at_least < 1e-7) break;
        nearest = simplex.add(next);
    }
    return nearest;
}

// `support(way, erosion)` is that of the one thing less the other. An overlap is measured along the ways by which the
// two part when eroded, so a depth is never understated, up to DEEPEST.
template <class Support> Separation separate(Support support, Vec guess, double rounding, double most) {
    constexpr double DEEPEST = 0.15;
    auto eroded = [&](double erosion, double limit) { return nearest_point([&](Vec way) { return support(way, erosion); }, guess, limit); };
    Vec between = eroded(0, std::max(most + rounding, 0.0));
    if (length(between) > 0) return {length(between) - rounding, between * (1 / length(between))};

    Separation best{-DEEPEST, up(1)};
    for (double erosion = 1e-4; erosion < DEEPEST; erosion *= 1.5) {
        if (between = eroded(erosion, INFINITY); length(between) == 0) continue;
        Vec away = between * (1 / length(between));
        if (double gap = dot(support(away * -1, 0), away); gap > best.gap) best = {gap, away};
    }
    return {best.gap - rounding, best.away};
}

} // namespace

Separation separation(const Convex &part, const Triangle &t, double most) {
    Vec normal = t.normal * (t.height_of(part.centre) < 0 ? -1 : 1);
    Separation by_plane{dot(part.support(normal * -1) - t.corner[0], normal) - part.rounding, normal};
    if (by_plane.gap > most) return by_plane;
    auto support = [&](Vec way, double erosion) {
        auto is_less = [&](Vec a, Vec b) { return dot(a, way) < dot(b, way); };
        return part.support(way, erosion) - *std::min_element(t.corner, t.corner + 3, is_less);
    };
    Separation found = separate(support, normal, part.rounding, most);
    return found.gap > by_plane.gap ? found : by_plane;
}

Separation separation(const Convex &part, const Convex &other, double most) {
    auto support = [&](Vec way, double erosion) { return part.support(way, erosion) - other.support(way * -1, erosion); };
    return separate(support, part.centre - other.centre, part.rounding + other.rounding, most);
}
