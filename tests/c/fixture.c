#include "test.h"

FhWorld world;

const FhVec3 SQUARE[4] = {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}};
const uint32_t SQUARE_INDICES[6] = {0, 1, 2, 0, 2, 3};

FhWorld new_world(void) {
    FhWorldDesc desc;
    FhWorld created;
    OK(fh_world_desc_init(&desc, sizeof desc));
    OK(fh_world_create(&desc, &created));
    return created;
}

uint64_t hash_of(FhWorld any) {
    uint64_t hash;
    OK(fh_world_hash(any, &hash));
    return hash;
}

FhColliderDesc collider_at(double x, double y, double z) {
    FhColliderDesc desc;
    OK(fh_collider_desc_init(&desc, sizeof desc));
    desc.position = (FhPosition){x, y, z};
    return desc;
}

FhCharacterDesc character_at(double x, double y, double z) {
    FhCharacterDesc desc;
    OK(fh_character_desc_init(&desc, sizeof desc));
    desc.flags |= FH_CHARACTER_INSTANT_VELOCITY;
    desc.position = (FhPosition){x, y, z};
    return desc;
}

FhCollider add_floor(void) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider collider;
    OK(fh_collider_create_plane(world, &desc, &collider));
    return collider;
}

FhCollider add_box(FhPosition low, FhPosition high) {
    FhColliderDesc desc = collider_at((low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2);
    FhVec3 half = {(float)(high.x - low.x) / 2, (float)(high.y - low.y) / 2, (float)(high.z - low.z) / 2};
    FhCollider collider;
    OK(fh_collider_create_box(world, &desc, &half, &collider));
    return collider;
}

FhCollider add_wall(double x) { return add_box((FhPosition){x, -1, -50}, (FhPosition){x + 2, 10, 50}); }

FhCharacter add_character(FhCharacterDesc desc) {
    FhCharacter character;
    OK(fh_character_create(world, &desc, &character));
    return character;
}

FhCharacterState state_of(FhCharacter character) {
    FhCharacterState state;
    OK(fh_character_get_state(world, character, &state, sizeof state));
    return state;
}

void run_for(double seconds) {
    for (long ticks = lround(seconds / DT); ticks > 0; ticks--) OK(fh_world_tick(world, DT));
}

FhCharacterState walk(FhCharacter character, float x_speed, float z_speed, double seconds) {
    FhInput input = {.velocity = {x_speed, 0, z_speed}};
    OK(fh_character_set_input(world, character, &input, sizeof input));
    run_for(seconds);
    return state_of(character);
}

double height_at(double x, double z) {
    FhHit hit;
    uint32_t found;
    OK(fh_world_cast_ray(world, &(FhPosition){x, 100, z}, &(FhVec3){0, -200, 0}, NULL, &hit, sizeof hit, &found));
    return found ? hit.position.y : NAN;
}
