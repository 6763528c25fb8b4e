// Casts and overlap tests.
#include "test.h"

static const FhPosition START = {0, 1, 0};
static const FhVec3 FORWARD = {10, 0, 0};

TEST(casts_stop_where_their_shape_touches) {
    FhCollider wall = add_wall(5);
    FhHit hit;
    uint32_t found;
    OK(fh_world_cast_ray(world, &START, &FORWARD, NULL, &hit, sizeof hit, &found));
    CHECK(found == 1 && hit.collider.id == wall.id && hit.character.id == 0);
    NEAR(hit.distance, 5, CLOSE);
    NEAR(hit.normal.x, -1, 1e-4);
    OK(fh_world_cast_sphere(world, &START, 0.5f, &FORWARD, NULL, &hit, sizeof hit, &found));
    NEAR(hit.distance, 4.5, CLOSE);
    NEAR(hit.position.x, 5, CLOSE);
    OK(fh_world_cast_capsule(world, &START, &(FhPosition){1, 3, 0}, 0.25f, &FORWARD, NULL, &hit, sizeof hit, &found));
    NEAR(hit.distance, 3.75, CLOSE);
    NEAR(hit.position.y, 3, CLOSE);

    OK(fh_world_cast_ray(world, &START, &(FhVec3){4.9f, 0, 0}, NULL, &hit, sizeof hit, &found));
    CHECK(found == 0 && hit.collider.id == 0);
    OK(fh_world_cast_ray(world, &START, &FORWARD, NULL, NULL, 0, &found));
    CHECK(found == 1);
}

static double distance_with(FhQueryFilter filter) {
    FhHit hit;
    uint32_t found;
    OK(fh_world_cast_ray(world, &START, &FORWARD, &filter, &hit, sizeof hit, &found));
    return found ? hit.distance : -1;
}

TEST(a_filter_chooses_what_is_found) {
    FhCharacterDesc desc = character_at(2, 0, 0);
    desc.layers = (uint64_t)1 << 63;
    FhCharacter character = add_character(desc);
    FhCollider wall = add_wall(5);
    FhQueryFilter all, filter;
    OK(fh_query_filter_init(&all, sizeof all));
    NEAR(distance_with(all), 2 - RADIUS, CLOSE);
    filter = all, filter.mask = ~desc.layers;
    NEAR(distance_with(filter), 5, CLOSE);
    filter = all, filter.ignored_character = character;
    NEAR(distance_with(filter), 5, CLOSE);
    filter = all, filter.flags = FH_QUERY_SKIP_CHARACTERS;
    NEAR(distance_with(filter), 5, CLOSE);
    filter.ignored_collider = wall;
    CHECK(distance_with(filter) == -1);
}

TEST(overlaps_are_listed_with_their_depth) {
    FhCollider ground = add_floor(), wall = add_wall(0.75);
    FhHit hits[4];
    size_t count;
    OK(fh_world_overlap_sphere(world, &START, 0.5f, NULL, hits, COUNT(hits), sizeof *hits, &count));
    CHECK(count == 0);
    OK(fh_world_overlap_sphere(world, &START, 1.25f, NULL, hits, COUNT(hits), sizeof *hits, &count));
    CHECK(count == 2 && hits[0].collider.id == ground.id && hits[1].collider.id == wall.id);
    NEAR(hits[0].distance, 0.25, CLOSE);
    NEAR(hits[1].distance, 0.5, CLOSE);
    FhPosition low = {0, 0.4, 0};
    OK(fh_world_overlap_capsule(world, &START, &low, 0.5f, NULL, hits, COUNT(hits), sizeof *hits, &count));
    CHECK(count == 1 && hits[0].collider.id == ground.id);
    NEAR(hits[0].distance, 0.1, CLOSE);
}
