// Null pointers and values out of range are refused by name; ordinary mess is not.
#include "test.h"

static const FhVec3 ONE = {1, 1, 1};
static const FhPosition ORIGIN = {0, 0, 0};
static const float NOT_FINITE[] = {NAN, INFINITY, -INFINITY};

TEST(a_null_input_is_named) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider collider = add_floor();
    FhCharacter character = add_character(character_at(0, 1, 0));
    FhWorld created;
    uint32_t found;
    INVALID(fh_world_create(NULL, &created), "desc is null");
    INVALID(fh_world_set_gravity(world, NULL), "gravity is null");
    INVALID(fh_collider_create_plane(world, NULL, &collider), "desc is null");
    INVALID(fh_collider_create_box(world, &desc, NULL, &collider), "half_extents is null");
    INVALID(fh_collider_create_hull(world, &desc, NULL, 4, &collider), "points is null");
    INVALID(fh_collider_create_mesh(world, &desc, NULL, 4, SQUARE_INDICES, 6, &collider), "vertices is null");
    INVALID(fh_collider_create_mesh(world, &desc, SQUARE, 4, NULL, 6, &collider), "indices is null");
    INVALID(fh_collider_create_heightfield(world, &desc, NULL, NULL, 0, NULL, 0, &collider), "grid is null");
    INVALID(fh_collider_set_pose(world, collider, NULL, sizeof(FhPose), DT), "pose is null");
    INVALID(fh_character_create(world, NULL, &character), "desc is null");
    INVALID(fh_character_set_input(world, character, NULL, sizeof(FhInput)), "input is null");
    INVALID(fh_characters_set_inputs(world, &character, 1, NULL, sizeof(FhInput)), "inputs is null");
    INVALID(fh_characters_set_inputs(world, NULL, 1, &(FhInput){.flags = 0}, sizeof(FhInput)), "characters is null");
    INVALID(fh_character_move(world, character, NULL, DT, NULL, 0), "displacement is null");
    INVALID(fh_character_teleport(world, character, NULL), "position is null");
    INVALID(fh_world_cast_ray(world, NULL, &ONE, NULL, NULL, 0, &found), "origin is null");
}

TEST(a_null_output_is_refused_before_anything_is_done) {
    FhWorldDesc world_desc;
    FhColliderDesc solid = collider_at(0, 0, 0);
    FhCharacterDesc capsule = character_at(0, 1, 0);
    FhCharacter character = add_character(capsule);
    size_t count;
    INVALID(fh_world_desc_init(NULL, sizeof world_desc), "desc is null");
    OK(fh_world_desc_init(&world_desc, sizeof world_desc));
    INVALID(fh_world_create(&world_desc, NULL), "world is null");
    INVALID(fh_world_hash(world, NULL), "hash is null");
    INVALID(fh_snapshot_create(NULL), "snapshot is null");
    INVALID(fh_shape_create_mesh(SQUARE, 4, SQUARE_INDICES, 6, NULL), "shape is null");
    INVALID(fh_collider_create_plane(world, &solid, NULL), "collider is null");
    INVALID(fh_character_create(world, &capsule, NULL), "character is null");
    INVALID(fh_character_resize(world, character, 0.3f, 1, NULL), "fits is null");
    INVALID(fh_character_get_state(world, character, NULL, sizeof(FhCharacterState)), "state is null");
    INVALID(fh_world_get_debug_rays(world, NULL, 1, sizeof(FhDebugRay), &count), "rays is null");
    INVALID(fh_world_cast_ray(world, &ORIGIN, &ONE, NULL, NULL, 0, NULL), "found is null");
}

