// Characters and queries with compound shapes, facing and riders.
#include "test.h"

static const FhQuat UPRIGHT = {0, 0, 0, 1};
static const FhVec3 EAST = {1, 0, 0};
// Two metres wide, one high and four long.
static const FhPart CAR = {.kind = FH_PART_BOX, .position = {0, 0.5f, 0}, .half_extents = {1, 0.5f, 2}};

static FhCompound compound_of(const FhPart *parts, size_t count) {
    FhCompound compound;
    OK(fh_compound_create(parts, count, sizeof *parts, NULL, 0, &compound));
    return compound;
}

// The character keeps the shape after its handle has gone.
static FhCharacter add_car(FhCharacterDesc desc) {
    FhCharacter car = add_character(desc);
    FhCompound shape = compound_of(&CAR, 1);
    OK(fh_character_set_shape(world, car, shape, 0));
    OK(fh_compound_destroy(shape));
    return car;
}

TEST(a_car_stops_with_its_side_or_its_nose_at_a_wall) {
    add_floor();
    add_wall(5);
    FhCharacter car = add_car(character_at(0, SKIN, 0));
    NEAR(walk(car, 5, 0, 1).position.x, 5 - 1 - SKIN, CLOSE);
    OK(fh_character_set_facing(world, car, &(FhVec3){3, 4, 0}));
    NEAR(state_of(car).facing.x, 1, 1e-6);
    NEAR(walk(car, 5, 0, 1).position.x, 5 - 2 - SKIN, CLOSE);
    OK(fh_character_set_shape(world, car, (FhCompound){0}, 0));
    NEAR(walk(car, 5, 0, 1).position.x, 5 - RADIUS - SKIN, CLOSE);
}

TEST(a_corridor_stops_a_turn_and_refuses_a_wide_shape) {
    add_floor();
    add_wall(1.5);
    add_wall(-3.5);
    FhCharacter car = add_car(character_at(0, SKIN, 0));
    run_for(DT);
    FhCompound wide = compound_of(&(FhPart){.kind = FH_PART_CYLINDER, .position.y = 1, .radius = 1.6f, .height = 2}, 1);
    REFUSED(fh_character_set_shape(world, car, wide, 0), FH_ERROR_NO_ROOM, "no room");
    OK(fh_character_turn(world, car, &EAST, NULL, 0));
    // Its width across the corridor is 2 cos a + 4 sin a.
    NEAR(state_of(car).turned, asin((3 - 2 * SKIN) / sqrt(20)) - atan(0.5), CLOSE);
    OK(fh_character_set_shape(world, car, wide, FH_SHAPE_FORCED));
    OK(fh_compound_destroy(wide));
}

TEST(a_rider_goes_round_with_its_mount) {
    add_floor();
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags |= FH_CHARACTER_CARRY_RIDERS, desc.turn_speed_degrees = 90;
    FhCharacter mount = add_car(desc), rider = add_character(character_at(0, 1 + 2 * SKIN, 1.5));
    desc = character_at(0, 1 + 2 * SKIN, -1.5), desc.flags |= FH_CHARACTER_NO_PLATFORM_TURN;
    FhCharacter steady = add_character(desc);
    run_for(0.1);
    walk(mount, 2, 0, 2);
    NEAR(state_of(rider).position.x, 4 + 1.5, CLOSE);
    NEAR(state_of(rider).facing.x, 1, CLOSE);
    NEAR(state_of(steady).position.x, 4 - 1.5, CLOSE);
    NEAR(state_of(steady).facing.z, 1, CLOSE);
    walk(mount, 0, 0, 0.1);
    FhPosition aside = state_of(mount).position;
    aside.z += 0.5;
    OK(fh_character_place(world, mount, &aside, 0.1f));
    run_for(0.1);
    NEAR(state_of(rider).position.z, aside.z, CLOSE);
}

TEST(queries_with_a_shape_name_the_parts_that_met) {
    FhPart parts[] = {{.kind = FH_PART_SPHERE, .radius = 0.5f}, {.kind = FH_PART_SPHERE, .position.z = 2, .radius = 0.5f}};
    FhCompound pair = compound_of(parts, 2);
    FhCollider near = add_wall(5), far = add_wall(10);
    FhQuat eastward = {0, sqrtf(0.5f), 0, sqrtf(0.5f)};
    FhPosition origin = {0, 1, 0};
    FhVec3 way = {20, 0, 0};
    FhHit hits[2];
    uint32_t found;
    size_t count;
    OK(fh_world_cast_shape(world, pair, &origin, &eastward, &way, NULL, hits, sizeof *hits, &found));
    CHECK(found && hits[0].own_part == 1);
    NEAR(hits[0].distance, 2.5, CLOSE);
    OK(fh_world_cast_shape_all(world, pair, &origin, &UPRIGHT, &way, NULL, hits, 2, sizeof *hits, &count));
    CHECK(count == 2 && hits[0].collider.id == near.id && hits[1].collider.id == far.id);
    NEAR(hits[1].distance, 9.5, CLOSE);
    OK(fh_world_overlap_shape(world, pair, &(FhPosition){3, 1, 0}, &eastward, NULL, hits, 2, sizeof *hits, &count));
    CHECK(count == 1 && hits[0].own_part == 1);

    OK(fh_character_set_shape(world, add_character(character_at(2, 1, -2)), pair, 0));
    OK(fh_world_cast_ray_all(world, &origin, &way, NULL, hits, 2, sizeof *hits, &count));
    CHECK(count == 3 && hits[0].part == 1 && hits[1].collider.id == near.id);
    NEAR(hits[0].distance, 1.5, CLOSE);
    OK(fh_compound_destroy(pair));
}

