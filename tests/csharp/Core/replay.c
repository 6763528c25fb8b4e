// Prints the world's hash after each second of a scripted scene. AgreementTests.cs plays the same from C#.
#include <foothold.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define WALKERS 8
#define OK(call) ((call) == FH_OK ? (void)0 : (fprintf(stderr, "%s: %s\n", #call, fh_last_error()), exit(1)))

static FhCollider box(FhWorld world, FhPosition position, FhVec3 half_extents) {
    FhColliderDesc desc;
    FhCollider collider;
    OK(fh_collider_desc_init(&desc, sizeof desc));
    desc.position = position;
    OK(fh_collider_create_box(world, &desc, &half_extents, &collider));
    return collider;
}

// From -4 to 3.
static float wish(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 29) - 4;
}

int main(void) {
    FhWorldDesc world_desc;
    FhWorld world;
    OK(fh_world_desc_init(&world_desc, sizeof world_desc));
    OK(fh_world_create(&world_desc, &world));
    box(world, (FhPosition){0, -1, 0}, (FhVec3){100, 1, 100});
    for (int step = 0; step < 4; step++) {
        box(world, (FhPosition){-3.0 - step, 0, 0}, (FhVec3){0.5f, 0.25f * (float)(step + 1), 20});
    }
    FhCollider lift = box(world, (FhPosition){3, -0.25, 0}, (FhVec3){3, 0.25f, 3});

    const FhVec3 vertices[] = {{-20, 0, -2}, {20, 0, -2}, {0, 6, -14}};
    const uint32_t indices[] = {0, 1, 2};
    FhColliderDesc ramp_desc;
    FhCollider ramp;
    OK(fh_collider_desc_init(&ramp_desc, sizeof ramp_desc));
    OK(fh_collider_create_mesh(world, &ramp_desc, vertices, 3, indices, 3, &ramp));

    FhCharacter characters[WALKERS + 1];
    for (int i = 0; i <= WALKERS; i++) {
        FhCharacterDesc desc;
        OK(fh_character_desc_init(&desc, sizeof desc));
        desc.position = (FhPosition){i - 2.0, 0.125, 0};
        OK(fh_character_create(world, &desc, &characters[i]));
    }

    const float dt = 1.0f / 64;
    uint32_t seed = 1;
    FhInput inputs[WALKERS] = {0};
    for (int tick = 1; tick <= 640; tick++) {
        for (int i = 0; i < WALKERS && tick % 32 == 1; i++) {
            inputs[i].velocity.x = wish(&seed);
            inputs[i].velocity.z = wish(&seed);
            inputs[i].flags = wish(&seed) > 1 ? FH_INPUT_JUMP : 0;
        }
        FhPose pose = {.position = {3, tick / 512.0 - 0.25, 0}, .rotation = {0, 0, 0, 1}};
        OK(fh_collider_set_pose(world, lift, &pose, sizeof pose, dt));
        OK(fh_characters_set_inputs(world, characters, WALKERS, inputs, sizeof *inputs));
        OK(fh_world_tick(world, dt));
        OK(fh_character_move(world, characters[WALKERS], &(FhVec3){-0.03125f, -0.0625f, 0}, dt, NULL, 0));
        if (tick % 64 == 0) {
            uint64_t hash;
            OK(fh_world_hash(world, &hash));
            printf("%016" PRIx64 "\n", hash);
        }
    }
    OK(fh_world_destroy(world));
    return 0;
}
