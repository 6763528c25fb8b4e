// Navigation meshes.
#include "test.h"

#define CLEARANCE (RADIUS + SKIN)
// The side of the default mesh's cells. An edge of the mesh is within two of where the body would stop.
#define CELL 0.1

static const FhPosition WEST = {-4, 0, 0}, EAST = {4, 0, 0};

// A floor of 12 m by 12 m, parted by a wall 1 m thick that leaves the last 3 m at +Z open.
static void add_rooms(void) {
    add_box((FhPosition){-6, -1, -6}, (FhPosition){6, 0, 6});
    add_box((FhPosition){-0.5, 0, -6}, (FhPosition){0.5, 5, 3});
}

static FhNavmeshDesc default_desc(void) {
    FhNavmeshDesc desc;
    OK(fh_navmesh_desc_init(&desc, sizeof desc));
    return desc;
}

static FhNavmeshStatus finish(FhNavmesh navmesh) {
    FhNavmeshStatus status;
    OK(fh_navmesh_update(world, navmesh, UINT32_MAX, &status, sizeof status));
    CHECK(status.progress == 1);
    return status;
}

static FhNavmesh bake(FhNavmeshDesc desc) {
    FhNavmesh navmesh;
    OK(fh_navmesh_create(world, &desc, &navmesh));
    finish(navmesh);
    return navmesh;
}

static FhNavPoint points[16];

static FhPathSummary path(FhNavmesh navmesh, FhPosition from, FhPosition to, uint32_t flags) {
    FhPathSummary summary;
    OK(fh_navmesh_find_path(world, navmesh, &from, &to, flags, &summary, sizeof summary, points, COUNT(points),
                            sizeof *points));
    CHECK(summary.waypoints <= COUNT(points));
    return summary;
}

TEST(an_enemy_goes_round_a_wall_by_a_navmesh_of_the_whole_level) {
    add_rooms();
    FhCharacter enemy = add_character(character_at(WEST.x, SKIN, 0));

    FhNavmeshDesc desc;  FhNavmesh navmesh;  FhNavmeshStatus status;
    fh_navmesh_desc_init(&desc, sizeof desc);
    fh_navmesh_create(world, &desc, &navmesh);
    do fh_navmesh_update(world, navmesh, 1000, &status, sizeof status); while (status.progress < 1);
    fh_character_set_navmesh(world, enemy, navmesh);

    FhNavmesh given;
    FhPathSummary left;
    OK(fh_character_get_navmesh(world, enemy, &given));
    CHECK(given.id == navmesh.id && status.polygons > 0 && status.waiting_tiles == 0);
    OK(fh_character_get_navmesh_path(world, enemy, &left, sizeof left, points, COUNT(points), sizeof *points));
    CHECK(left.outcome == FH_SEARCH_NO_GOAL);
    FhGoal goal = {.kind = FH_GOAL_ARRIVE, .position = EAST};
    OK(fh_character_set_goal(world, enemy, &goal, sizeof goal));
    run_for(0.1);
    OK(fh_character_get_navmesh_path(world, enemy, &left, sizeof left, points, COUNT(points), sizeof *points));
    CHECK(left.outcome == FH_SEARCH_FOUND && left.waypoints > 2);
    run_for(6);
    NEAR(hypot(state_of(enemy).position.x - EAST.x, state_of(enemy).position.z), 0, 0.1);
    OK(fh_navmesh_destroy(world, navmesh));
    OK(fh_character_get_navmesh(world, enemy, &given));
    CHECK(given.id == 0);
}

TEST(a_navmesh_is_made_for_a_character_and_refuses_a_larger_one) {
    add_rooms();
    FhCharacterDesc body = character_at(WEST.x, SKIN, 0);
    body.radius = 0.5f;
    FhNavmeshDesc desc = default_desc();
    FhCharacter ogre = desc.character = add_character(body);
    FhNavmesh wide = bake(desc);
    OK(fh_navmesh_get_desc(world, wide, &desc, sizeof desc));
    NEAR(desc.radius, 0.5, 0);
    OK(fh_character_set_navmesh(world, ogre, wide));
    FhNavmesh narrow = bake(default_desc());
    INVALID(fh_character_set_navmesh(world, ogre, narrow), "radius");
    desc.cell_size = 0.001f;
    INVALID(fh_navmesh_create(world, &desc, &wide), "cell_size");
}

TEST(a_navmesh_path_goes_round_a_wall_and_stops_short_at_a_closed_area) {
    add_rooms();
    FhNavmesh navmesh = bake(default_desc());
    FhPathSummary round = path(navmesh, WEST, EAST, 0);
    CHECK(round.outcome == FH_SEARCH_FOUND);
    NEAR(round.length, 1 + 2 * hypot(3.5, 3 + CLEARANCE), 0.5);
    NEAR(points[round.waypoints - 1].position.x, EAST.x, CLOSE);

    FhNavArea door = {.position = {0, 0, 4.5}, .half_extents = {0.5f, 1, 2}, .flags = FH_NAV_AREA_CLOSED, .key = 3};
    OK(fh_navmesh_set_area(world, navmesh, &door, sizeof door));
    FhNavArea listed[2];
    size_t areas;
    OK(fh_navmesh_get_areas(world, navmesh, listed, COUNT(listed), sizeof *listed, &areas));
    CHECK(areas == 1 && listed[0].key == door.key && listed[0].position.z == door.position.z);
    finish(navmesh);
    FhPathSummary partial = path(navmesh, WEST, EAST, FH_NAV_PATH_NO_JUMPS | FH_NAV_PATH_NO_DROPS);
    CHECK(partial.outcome == FH_SEARCH_PARTIAL && points[partial.waypoints - 1].position.x < 0);
    OK(fh_navmesh_remove_area(world, navmesh, door.key));
    INVALID(fh_navmesh_remove_area(world, navmesh, door.key), "key");
    finish(navmesh);
    NEAR(path(navmesh, WEST, EAST, 0).length, round.length, CLOSE);
}