TEST(an_argument_that_is_not_finite_is_named) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider collider = add_floor();
    FhCharacter character = add_character(character_at(0, 1, 0));
    uint32_t flag;
    size_t count;
    for (size_t i = 0; i < COUNT(NOT_FINITE); i++) {
        float bad = NOT_FINITE[i];
        FhVec3 vector = {1, 1, bad}, corners[] = {SQUARE[0], SQUARE[1], ONE, vector};
        FhPosition position = {0, bad, 0};
        INVALID(fh_world_tick(world, bad), "dt");
        INVALID(fh_world_set_gravity(world, &vector), "gravity");
        INVALID(fh_collider_create_box(world, &desc, &vector, &collider), "half_extents");
        INVALID(fh_collider_create_sphere(world, &desc, bad, &collider), "radius");
        INVALID(fh_collider_create_cylinder(world, &desc, 1, bad, &collider), "height");
        INVALID(fh_collider_create_hull(world, &desc, corners, 4, &collider), "points[3]");
        INVALID(fh_collider_create_mesh(world, &desc, corners, 4, SQUARE_INDICES, 6, &collider), "vertices[3]");
        INVALID(fh_collider_set_pose(world, collider, &(FhPose){.position = position}, sizeof(FhPose), DT), "position");
        INVALID(fh_collider_set_pose(world, collider, &(FhPose){.rotation.w = bad}, sizeof(FhPose), DT), "rotation");
        INVALID(fh_collider_set_pose(world, collider, &(FhPose){.position.x = 1}, sizeof(FhPose), bad), "dt");
        INVALID(fh_character_set_input(world, character, &(FhInput){.velocity = vector}, sizeof(FhInput)), "velocity");
        INVALID(fh_character_move(world, character, &vector, DT, NULL, 0), "displacement");
        INVALID(fh_character_move(world, character, &ONE, bad, NULL, 0), "dt");
        INVALID(fh_character_tick(world, character, bad), "dt");
        INVALID(fh_character_teleport(world, character, &position), "position");
        INVALID(fh_character_set_velocity(world, character, &vector), "velocity");
        INVALID(fh_character_add_impulse(world, character, &vector), "impulse");
        INVALID(fh_character_set_gravity(world, character, &vector), "gravity");
        INVALID(fh_character_resize(world, character, 0.3f, bad, &flag), "height");
        INVALID(fh_world_cast_ray(world, &position, &ONE, NULL, NULL, 0, &flag), "origin");
        INVALID(fh_world_cast_sphere(world, &ORIGIN, 1, &vector, NULL, NULL, 0, &flag), "displacement");
        INVALID(fh_world_overlap_sphere(world, &ORIGIN, bad, NULL, NULL, 0, 0, &count), "radius");
        INVALID(fh_world_get_collider_lines(world, &position, 1, NULL, 0, 0, &count), "centre");
    }
}

TEST(no_setting_of_a_character_can_be_nan) {
    FhCharacterDesc good = character_at(0, 1, 0);
    FhCharacter character = add_character(good);
    // From the radius on, every field but a mask is four bytes wide, and all ones is NaN or an unknown value.
    for (size_t at = offsetof(FhCharacterDesc, radius); at < sizeof good; at += 4) {
        if (at == offsetof(FhCharacterDesc, step_lift_mask)) at += sizeof good.step_lift_mask;
        FhCharacterDesc desc = good;
        memset((char *)&desc + at, 0xff, 4);
        INVALID(fh_character_create(world, &desc, &character), "must be");
        INVALID(fh_character_set_desc(world, character, &desc), "must be");
    }
}

