// Each shape is where it should be, and changes are seen at once.
#include "test.h"

static const FhVec3 PYRAMID[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 2, 0}, {0, 0.5f, 0}};

// Three by two samples, 2 m apart along x and 4 m along z: y = x / 2 + z.
static const float SLOPE[] = {0, 1, 2, 4, 5, 6};

static FhHeightfieldDesc slope_grid(void) {
    FhHeightfieldDesc grid;
    OK(fh_heightfield_desc_init(&grid, sizeof grid));
    grid.columns = 3, grid.rows = 2, grid.spacing_x = 2, grid.spacing_z = 4;
    return grid;
}

TEST(primitives_have_the_size_given) {
    FhCollider collider;
    FhColliderDesc desc = collider_at(0, 1, 0);
    OK(fh_collider_create_box(world, &desc, &(FhVec3){1, 2, 3}, &collider));
    desc.position.x = 10;
    OK(fh_collider_create_sphere(world, &desc, 0.5f, &collider));
    desc.position.x = 20;
    OK(fh_collider_create_capsule(world, &desc, 0.5f, 4, &collider));
    desc.position.x = 30;
    OK(fh_collider_create_cylinder(world, &desc, 0.5f, 4, &collider));
    desc.position.x = 40;
    OK(fh_collider_create_hull(world, &desc, PYRAMID, COUNT(PYRAMID), &collider));

    NEAR(height_at(0.9, 2.9), 3, CLOSE);
    NEAR(height_at(10.3, 0), 1 + 0.4, CLOSE);
    NEAR(height_at(20.3, 0), 1 + 1.5 + 0.4, CLOSE);
    NEAR(height_at(30.3, 0), 1 + 2, CLOSE);
    NEAR(height_at(40.5, 0), 1 + 1, CLOSE);
    CHECK(isnan(height_at(1.1, 0)) && isnan(height_at(30.6, 0)));
    add_floor();
    NEAR(height_at(5000, -5000), 0, CLOSE);
}

TEST(a_heightfield_is_row_major_and_has_holes) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhHeightfieldDesc grid = slope_grid();
    FhCollider collider;
    const uint8_t holes[] = {0, FH_HOLE_CELL};
    OK(fh_collider_create_heightfield(world, &desc, &grid, SLOPE, COUNT(SLOPE), holes, COUNT(holes), &collider));
    NEAR(height_at(1, 3), 3.5, CLOSE);
    CHECK(isnan(height_at(3, 3)));
}

TEST(a_shared_shape_outlives_its_handle_and_serves_many_worlds) {
    FhShape shapes[3];
    FhHeightfieldDesc grid = slope_grid();
    FhCollider collider;
    OK(fh_shape_create_hull(PYRAMID, COUNT(PYRAMID), &shapes[0]));
    OK(fh_shape_create_mesh(SQUARE, 4, SQUARE_INDICES, 6, &shapes[1]));
    OK(fh_shape_create_heightfield(&grid, SLOPE, COUNT(SLOPE), NULL, 0, &shapes[2]));
    FhWorld other = new_world();
    for (int i = 0; i < 3; i++) {
        FhColliderDesc desc = collider_at(100 * i, 1, 0);
        OK(fh_collider_create_shared(other, &desc, shapes[i], &collider));
        OK(fh_collider_create_shared(world, &desc, shapes[i], &collider));
        desc.position.z = 100, desc.scale = (FhVec3){2, 2, 2};
        OK(fh_collider_create_shared(world, &desc, shapes[i], &collider));
        OK(fh_shape_destroy(shapes[i]));
        REFUSED(fh_collider_create_shared(world, &desc, shapes[i], &collider), FH_ERROR_INVALID_HANDLE, "shape");
    }
    OK(fh_world_destroy(other));
    NEAR(height_at(0.5, 0), 1 + 1, CLOSE);
    NEAR(height_at(0.5, 100), 1 + 3, CLOSE);
    NEAR(height_at(115, 100), 1, CLOSE);
    CHECK(isnan(height_at(115, 0)));
    NEAR(height_at(203, 3), 1 + 4.5, CLOSE);
}

TEST(the_next_query_sees_each_change) {
    FhCollider box = add_box((FhPosition){-1, 0, -1}, (FhPosition){1, 1, 1});
    OK(fh_collider_set_enabled(world, box, 0));
    CHECK(isnan(height_at(0, 0)));
    FhColliderDesc desc;
    OK(fh_collider_get_desc(world, box, &desc, sizeof desc));
    CHECK(desc.flags == FH_COLLIDER_DISABLED && desc.key != 0 && desc.position.y == 0.5);
    OK(fh_collider_set_enabled(world, box, 1));
    NEAR(height_at(0, 0), 1, CLOSE);

    desc.flags = 0, desc.position.x = 5, desc.scale.y = 3;
    OK(fh_collider_set_desc(world, box, &desc));
    CHECK(isnan(height_at(0, 0)));
    NEAR(height_at(5, 0), 0.5 + 1.5, CLOSE);
    OK(fh_collider_destroy(world, box));
    CHECK(isnan(height_at(5, 0)));
}

