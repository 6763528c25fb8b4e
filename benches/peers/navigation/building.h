// Generated buildings, for navigation.
#pragma once
#include "../src/scene.h"

// Three floors of rooms x rooms rooms, with doors, crates, and stairs that come up through unfenced holes.
// Odd seeds are made of triangles, and even ones of boxes.
Scene make_building(uint64_t seed, int rooms = 4);

// "building", or whatever make_scene takes.
Scene make_level(const std::string &level, uint64_t seed);