TEST(a_bad_compound_is_refused) {
    FhCompound made;
    FhPart many[17] = {CAR}, hull = {.kind = FH_PART_HULL, .point_count = 4}, ball = {.kind = FH_PART_SPHERE, .radius = NAN};
    FhLimits limits;
    OK(fh_limits_get(&limits, sizeof limits));
    CHECK(limits.parts == 16);
    FAILS(fh_compound_create(many, 17, sizeof CAR, NULL, 0, &made), FH_ERROR_LIMIT, "count is 17");
    INVALID(fh_compound_create(many, 0, sizeof CAR, NULL, 0, &made), "count is 0");
    INVALID(fh_compound_create(many, 2, sizeof CAR, NULL, 0, &made), "parts[1]: kind");
    INVALID(fh_compound_create(NULL, 1, sizeof CAR, NULL, 0, &made), "parts");
    INVALID(fh_compound_create(&CAR, 1, sizeof CAR, NULL, 0, NULL), "compound");
    INVALID(fh_compound_create(&ball, 1, sizeof ball, NULL, 0, &made), "radius");
    INVALID(fh_compound_create(&hull, 1, sizeof hull, NULL, 4, &made), "points");
    INVALID(fh_compound_create(&hull, 1, sizeof hull, SQUARE, 3, &made), "point_count is 3");
    INVALID(fh_compound_create(&hull, 1, sizeof hull, SQUARE, 4, &made), "thickness");
}

TEST(bad_arguments_beside_a_compound_are_refused) {
    FhCharacter car = add_car(character_at(0, 0, 0));
    FhCompound shape = compound_of(&CAR, 1);
    FhPosition origin = {0, 0, 0};
    FhHit hit;
    uint32_t found;
    size_t count;
    INVALID(fh_character_set_shape(world, car, shape, 2), "flags");
    INVALID(fh_character_set_facing(world, car, NULL), "facing");
    INVALID(fh_character_set_facing(world, car, &(FhVec3){0, 1, 0}), "not along");
    INVALID(fh_character_turn(world, car, &(FhVec3){NAN, 0, 0}, NULL, 0), "facing");
    INVALID(fh_character_resize(world, car, 0.3f, 1, &found), "has a shape");
    INVALID(fh_world_cast_shape(world, shape, &origin, &(FhQuat){0, 2, 0, 0}, &EAST, NULL, &hit, sizeof hit, &found),
            "rotation");
    INVALID(fh_world_cast_shape_all(world, shape, &origin, &UPRIGHT, NULL, NULL, &hit, 1, sizeof hit, &count),
            "displacement");
    INVALID(fh_world_cast_ray_all(world, &origin, &EAST, NULL, NULL, 1, sizeof hit, &count), "hits");
    INVALID(fh_world_overlap_shape(world, shape, NULL, &UPRIGHT, NULL, &hit, 1, sizeof hit, &count), "origin");

#define STALE(call, word) REFUSED(call, FH_ERROR_INVALID_HANDLE, word)
    STALE(fh_character_set_shape(world, (FhCharacter){0}, shape, 0), "character");
    STALE(fh_character_set_facing(world, (FhCharacter){0}, &EAST), "character");
    STALE(fh_character_turn(world, (FhCharacter){0}, &EAST, NULL, 0), "character");
    OK(fh_compound_destroy(shape));
    STALE(fh_compound_destroy(shape), "compound");
    STALE(fh_character_set_shape(world, car, shape, 0), "compound");
    STALE(fh_world_cast_shape(world, shape, &origin, &UPRIGHT, &EAST, NULL, &hit, sizeof hit, &found), "compound");
    STALE(fh_world_cast_shape_all(world, shape, &origin, &UPRIGHT, &EAST, NULL, &hit, 1, sizeof hit, &count), "compound");
    STALE(fh_world_overlap_shape(world, (FhCompound){0}, &origin, &UPRIGHT, NULL, &hit, 1, sizeof hit, &count), "compound");
}
