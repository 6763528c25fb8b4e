// What the manual's fragments of C and C++ take as given.
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <foothold.hpp>
extern foothold::World world;
#else
#include <foothold.h>
extern FhWorld world;
#endif

extern float dt;
extern FhCharacter hero, player, seeker, bug, enemy, ogre;
extern FhNavmesh navmesh;
extern FhCollider collider;
extern FhGraph graph;
extern FhPosition goal, feet, crate_position;
extern FhVec3 input_velocity, root_displacement;
extern FhStepLiftQuery query;
extern FhBody awake[];
extern FhBodyState states[];
extern size_t awake_count;

extern struct HostBody {
    FhVec3 position, velocity;
} body;
void apply_at_centre_of_mass(uint64_t body, FhVec3 impulse, FhVec3 angular_impulse);
void step_your_physics(float dt);
void pose_mantle(float progress, FhPosition hands, FhVec3 normal);
