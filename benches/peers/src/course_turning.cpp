// The cases of the course in which it matters where a shape faces.
#include "course.h"

namespace {

constexpr Measure CLEARANCE{"mm clear", -MAX_DEPTH * 1e3, SKIN * 1e3, 0}, TURN_KEPT{"% of turn speed", 90, 110, 100},
    WAY_KEPT{"% of speed", 90, 110, 100}, SHIFT{"mm beyond the arc", 0, 2, 0};

bool faces(const Trial &t, Vec way) { return std::abs(angle_between(t.facing(), way)) < radians(1); }

// A direction that is so many degrees to either side of the present facing.
Vec aside(Trial &t, double least, double most) {
    double angle = radians(t.random(least, most));
    return Rotation::yaw(t.random.next() % 2 ? angle : -angle) * t.facing();
}

double turn_in_the_open(Trial &t) {
    t.floor();
    t.start({});
    Vec from = t.facing(), way = aside(t, 100, 170);
    t.walk(way * 3, 0.25);
    double turned = angle_between(from, t.facing()) * (angle_between(from, way) < 0 ? -1 : 1);
    t.walk(way * 3, 0.25);
    if (!faces(t, way)) t.fault = "not turned";
    return 100 * turned / radians(0.25 * TURN_SPEED);
}

double stop_at_wall(Trial &t) {
    t.floor();
    t.wall({0, 0, 20}, {0, 0, -20});
    t.approach({-t.random(1, 3), 0, 0});
    t.walk(heading(t.random(-0.6, 0.6)) * t.random(2, 5), 3);
    return -1e3 * (t.feet().x + t.extent({1, 0, 0}));
}

// It starts with its side to a wall and creeps away, so that its tail swings into the wall.
double turn_beside_wall(Trial &t) {
    t.floor();
    t.wall({-9, 0, 0}, {9, 0, 0});
    t.face({1, 0, 0});
    t.start({0, 0, -t.extent({0, 0, 1}) - SKIN});
    Vec way = heading(-radians(t.random(60, 150))), velocity = way * 0.5, facing = t.facing();
    double beyond = 0;
    for (const Sample &s : t.walk(velocity, 3)) {
        double arc = std::abs(angle_between(facing, s.facing)) * t.shape->reach;
        beyond = std::max(beyond, length(s.step - velocity * (1 / t.hz)) - arc), facing = s.facing;
    }
    if (!faces(t, way)) t.fault = "not turned";
    return 1e3 * beyond;
}

// There is no room to turn round, so it has to back out.
double back_out_of_corridor(Trial &t) {
    t.floor();
    t.face({1, 0, 0});
    double half = t.extent({0, 0, 1}) + SKIN + t.random(0.005, 0.03), speed = t.random(1, 4);
    t.wall({-9, 0, half}, {9, 0, half});
    t.wall({9, 0, -half}, {-9, 0, -half});
    t.start({});
    t.walk({-speed, 0, 0}, 2);
    if (t.facing().x < 0) t.fault = "turned round";
    return -100 * t.feet().x / (2 * speed);
}

// It rises and falls as its lowest corner or end comes round. The figure is the tick farthest from resting.
double turn_on_slope(Trial &t) {
    double gradient = std::tan(radians(t.random(15, 40))), worst = 0;
    Vec normal = Vec{-gradient, 1, 0} * (1 / std::hypot(1, gradient));
    t.profile({{-9, -9 * gradient}, {9, 9 * gradient}});
    t.start(up(t.shape->rest_height(t.facing(), normal)));
    for (int turn = 0; turn < 4; turn++) {
        Vec way = aside(t, 60, 170);
        for (const Sample &s : t.walk(way * 0.5, 1)) {
            double clear = 1e3 * (dot(s.feet, normal) - t.shape->extent(s.facing, normal * -1));
            if (std::abs(clear) > std::abs(worst)) worst = clear;
            if (!s.grounded) t.fault = "in the air";
        }
        if (!faces(t, way)) t.fault = "not turned";
    }
    return worst;
}

} // namespace

std::vector<Case> turning_cases(const Shape &shape) {
    bool is_round = shape.parts[0].kind == BENCH_PART_CYLINDER;
    return {
        {"stop-at-wall", CLEARANCE, stop_at_wall},
        {"turn-in-the-open", TURN_KEPT, turn_in_the_open},
        {"turn-beside-wall", SHIFT, turn_beside_wall},
        {"turn-on-slope", CLEARANCE, turn_on_slope},
        {"turn-in-corridor", WAY_KEPT, back_out_of_corridor, 1, is_round ? "it can turn wherever it fits" : nullptr},
    };
}
