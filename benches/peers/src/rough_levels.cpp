// Sealed rooms full of what controllers catch on.
#include "scene.h"

namespace {

Vec any_spot(Random &random, double half_width, double lowest, double highest) {
    return {random(-half_width, half_width), random(lowest, highest), random(-half_width, half_width)};
}

Rotation any_turn(Random &random, double most_tilt) {
    Vec axis{random(-1, 1), random(-1, 1), random(-1, 1)};
    Rotation tilt = Rotation::about(axis * (1 / length(axis)), random(0, most_tilt));
    return Rotation::yaw(random(0, 2 * PI)) * tilt;
}

// Twelve triangles that face inwards, with the floor at y = 0.
Scene sealed_room(double half_width) {
    Scene scene;
    scene.add_box(up(ROOM_HEIGHT / 2), {half_width, ROOM_HEIGHT / 2, half_width});
    scene.turn_boxes_into_triangles();
    for (size_t i = 0; i < scene.indices.size(); i += 3) std::swap(scene.indices[i + 1], scene.indices[i + 2]);
    scene.room_half_width = half_width;
    return scene;
}

} // namespace

Scene make_rubble(Random random) {
    Scene scene = sealed_room(12);
    for (int i = 0; i < 1200; i++) {
        Vec centre = any_spot(random, 12, 0, 0.15), shape{random(0.3, 1), random(0.3, 1), random(0.3, 1)};
        double size = random(0.05, 0.45);
        scene.add_box(centre, shape * size, any_turn(random, PI));
    }
    scene.turn_boxes_into_triangles();
    return scene;
}

Scene make_boxes(Random random) {
    Scene scene = sealed_room(12);
    for (int i = 0; i < 130; i++) {
        Vec centre = any_spot(random, 12, -0.3, i % 4 ? 0.5 : 3), half{random(0.2, 1.6), random(0.1, 1), random(0.2, 1.6)};
        scene.add_box(centre, half, any_turn(random, i % 2 ? 0.5 : PI));
    }
    return scene;
}

Scene make_plates(Random random) {
    Scene scene = sealed_room(12);
    scene.has_sheets = true;
    for (int i = 0; i < 150; i++) {
        Vec centre = any_spot(random, 12, 0, 2.5), half{random(0.2, 1.5), 0.001, random(0.2, 1.5)};
        Rotation turn = any_turn(random, PI);
        auto corner = [&](uint32_t x, uint32_t z) { return centre + turn * Vec{x ? half.x : -half.x, 0, z ? half.z : -half.z}; };
        if (i % 3) scene.add_grid(1, corner);
        else scene.add_box(centre, half, turn);
    }
    return scene;
}

Scene make_scan(Random random) {
    Scene scene = sealed_room(5);
    std::vector<Vec> mounds; // y is the height, or a gully's depth
    for (int i = 0; i < 40; i++) mounds.push_back(any_spot(random, 5, -0.5, 1.1));
    scene.add_grid(207, [&](uint32_t i, uint32_t k) {
        Vec p = Vec{(i - 104.0) * 0.05, 2, (k - 104.0) * 0.05} + any_spot(random, 0.015, -0.01, 0.01);
        for (size_t m = 0; m < mounds.size(); m++) {
            Vec away = flat(p - mounds[m]);
            p.y += mounds[m].y * std::exp(-dot(away, away) * (1 + m % 5));
        }
        return p;
    });
    return scene;
}

Scene with_ladders_and_pools(Scene scene, Random random) {
    double half_width = scene.room_half_width > 0 ? scene.room_half_width : 12, floor = scene.name == "scan" ? 2 : 0;
    for (int i = 0; i < half_width * half_width / 5; i++) {
        double half_height = random(1, 2.5);
        Vec centre = any_spot(random, half_width - 1, floor + half_height - 0.2, floor + half_height);
        Rotation turn = any_turn(random, i % 4 > 1 ? 0.5 : 0);
        if (i % 2) scene.add_box(centre + turn * Vec{0, random(-0.2, 0.2), 0.64}, {0.8, half_height, 0.6}, turn);
        scene.add_box(centre, {random(0.2, 1), half_height, 0.04}, turn);
        scene.boxes.back().is_ladder = true;
    }
    for (int i = 0; i < 4; i++) {
        Vec half{random(0.2, 0.4) * half_width, random(1, 3.5), random(0.2, 0.4) * half_width};
        scene.pools.push_back(Box::of(any_spot(random, half_width - 2, floor, floor), half, any_turn(random, 0)));
    }
    return scene;
}
