#include <foothold.h>
#include <stdio.h>

#define TRY(call) if ((call) != FH_OK) return fprintf(stderr, "%s\n", fh_last_error()), 1

int main(void) {
    FhWorldDesc world_desc;
    FhWorld world;
    TRY(fh_world_desc_init(&world_desc, sizeof world_desc));
    TRY(fh_world_create(&world_desc, &world));

    FhColliderDesc solid; // a floor, and a step 0.25 m high that begins at x = 2
    FhCollider ground, step;
    TRY(fh_collider_desc_init(&solid, sizeof solid));
    TRY(fh_collider_create_plane(world, &solid, &ground));
    solid.position.x = 7;
    TRY(fh_collider_create_box(world, &solid, &(FhVec3){5, 0.25f, 5}, &step));

    FhCharacterDesc capsule;
    FhCharacter hero;
    TRY(fh_character_desc_init(&capsule, sizeof capsule));
    TRY(fh_character_create(world, &capsule, &hero));

    FhInput input = {.velocity = {3, 0, 0}};
    FhCharacterState state;
    TRY(fh_character_set_input(world, hero, &input, sizeof input));
    for (int tick = 0; tick < 120; tick++) TRY(fh_world_tick(world, 1 / 60.0f));
    TRY(fh_character_get_state(world, hero, &state, sizeof state));
    printf("x = %.1f, y = %.2f, %s\n", state.position.x, state.position.y,
           state.flags & FH_STATE_GROUNDED ? "grounded" : "in the air");
    TRY(fh_world_destroy(world));
}
