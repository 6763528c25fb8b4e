// Walks a character up eight steps of 0.2 m.
#include <foothold.h>
#include <stdio.h>

#define TRY(call) if ((call) != FH_OK) return fprintf(stderr, "%s\n", fh_last_error()), 1

int main(void) {
    FhWorldDesc world_desc;
    FhWorld world;
    TRY(fh_world_desc_init(&world_desc, sizeof world_desc));
    TRY(fh_world_create(&world_desc, &world));

    FhColliderDesc solid;
    FhCollider collider;
    TRY(fh_collider_desc_init(&solid, sizeof solid));
    TRY(fh_collider_create_plane(world, &solid, &collider));
    for (int step = 0; step < 8; step++) {
        solid.position = (FhPosition){11 + 0.3 * step, 0.1 + 0.2 * step, 0};
        TRY(fh_collider_create_box(world, &solid, &(FhVec3){10, 0.1f, 2}, &collider));
    }

    FhCharacterDesc capsule;
    FhCharacter hero;
    TRY(fh_character_desc_init(&capsule, sizeof capsule));
    TRY(fh_character_create(world, &capsule, &hero));

    FhInput input = {.velocity = {3, 0, 0}};
    FhCharacterState state;
    TRY(fh_character_set_input(world, hero, &input, sizeof input));
    for (int tick = 0; tick < 120; tick++) TRY(fh_world_tick(world, 1 / 60.0f));
    TRY(fh_character_get_state(world, hero, &state, sizeof state));
    printf("climbed %.1f m\n", state.position.y);
    TRY(fh_world_destroy(world));
    return 0;
}
