// Prints the hashes that test_the_hash_is_the_same_as_in_c in cases/world.gd must get from the same scene and inputs.

#include <foothold.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void must(FhStatus status) {
    if (status != FH_OK) {
        fprintf(stderr, "a call was refused with status %d\n", (int)status);
        exit(1);
    }
}

static void add_level(FhWorld world) {
    const FhPosition centres[] = {{0, -0.5, 0}, {4, 0.125, 0}, {7, 2, 0}, {1, 0.5, 3}};
    const FhVec3 half_extents[] = {{20, 0.5f, 20}, {2, 0.125f, 4}, {0.5f, 2, 8}};
    for (unsigned i = 0; i < 4; i++) {
        FhColliderDesc desc;
        FhCollider collider;
        must(fh_collider_desc_init(&desc, sizeof desc));
        desc.key = i + 1;
        desc.position = centres[i];
        must(i < 3 ? fh_collider_create_box(world, &desc, &half_extents[i], &collider)
                   : fh_collider_create_sphere(world, &desc, 0.5f, &collider));
    }
}

int main(void) {
    FhWorldDesc world_desc;
    FhWorld world;
    must(fh_world_desc_init(&world_desc, sizeof world_desc));
    world_desc.gravity = (FhVec3){0, -10, 0};
    must(fh_world_create(&world_desc, &world));
    add_level(world);

    FhCharacter characters[2];
    for (unsigned i = 0; i < 2; i++) {
        FhCharacterDesc desc;
        must(fh_character_desc_init(&desc, sizeof desc));
        desc.key = i + 1;
        desc.position = (FhPosition){0, 0.5, 2.0 * i};
        // Where the node's defaults are not C's.
        desc.mask = 1;
        desc.flags = FH_CHARACTER_EVENTS;
        must(fh_character_create(world, &desc, &characters[i]));
    }

    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < 2; i++) {
            const float across = (float)((tick / 40 + i) % 3 - 1);
            const FhInput input = {{tick < 200 ? 3.0f : -3.0f, 0, across}, tick % 90 > 70 ? FH_INPUT_JUMP : 0};
            must(fh_character_set_input(world, characters[i], &input, sizeof input));
        }
        must(fh_world_tick(world, 1.0f / 60));
        if (tick % 60 == 59) {
            uint64_t hash;
            must(fh_world_hash(world, &hash));
            printf("%" PRId64 " ", (int64_t)hash);
        }
    }
    must(fh_world_destroy(world));
    return 0;
}
