// The core of the API from a program that is both C99 and C++, and is built as each.
#include <foothold.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, fh_last_error()), exit(1)))
#define TRY(call) EXPECT((call) == FH_OK)

// A switch compiles only if the statuses are distinct constants.
static int is_error(FhStatus status) {
    switch (status) {
    case FH_ERROR_INVALID_ARGUMENT:
    case FH_ERROR_INVALID_HANDLE:
    case FH_ERROR_LIMIT:
    case FH_ERROR_BUSY:
    case FH_ERROR_BAD_DATA:
    case FH_ERROR_PANIC: return 1;
    case FH_OK:
    default: return 0;
    }
}

static FhCollider build_level(FhWorld world) {
    const FhVec3 corners[] = {{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}, half_extents = {1, 5, 5};
    const uint32_t indices[] = {0, 1, 2};
    const FhQuat half_turn = {0, 1, 0, 0};
    FhColliderDesc desc;
    FhCollider ground, wall;
    TRY(fh_collider_desc_init(&desc, sizeof desc));
    EXPECT(desc.struct_size == sizeof desc && desc.flags == 0 && desc.key == 0 && desc.layers == 1);
    TRY(fh_collider_create_mesh(world, &desc, corners, 3, indices, 3, &ground));
    desc.position.x = 3;
    desc.rotation = half_turn;
    TRY(fh_collider_create_box(world, &desc, &half_extents, &wall));
    return wall;
}

int main(void) {
    FhWorldDesc world_desc;
    FhWorld world;
    TRY(fh_world_desc_init(&world_desc, sizeof world_desc));
    EXPECT(world_desc.struct_size == sizeof world_desc && world_desc.gravity.y < 0 && world_desc.threads == 1);
    TRY(fh_world_create(&world_desc, &world));
    TRY(fh_world_set_threads(world, 2));
    FhCollider wall = build_level(world);

    FhCharacterDesc desc;
    FhCharacter hero;
    TRY(fh_character_desc_init(&desc, sizeof desc));
    EXPECT(desc.struct_size == sizeof desc && desc.key == 0 && desc.layers == 1 && desc.mask == UINT64_MAX);
    desc.flags = FH_CHARACTER_INSTANT_VELOCITY | FH_CHARACTER_DEBUG_RAYS;
    desc.position.y = 1;
    desc.radius = 0.5f, desc.height = 2, desc.step_height = 0.4f, desc.max_slope_degrees = 50;
    TRY(fh_character_create(world, &desc, &hero));

    FhInput input;
    FhCharacterState state;
    memset(&input, 0, sizeof input);
    TRY(fh_character_set_input(world, hero, &input, sizeof input));
    input.velocity.x = 4;
    TRY(fh_characters_set_inputs(world, &hero, 1, &input, sizeof input));
    for (int tick = 0; tick < 50; tick++) TRY(fh_world_tick(world, 0.02f));
    TRY(fh_characters_get_states(world, &hero, 1, &state, sizeof state));
    EXPECT(state.position.x > 1.48 && state.position.x < 1.5 && state.velocity.x < 0.01f);
    EXPECT((state.flags & FH_STATE_GROUNDED) && state.ground_normal.y > 0.99f);

    FhDebugRay ray;
    size_t count;
    TRY(fh_world_get_debug_rays(world, &ray, 1, sizeof ray, &count));
    EXPECT(count > 0 && ray.character.id == hero.id && ray.kind != 0 && ray.flags <= 1);
    EXPECT(ray.from.x < 2 && ray.to.x < 2.1);

    const FhPosition start = {0, 3, 0};
    const FhVec3 displacement = {5, 0, 0};
    uint64_t before, after;
    TRY(fh_world_hash(world, &before));
    TRY(fh_collider_destroy(world, wall));
    TRY(fh_character_teleport(world, hero, &start));
    TRY(fh_character_move(world, hero, &displacement, 0.02f, &state, sizeof state));
    TRY(fh_character_get_state(world, hero, &state, sizeof state));
    TRY(fh_world_hash(world, &after));
    EXPECT(state.position.x > 4.99 && before != after);
    TRY(fh_character_destroy(world, hero));
    TRY(fh_world_destroy(world));
    EXPECT(is_error(fh_world_destroy(world)));
    return 0;
}
