// Double-precision vectors, rotations, closest points and seeded random numbers.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>

constexpr double PI = 3.14159265358979323846;
constexpr double radians(double degrees) { return degrees * PI / 180; }

struct Vec {
    double x = 0, y = 0, z = 0;
    Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
    Vec operator-(Vec o) const { return {x - o.x, y - o.y, z - o.z}; }
    Vec operator*(double s) const { return {x * s, y * s, z * s}; }
    double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec up(double y) { return {0, y, 0}; }
inline Vec flat(Vec a) { return {a.x, 0, a.z}; }
inline Vec heading(double angle) { return {std::cos(angle), 0, std::sin(angle)}; }
inline bool is_finite(Vec a) { return std::isfinite(a.x + a.y + a.z); }

struct Rotation {
    Vec v;
    double w = 1;
    static Rotation about(Vec axis, double angle) { return {axis * std::sin(angle / 2), std::cos(angle / 2)}; }
    static Rotation yaw(double angle) { return about({0, -1, 0}, angle); }  // turns +X to heading(angle)
    static Rotation pitch(double angle) { return about({0, 0, 1}, angle); } // turns +X upwards
    Rotation inverse() const { return {v * -1, w}; }
    Rotation operator*(Rotation o) const { return {o.v * w + v * o.w + cross(v, o.v), w * o.w - dot(v, o.v)}; }
    Vec operator*(Vec p) const { return p + cross(v, cross(v, p) + p * w) * 2; }
};

struct Bounds {
    Vec lo{1e30, 1e30, 1e30}, hi{-1e30, -1e30, -1e30};
    Bounds &add(Vec p) {
        lo = {std::min(lo.x, p.x), std::min(lo.y, p.y), std::min(lo.z, p.z)};
        hi = {std::max(hi.x, p.x), std::max(hi.y, p.y), std::max(hi.z, p.z)};
        return *this;
    }
    Bounds grown(double m) const { return {lo - Vec{m, m, m}, hi + Vec{m, m, m}}; }
    bool overlaps(const Bounds &o) const {
        return lo.x <= o.hi.x && o.lo.x <= hi.x && lo.y <= o.hi.y && o.lo.y <= hi.y && lo.z <= o.hi.z && o.lo.z <= hi.z;
    }
};

inline Vec closest_on_segment(Vec p, Vec a, Vec b) {
    double size = dot(b - a, b - a);
    return size > 0 ? a + (b - a) * std::clamp(dot(p - a, b - a) / size, 0.0, 1.0) : a;
}

struct Triangle {
    Vec corner[3], normal;

    // Whether p lies over the face, looking along the normal.
    bool covers(Vec p) const {
        for (int i = 0; i < 3; i++)
            if (dot(cross(corner[(i + 1) % 3] - corner[i], p - corner[i]), normal) < 0) return false;
        return true;
    }
    Bounds bounds() const { return Bounds().add(corner[0]).add(corner[1]).add(corner[2]); }
    double height_of(Vec p) const { return dot(p - corner[0], normal); }

    // How far along a-b (0 to 1) the segment passes through the face, or -1.
    double crossing(Vec a, Vec b) const {
        double ha = height_of(a), hb = height_of(b);
        if ((ha > 0) == (hb > 0)) return -1;
        double t = ha / (ha - hb);
        return covers(a + (b - a) * t) ? t : -1;
    }

    // The shortest vector from the triangle to the segment a-b.
    Vec separation(Vec a, Vec b) const {
        if (crossing(a, b) >= 0) return {};
        Vec best{1e30, 0, 0};
        auto consider = [&](Vec v) { best = dot(v, v) < dot(best, best) ? v : best; };
        for (Vec end : {a, b})
            if (covers(end)) consider(normal * height_of(end));
        for (int i = 0; i < 3; i++) {
            Vec p = corner[i], q = corner[(i + 1) % 3];
            consider(closest_on_segment(p, a, b) - p);
            for (Vec end : {a, b}) consider(end - closest_on_segment(end, p, q));
            Vec across = cross(b - a, q - p);
            if (dot(across, across) < 1e-20) continue;
            double t = dot(cross(p - a, q - p), across) / dot(across, across);
            Vec on_axis = a + (b - a) * std::clamp(t, 0.0, 1.0);
            consider(on_axis - closest_on_segment(on_axis, p, q));
        }
        return best;
    }
};

// SplitMix64, so that a seed means the same on every platform.
struct Random {
    uint64_t state;
    explicit Random(uint64_t seed, uint64_t stream = 0) : state(seed) { state = next() + stream, state = next(); }
    uint64_t next() {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
    double operator()(double lo, double hi) { return lo + (hi - lo) * std::ldexp(double(next() >> 11), -53); }
};