TEST(posed_platforms_carry_their_riders) {
    FhCollider platforms[3];
    FhCharacter riders[3];
    for (int i = 0; i < 3; i++) {
        platforms[i] = add_box((FhPosition){-2, -1, 10 * i - 2}, (FhPosition){2, 0, 10 * i + 2});
        riders[i] = add_character(character_at(0, SKIN, 10 * i));
    }
    run_for(DT);
    for (int tick = 1; tick <= 60; tick++) {
        double time = tick / 60.0;
        FhPose batch[] = {{.position = {time, -0.5, 0}}, {.position = {0, 2 * time - 0.5, 10}}};
        FhPose jump = {.position = {time, -0.5, 20}, .flags = FH_POSE_TELEPORT};
        OK(fh_colliders_set_poses(world, platforms, 2, batch, sizeof *batch, DT));
        OK(fh_collider_set_pose(world, platforms[2], &jump, sizeof jump, DT));
        run_for(DT);
    }
    NEAR(state_of(riders[0]).position.x, 1, CLOSE);
    NEAR(state_of(riders[0]).platform_velocity.x, 1, 1e-3);
    NEAR(state_of(riders[1]).position.y, 2 + SKIN, CLOSE);
    NEAR(state_of(riders[2]).position.x, 0, CLOSE);
    NEAR(height_at(2.9, 20), 0, CLOSE);
}

TEST(a_box_is_outlined_by_lines_between_its_corners) {
    FhCollider box = add_box((FhPosition){-1, -1, -1}, (FhPosition){1, 1, 1});
    add_box((FhPosition){99, -1, -1}, (FhPosition){101, 1, 1});
    FhDebugLine lines[64];
    size_t count;
    OK(fh_world_get_collider_lines(world, &(FhPosition){0, 0, 0}, 10, lines, COUNT(lines), sizeof *lines, &count));
    CHECK(count >= 12 && count <= COUNT(lines));
    for (size_t i = 0; i < count; i++) {
        CHECK(lines[i].collider.id == box.id);
        NEAR(fabs(lines[i].from.x * lines[i].from.y * lines[i].from.z), 1, CLOSE);
        NEAR(fabs(lines[i].to.x * lines[i].to.y * lines[i].to.z), 1, CLOSE);
    }
}

TEST(colliders_are_listed_by_key_and_give_their_triangles) {
    FhCollider ball, box;
    FhColliderDesc desc = collider_at(50, 0, 0);
    desc.key = 9;
    OK(fh_collider_create_sphere(world, &desc, 1, &ball));
    desc.key = 4;
    desc.flags = FH_COLLIDER_DISABLED;
    desc.scale.x = 2;
    OK(fh_collider_create_box(world, &desc, &(FhVec3){1, 2, 3}, &box));
    FhListedCollider listed[3];
    size_t count;
    OK(fh_world_get_colliders(world, listed, COUNT(listed), sizeof *listed, &count));
    CHECK(count == 2 && listed[0].key == 4 && listed[0].collider.id == box.id && listed[1].collider.id == ball.id);

    FhTriangle triangles[12];
    OK(fh_collider_get_triangles(world, box, triangles, COUNT(triangles), sizeof *triangles, &count));
    CHECK(count == 12);
    for (size_t i = 0; i < count; i++) NEAR(fabs(triangles[i].b.x * triangles[i].b.y * triangles[i].b.z), 12, CLOSE);
    OK(fh_collider_destroy(world, ball));
    CHECK(fh_collider_get_triangles(world, ball, NULL, 0, 0, &count) == FH_ERROR_INVALID_HANDLE);
}

TEST(a_solid_heightfield_is_rewritten_and_lifts_whoever_stands_there) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhHeightfieldDesc grid;
    FhCollider field;
    const float flat[16] = {0}, raised[6] = {5, 5, 5, 5, 5, 5};
    OK(fh_heightfield_desc_init(&grid, sizeof grid));
    grid.columns = grid.rows = 4, grid.flags = FH_HEIGHTFIELD_SOLID;
    OK(fh_collider_create_heightfield(world, &desc, &grid, flat, 16, NULL, 0, &field));
    FhCharacter character = add_character(character_at(2, SKIN, 2.5));
    run_for(0.1);
    OK(fh_collider_set_heights(world, field, 1, 2, 3, 2, raised, 6));
    run_for(0.1);
    NEAR(state_of(character).position.y, 5 + SKIN, CLOSE);
    NEAR(height_at(0.5, 2.5), 2.5, CLOSE);
    NEAR(height_at(2.5, 0.5), 0, CLOSE);

    FhCollider floor = add_floor();
    INVALID(fh_collider_set_heights(world, floor, 0, 0, 1, 1, raised, 1), "not a heightfield");
    INVALID(fh_collider_set_heights(world, field, 2, 2, 3, 2, raised, 6), "columns is 3");
    INVALID(fh_collider_set_heights(world, field, UINT32_MAX, 0, 2, 1, raised, 2), "column");
    INVALID(fh_collider_set_heights(world, field, 0, 0, 2, 2, raised, 6), "height_count");
    INVALID(fh_collider_set_heights(world, field, 0, 0, 1, 1, NULL, 1), "heights");
    INVALID(fh_collider_set_heights(world, field, 0, 0, 2, 1, (float[]){1, NAN}, 2), "heights[1]");
    REFUSED(fh_collider_set_heights(world, (FhCollider){0}, 0, 0, 1, 1, raised, 1), FH_ERROR_INVALID_HANDLE, "collider");
}
