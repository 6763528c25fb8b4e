// Crawlers and surface graphs.
#include "test.h"

#define CLEARANCE (RADIUS + SKIN)

// A floor, a wall at x = 4 and a ceiling at y = 4, and a crawler on the floor at x = 1.
static FhCharacter add_nook_and_crawler(void) {
    add_box((FhPosition){0, -1, -2}, (FhPosition){5, 0, 2});
    add_box((FhPosition){4, 0, -2}, (FhPosition){5, 4, 2});
    add_box((FhPosition){0, 4, -2}, (FhPosition){5, 5, 2});
    FhCharacter bug = add_character(character_at(1, SKIN, 0));
    OK(fh_character_start_crawling(world, bug, NULL));
    run_for(DT);
    return bug;
}

static FhCrawlerState crawler_state_of(FhCharacter bug) {
    FhCrawlerState state;
    OK(fh_crawler_get_state(world, bug, &state, sizeof state));
    return state;
}

static FhGraph add_graph(void) {
    FhGraphDesc desc;
    FhGraph graph;
    OK(fh_graph_desc_init(&desc, sizeof desc));
    OK(fh_graph_create(world, &desc, &graph));
    OK(fh_graph_update(world, graph, UINT32_MAX, NULL, 0));
    return graph;
}

TEST(a_crawler_carries_its_input_up_a_wall) {
    FhCharacter bug = add_nook_and_crawler();
    FhCrawlerDesc desc;
    OK(fh_crawler_desc_init(&desc, sizeof desc));
    desc.flags = FH_CRAWLER_CARRIED_INPUT;
    OK(fh_character_start_crawling(world, bug, &desc));
    OK(fh_crawler_get_desc(world, bug, &desc, sizeof desc));
    CHECK(desc.flags == FH_CRAWLER_CARRIED_INPUT);
    NEAR(walk(bug, 2, 0, 2).ground_normal.x, -1, 1e-4);
    NEAR(crawler_state_of(bug).centre.y, CLEARANCE + 4 - (3 - CLEARANCE), CLOSE);

    desc.launch_range = -1;
    INVALID(fh_character_start_crawling(world, bug, &desc), "launch_range");
    OK(fh_character_stop_crawling(world, bug));
    INVALID(fh_crawler_let_go(world, bug), "not a crawler");
    NEAR(walk(bug, 0, 0, 1).position.y, SKIN, CLOSE);
}

TEST(a_crawler_launches_to_the_ceiling_and_lets_go) {
    FhCharacter bug = add_nook_and_crawler();
    FhAim aim;
    OK(fh_crawler_aim(world, bug, &(FhVec3){-1, 1, 0}, &aim, sizeof aim));
    CHECK(aim.outcome == FH_AIM_OUT_OF_RANGE);
    INVALID(fh_crawler_launch(world, bug, &(FhVec3){0, 1, 0}, &aim, 4), "aim");
    OK(fh_crawler_launch(world, bug, &(FhVec3){0, 1, 0}, &aim, sizeof aim));
    NEAR(aim.distance, 4 - 2 * CLEARANCE, CLOSE);
    run_for(1);
    CHECK(crawler_state_of(bug).mode == FH_CRAWL_ATTACHED);
    NEAR(crawler_state_of(bug).centre.y, 4 - CLEARANCE, CLOSE);
    OK(fh_crawler_let_go(world, bug));
    run_for(1);
    NEAR(crawler_state_of(bug).centre.y, CLEARANCE, CLOSE);
}

TEST(a_crawler_follows_a_path_over_a_wall_to_the_ceiling) {
    FhCharacter bug = add_nook_and_crawler();
    FhGraph graph = add_graph();
    const FhPosition start = {1, 0.5, 0}, goal = {1, 3.5, 0};
    FhPathDesc desc;
    FhPathSummary found, followed;
    FhWaypoint waypoints[32];
    size_t count;
    OK(fh_path_desc_init(&desc, sizeof desc));
    desc.flags = FH_GRAPH_PATH_NO_LAUNCHES;
    OK(fh_graph_find_path(world, graph, &start, &goal, &desc, &found, sizeof found, waypoints, 32, sizeof *waypoints));
    CHECK(found.outcome == FH_SEARCH_FOUND && waypoints[found.waypoints - 1].kind == FH_LINK_CRAWL);
    NEAR(found.length, 2 * (3 - CLEARANCE) + 4 - 2 * CLEARANCE, 0.5);

    OK(fh_crawler_follow_path(world, bug, graph, &goal, &desc, &followed, sizeof followed));
    OK(fh_crawler_get_path(world, bug, NULL, 0, 0, &count));
    CHECK(count == followed.waypoints);
    run_for(3);
    CHECK(crawler_state_of(bug).follow_status == FH_FOLLOW_ARRIVED);
    NEAR(crawler_state_of(bug).centre.y, 4 - CLEARANCE, CLOSE);
    OK(fh_crawler_stop_following(world, bug));
    CHECK(crawler_state_of(bug).follow_status == FH_FOLLOW_NONE);
}

TEST(a_graph_is_listed_saved_loaded_and_rebuilt) {
    add_nook_and_crawler();
    FhGraph graph = add_graph(), loaded;
    FhGraphStatus status;
    FhGraphDesc desc;
    FhGraphPoint point;
    FhGraphLink link;
    size_t points, links, size;
    OK(fh_graph_update(world, graph, 0, &status, sizeof status));
    OK(fh_graph_get_points(world, graph, &point, 1, sizeof point, &points));
    OK(fh_graph_get_links(world, graph, &link, 1, sizeof link, &links));
    CHECK(points == status.points && links == status.crawl_links + status.launch_links && link.from == 0);

    static uint8_t bytes[1 << 17];
    INVALID(fh_graph_save(world, graph, bytes, 100, &size), "capacity");
    OK(fh_graph_save(world, graph, bytes, sizeof bytes, &size));
    OK(fh_graph_destroy(world, graph));
    REFUSED(fh_graph_cancel_update(world, graph), FH_ERROR_INVALID_HANDLE, "graph");
    REFUSED(fh_graph_load(world, bytes, size - 1, &loaded), FH_ERROR_BAD_DATA, "damaged");
    OK(fh_graph_load(world, bytes, size, &loaded));
    OK(fh_graph_get_desc(world, loaded, &desc, sizeof desc));
    NEAR(desc.spacing, 1, 0);

    add_box((FhPosition){1, 0, 1}, (FhPosition){2, 2, 2});
    REFUSED(fh_graph_load(world, bytes, size, &graph), FH_ERROR_BAD_DATA, "other geometry");
    OK(fh_graph_update(world, loaded, 10, &status, sizeof status));
    CHECK(status.progress < 1 && status.points == points);
    OK(fh_graph_cancel_update(world, loaded));
    OK(fh_graph_update(world, loaded, UINT32_MAX, &status, sizeof status));
    CHECK(status.progress == 1 && status.points > points);
}
