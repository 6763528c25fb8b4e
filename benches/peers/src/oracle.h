// The judge's own view of a scene: exact distances in double precision, shared with no controller under test.
#pragma once
#include "scene.h"
#include "shape.h"

// The character used everywhere but in the rough soak.
constexpr double RADIUS = 0.35, HEIGHT = 1.8, STEP_HEIGHT = 0.3, MAX_SLOPE_DEGREES = 45, GRAVITY = 9.81;
constexpr double SKIN = 0.04;      // the widest gap that a controller may keep around the capsule
constexpr double MAX_DEPTH = 0.01; // deeper than this is penetration
constexpr double MAX_GAP = 0.10;   // "grounded" is a lie farther than this from anything below

// A gap is known up to `most`, and is negative for a depth.
double box_gap(const Box &box, Vec feet, const Body &body, double most);
double body_gap(Vec feet, const Body &body, Vec other_feet, const Body &other, double most);

class Oracle {
public:
    explicit Oracle(Scene scene);

    struct Depth {
        double front = -MAX_GAP, back = -MAX_GAP; // by the side of the triangle that the capsule is on
        double any() const { return std::max(front, back); }
    };
    // How far the capsule reaches into the scene; negative is clearance, known up to MAX_GAP.
    Depth depth(Vec feet) const;
    // The gap round any body, on whichever side of a triangle.
    double gap(Vec feet, const Body &body, double most) const;
    // Whether even a point could get from one place to the other by a way no longer than `longest`.
    bool connected(Vec from, Vec to, double longest) const;
    // Whether the capsule's centre went in through the front of a triangle.
    bool tunnelled(Vec feet_before, Vec feet_after) const { return entered(feet_before + up(HEIGHT / 2), feet_after + up(HEIGHT / 2)); }
    // The same for any point.
    bool entered(Vec from, Vec to) const;
    // Whether anything is within MAX_GAP of the capsule's underside.
    bool supported(Vec feet) const;
    bool supported(Vec feet, const Body &body) const;
    // Whether all that is within `margin` of the capsule is ground flatter than `degrees`.
    bool in_the_open(Vec feet, double margin, double degrees) const;
    // The first triangle on a straight line, or null.
    const Triangle *first_hit(Vec from, Vec to) const;
    // Free places to stand, spread evenly over the walkable area, at least `spacing` apart. A shape faces +Z.
    std::vector<Vec> spawn_points(uint32_t count, double spacing, Random random, const Shape *shape = nullptr) const;
    const std::vector<Triangle> &all_triangles() const { return triangles; }
    const Bounds &bounds() const { return nodes[1]; }

    // Calls visit(triangle, shortest vector from it to the capsule's axis) for those within `margin` of the capsule.
    template <class Visit> void near_capsule(Vec feet, double margin, Visit visit, Capsule capsule = {RADIUS, HEIGHT}) const {
        Vec a = capsule.low(feet), b = capsule.high(feet);
        double reach = capsule.radius + margin;
        query(Bounds().add(a).add(b).grown(reach), 1, 0, triangles.size(), [&](const Triangle &t) {
            double ha = t.height_of(a), hb = t.height_of(b);
            if (std::min(ha, hb) > reach || std::max(ha, hb) < -reach) return;
            Vec away = t.separation(a, b);
            if (length(away) < reach) visit(t, away);
        });
    }

private:
    // A binary tree that halves the triangle list at each level; node n has children 2n and 2n + 1.
    static constexpr size_t LEAF = 4;
    std::vector<Triangle> triangles;
    std::vector<Bounds> nodes;

    void build(size_t node, size_t begin, size_t end);
    template <class Visit> void query(const Bounds &box, size_t node, size_t begin, size_t end, Visit &&visit) const {
        if (!nodes[node].overlaps(box)) return;
        if (end - begin <= LEAF) {
            for (size_t i = begin; i < end; i++)
                if (triangles[i].bounds().overlaps(box)) visit(triangles[i]);
            return;
        }
        query(box, 2 * node, begin, (begin + end) / 2, visit);
        query(box, 2 * node + 1, (begin + end) / 2, end, visit);
    }
};
