// Walks a character up eight steps of 0.2 m.
#include <foothold.hpp>

#include <cstdio>

int main() {
    foothold::World world;
    foothold::ColliderDesc solid;
    world.create_plane(solid);
    for (int step = 0; step < 8; step++) {
        solid.position = {11 + 0.3 * step, 0.1 + 0.2 * step, 0};
        world.create_box(solid, {10, 0.1f, 2});
    }

    foothold::Character hero = world.create_character();
    world.set_input(hero, foothold::Input({3, 0, 0}));
    for (int tick = 0; tick < 120; tick++) world.tick(1 / 60.0f);
    std::printf("climbed %.1f m\n", world.state(hero).position.y);
}
