#include "trial.h"

Trial::Trial(const Adapter &judged, Random seeded, bool from_triangles, const Options &options)
    : random(seeded), as_mesh(from_triangles), shape(options.shape), adapter(judged), trace(options.trace) {
    // Real levels are often built on the axes, where exact ties happen, so a quarter of the trials are too.
    bool on_axes = random(0, 1) < 0.25;
    yaw = Rotation::yaw(on_axes ? int(random(0, 4)) * PI / 2 : random(0, 2 * PI));
    origin = {random(-30, 30), random(-5, 5), random(-30, 30)};
    if (shape) face(heading(on_axes ? int(random(0, 4)) * PI / 2 : random(0, 2 * PI)));
}

void Trial::slab(Vec centre, Vec half, Rotation rotation) { scene.add_box(to_world(centre), half, yaw * rotation); }

void Trial::wall(Vec from, Vec to, double thickness) {
    Rotation turn = Rotation::yaw(std::atan2(to.z - from.z, to.x - from.x));
    slab((from + to) * 0.5 + turn * Vec{0, 1.5, thickness / 2}, {length(to - from) / 2, 2, thickness / 2}, turn);
}

void Trial::profile(const std::vector<Vec> &points, double half_width) {
    Vec side{0, 0, half_width};
    if (as_mesh) {
        for (size_t i = 0; i < points.size(); i++) {
            uint32_t v = scene.add_vertex(to_world(points[i] - side));
            scene.add_vertex(to_world(points[i] + side));
            if (i > 0) scene.add_quad(v - 2, v - 1, v + 1, v);
        }
        return;
    }
    double bottom = 0;
    for (Vec p : points) bottom = std::min(bottom, p.y - 1);
    for (size_t i = 1; i < points.size(); i++) {
        Vec a = points[i - 1], b = points[i];
        Rotation tilt = Rotation::pitch(std::atan2(b.y - a.y, b.x - a.x));
        if (a.y == b.y) block(Vec{a.x, bottom} - side, b + side);
        else if (a.x != b.x) slab((a + b) * 0.5 + tilt * up(-0.25), {length(b - a) / 2, 0.25, half_width}, tilt);
    }
}

void Trial::tiled_floor(double tile, uint32_t tiles) {
    auto corner = [&](uint32_t i, uint32_t k) { return Vec{i - tiles / 2.0, 0, k - tiles / 2.0} * tile; };
    if (as_mesh) return scene.add_grid(tiles, [&](uint32_t i, uint32_t k) { return to_world(corner(i, k)); });
    for (uint32_t i = 0; i < tiles; i++)
        for (uint32_t k = 0; k < tiles; k++) block(corner(i, k) - up(0.5), corner(i + 1, k + 1));
}

void Trial::start(Vec feet, double settle_seconds) {
    if (as_mesh) scene.turn_boxes_into_triangles();
    oracle.emplace(scene);
    world.emplace(adapter, scene);
    world->use_shape(shape, TURN_SPEED);
    if (!world->add_characters({to_world(feet + up(SKIN + 0.02))}, false)) throw std::runtime_error("no characters");
    if (shape) world->set_facing(0, body.facing);
    if (shape && trace)
        std::fprintf(stderr, "  from %.9g %.9g %.9g facing %.9g %.9g, in a scene turned by %.9g rad\n", feet.x, feet.y + SKIN + 0.02, feet.z,
                     facing().x, facing().z, angle_between({1, 0, 0}, yaw * Vec{1, 0, 0}));
    walk({}, settle_seconds);
}

bool Trial::tunnelled(Vec from, const Body &was, Vec to) const {
    if (!shape) return oracle->tunnelled(from, to);
    std::vector<Vec> before = was.cores(from), after = body.cores(to);
    return !std::equal(before.begin(), before.end(), after.begin(), [&](Vec a, Vec b) { return !oracle->entered(a, b); });
}

Path Trial::walk(Vec velocity, double seconds, double stop_x) {
    Path path;
    world->want(0, yaw * velocity);
    if (shape && trace) std::fprintf(stderr, "  wanting %.9g %.9g at %g Hz\n", velocity.x, velocity.z, hz);
    for (long tick = 0; tick < std::lround(seconds * hz) && feet().x < stop_x; tick++) {
        Vec before = feet(), world_before = world->feet(0);
        Body was = body;
        world->tick(1 / hz);
        if (shape) body.facing = world->facing(0);
        Vec now = world->feet(0);
        bool claim = world->grounded(0);
        double depth = shape ? -oracle->gap(now, body, MAX_GAP) : oracle->depth(now).any();
        Sample s{feet(), feet() - before, facing(), claim && oracle->supported(now, body), claim, depth};
        path.push_back(s);
        if (!is_finite(now + body.facing)) fault = "nan";
        else if (tunnelled(world_before, was, now)) fault = "tunnelled";
        else if (s.depth > MAX_DEPTH && !overlap_expected && fault.empty()) fault = "penetrated";
        if (!trace) continue;
        std::fprintf(stderr, "  at %8.4f %8.4f %8.4f  step %7.4f %7.4f %7.4f  claims ground %d  grounded %d  depth %7.4f", s.feet.x,
                     s.feet.y, s.feet.z, s.step.x, s.step.y, s.step.z, claim, s.grounded, s.depth);
        if (shape) std::fprintf(stderr, "  facing %7.4f %7.4f", s.facing.x, s.facing.z);
        std::fputc('\n', stderr);
    }
    return path;
}