#define BAD_CHARACTER(field, value)                                    \
    do {                                                               \
        FhCharacterDesc bad = character_at(0, 1, 0);                   \
        bad.field = value;                                             \
        INVALID(fh_character_create(world, &bad, &character), #field); \
    } while (0)

#define BAD_COLLIDER(field, value)                                         \
    do {                                                                   \
        FhColliderDesc bad = collider_at(0, 1, 0);                         \
        bad.field = value;                                                 \
        INVALID(fh_collider_create_plane(world, &bad, &collider), #field); \
    } while (0)

TEST(a_setting_out_of_range_is_named) {
    FhCharacterDesc capsule = character_at(0, 0, 0);
    FhColliderDesc solid = collider_at(0, 0, 0);
    capsule.key = solid.key = 42;
    FhCharacter character = add_character(capsule);
    FhCollider collider;
    OK(fh_collider_create_plane(world, &solid, &collider));
    BAD_CHARACTER(radius, -0.3f);
    CHECK(strstr(fh_last_error(), "-0.3") && strstr(fh_last_error(), "at least 0.01"));
    BAD_CHARACTER(height, 0.5f);
    BAD_CHARACTER(step_height, -1);
    BAD_CHARACTER(max_slope_degrees, 91);
    BAD_CHARACTER(step_mode, 99);
    BAD_CHARACTER(flags, 1u << 31);
    BAD_CHARACTER(key, 42);
    BAD_CHARACTER(position, ((FhPosition){0, NAN, 0}));
    BAD_COLLIDER(flags, 1u << 31);
    BAD_COLLIDER(key, 42);
    BAD_COLLIDER(rotation, ((FhQuat){0, 0, 0, 2}));
    BAD_COLLIDER(scale, ((FhVec3){1, 0, 1}));
    BAD_COLLIDER(surface_velocity, ((FhVec3){NAN, 0, 0}));
    BAD_COLLIDER(reserved, 1);
    INVALID(fh_world_tick(world, -DT), "dt");
    INVALID(fh_world_set_threads(world, 0), "threads");
}

TEST(bad_geometry_is_named) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider collider = {77};
    INVALID(fh_collider_create_box(world, &desc, &(FhVec3){1, -1, 1}, &collider), "half_extents");
    INVALID(fh_collider_create_sphere(world, &desc, -1, &collider), "radius");
    INVALID(fh_collider_create_capsule(world, &desc, 1, -3, &collider), "height");
    INVALID(fh_collider_create_hull(world, &desc, NULL, 0, &collider), "point");
    INVALID(fh_collider_create_mesh(world, &desc, SQUARE, 3, SQUARE_INDICES, 6, &collider), "indices[5]");
    INVALID(fh_collider_create_mesh(world, &desc, SQUARE, 4, SQUARE_INDICES, 5, &collider), "ind");

    FhHeightfieldDesc grid;
    float heights[4] = {0};
    uint8_t holes[2] = {9};
    OK(fh_heightfield_desc_init(&grid, sizeof grid));
    INVALID(fh_collider_create_heightfield(world, &desc, &grid, heights, 4, NULL, 0, &collider), "columns");
    grid.columns = grid.rows = 2;
    INVALID(fh_collider_create_heightfield(world, &desc, &grid, heights, 3, NULL, 0, &collider), "height");
    INVALID(fh_collider_create_heightfield(world, &desc, &grid, heights, 4, holes, 2, &collider), "hole");
    INVALID(fh_collider_create_heightfield(world, &desc, &grid, heights, 4, holes, 1, &collider), "holes[0]");
    heights[2] = NAN;
    INVALID(fh_collider_create_heightfield(world, &desc, &grid, heights, 4, NULL, 0, &collider), "heights[2]");
    CHECK(collider.id == 77);
}

TEST(one_bad_record_refuses_a_whole_batch) {
    FhCharacter characters[] = {add_character(character_at(0, 0, 0)), add_character(character_at(5, 0, 0))};
    FhCollider colliders[] = {add_floor(), add_wall(9)};
    FhInput inputs[] = {{.velocity = {1, 0, 0}}, {.velocity = {NAN, 0, 0}}};
    FhPose poses[] = {{.position = {0, 1, 0}}, {.flags = 1u << 31}};
    INVALID(fh_characters_set_inputs(world, characters, 2, inputs, sizeof *inputs), "velocity");
    INVALID(fh_colliders_set_poses(world, colliders, 2, poses, sizeof *poses, DT), "flags");
}

TEST(a_count_past_its_limit_is_refused_before_the_array_is_read) {
    FhLimits limits;
    FhShape shape;
    FhCharacter character = add_character(character_at(0, 0, 0));
    OK(fh_limits_get(&limits, sizeof limits));
    FAILS(fh_shape_create_mesh(SQUARE, limits.triangles + 1, SQUARE_INDICES, 6, &shape), FH_ERROR_LIMIT, "vertices");
    FAILS(fh_shape_create_mesh(SQUARE, 4, SQUARE_INDICES, SIZE_MAX, &shape), FH_ERROR_LIMIT, "indices");
    FAILS(fh_shape_create_hull(SQUARE, limits.hull_points + 1, &shape), FH_ERROR_LIMIT, "points");
    REFUSED(fh_world_set_threads(world, limits.threads + 1), FH_ERROR_LIMIT, "threads");
    FhPosition far = {2 * limits.coordinate, 0, 0};
    REFUSED(fh_character_teleport(world, character, &far), FH_ERROR_LIMIT, "position");
}

TEST(ordinary_mess_is_accepted) {
    // A ramp, y = x / 4: unwelded, with one triangle twice, one that is a line and one that is a point.
    const FhVec3 vertices[] = {{-8, -2, -8}, {-8, -2, 8}, {8, 2, 8}, {-8, -2, -8}, {8, 2, 8}, {8, 2, -8}, {0, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 3, 4, 5, 0, 6, 2, 6, 6, 6};
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider collider;
    desc.flags = FH_COLLIDER_ONE_SIDED;
    desc.scale.x = -1;
    desc.rotation.w = 1.01f;
    OK(fh_collider_create_mesh(world, &desc, vertices, COUNT(vertices), indices, COUNT(indices), &collider));
    NEAR(height_at(4, 1), -1, CLOSE);

    FhCharacter walker = add_character(character_at(-3, 0.9, 0));
    OK(fh_world_tick(world, 0));
    walk(walker, 0, 0, 0.5);
    FhCharacterState state = walk(walker, 3, 0, 2);
    NEAR(state.position.x, 3, 0.01);
    NEAR(state.ground_normal.x, 1 / sqrt(17), 1e-3);
    OK(fh_world_tick(world, 0));
    CHECK(state_of(walker).position.x == state.position.x && state_of(walker).flags & FH_STATE_GROUNDED);
}