TEST(a_navmesh_path_takes_the_hosts_link_while_it_is_enabled) {
    add_rooms();
    FhNavmesh navmesh = bake(default_desc());
    FhNavLink hatch = {.start = {-1.5, 0, 0}, .end = {1.5, 0, 0}, .kind = FH_NAV_LINK_HOST, .key = 7}, listed[4];
    size_t count;
    OK(fh_navmesh_set_link(world, navmesh, &hatch, sizeof hatch));
    OK(fh_navmesh_get_links(world, navmesh, listed, COUNT(listed), sizeof *listed, &count));
    CHECK(count == 1 && listed[0].key == 7);
    NEAR(path(navmesh, WEST, EAST, 0).length, 8, CLOSE);
    CHECK(points[2].link_kind == FH_NAV_LINK_HOST && points[2].link_key == 7);
    CHECK(path(navmesh, EAST, WEST, 0).length > 10);
    hatch.flags = FH_NAV_WAY_DISABLED;
    OK(fh_navmesh_set_link(world, navmesh, &hatch, sizeof hatch));
    CHECK(path(navmesh, WEST, EAST, 0).length > 10);
    OK(fh_navmesh_remove_link(world, navmesh, 7));
    INVALID(fh_navmesh_remove_link(world, navmesh, 7), "key");
    hatch.kind = 99;
    INVALID(fh_navmesh_set_link(world, navmesh, &hatch, sizeof hatch), "kind");
}

TEST(a_navmesh_gives_the_nearest_place_a_ray_and_a_random_place) {
    add_rooms();
    FhNavmesh navmesh = bake(default_desc());
    FhNavHit hit, again;
    OK(fh_navmesh_find_nearest(world, navmesh, &(FhPosition){0.2, 0, 0}, 2, &hit, sizeof hit));
    NEAR(hit.position.x, 0.5 + CLEARANCE, 2 * CELL);
    OK(fh_navmesh_find_nearest(world, navmesh, &(FhPosition){20, 0, 0}, 2, &hit, sizeof hit));
    CHECK(hit.flags == 0);
    OK(fh_navmesh_cast_ray(world, navmesh, &WEST, &EAST, &hit, sizeof hit));
    CHECK(hit.flags == (FH_NAV_HIT_FOUND | FH_NAV_HIT_BLOCKED) && hit.normal.x < -0.99);
    NEAR(hit.distance, 3.5 - CLEARANCE, 2 * CELL);
    OK(fh_navmesh_find_random(world, navmesh, &WEST, 1.5f, 0, 11, &hit, sizeof hit));
    OK(fh_navmesh_find_random(world, navmesh, &WEST, 1.5f, 0, 11, &again, sizeof again));
    CHECK(hit.flags == FH_NAV_HIT_FOUND && hypot(hit.position.x - WEST.x, hit.position.z) <= 1.5);
    CHECK(memcmp(&hit, &again, sizeof hit) == 0);
    INVALID(fh_navmesh_cast_ray(world, navmesh, &WEST, &(FhPosition){NAN, 0, 0}, &hit, sizeof hit), "to");
}

TEST(a_navmesh_is_listed_saved_loaded_and_baked_again) {
    add_rooms();
    FhNavmesh navmesh = bake(default_desc()), loaded;
    static FhNavTriangle triangles[512];
    size_t count, size;
    double area = 0;
    OK(fh_navmesh_get_triangles(world, navmesh, triangles, COUNT(triangles), sizeof *triangles, &count));
    CHECK(count <= COUNT(triangles));
    for (const FhNavTriangle *it = triangles; it < triangles + count; it++)
        if (it->a.y < 1) area += ((it->b.z - it->a.z) * (it->c.x - it->a.x) - (it->b.x - it->a.x) * (it->c.z - it->a.z)) / 2;
    // The floor less the wall, and less up to a body's width along 66 m of edges.
    CHECK(area < 144 - 9 && area > 144 - 9 - 66 * (CLEARANCE + 2 * CELL));

    static uint8_t bytes[1 << 16];
    uint64_t digest = finish(navmesh).digest;
    INVALID(fh_navmesh_save(world, navmesh, bytes, 10, &size), "capacity");
    OK(fh_navmesh_save(world, navmesh, bytes, sizeof bytes, &size));
    REFUSED(fh_navmesh_load(world, bytes, size - 1, (FhCollider){0}, &loaded), FH_ERROR_BAD_DATA, "damaged");
    OK(fh_navmesh_load(world, bytes, size, (FhCollider){0}, &loaded));
    CHECK(path(loaded, WEST, EAST, 0).outcome == FH_SEARCH_FOUND && finish(loaded).digest == digest);
    add_box((FhPosition){-0.5, 0, 3}, (FhPosition){0.5, 5, 6});
    CHECK(finish(loaded).digest != digest && path(loaded, WEST, EAST, FH_NAV_PATH_NO_JUMPS).outcome == FH_SEARCH_PARTIAL);
}
