// What the C++ layer adds: ownership, errors, lists and callbacks; and that each method reaches the right function.
#include <foothold.hpp>

#include <array>
#include <cmath>
#include <string>

using namespace foothold;

#define CHECK(condition) ((condition) ? void() : throw std::logic_error(std::to_string(__LINE__) + ": " #condition))

namespace {

constexpr float DT = 1 / 60.0f;
constexpr double SKIN = 0.01;

bool near(double value, double expected) { return std::abs(value - expected) < 0.003; }

ColliderDesc at(double x, double y, double z) {
    ColliderDesc desc;
    desc.position = {x, y, z};
    return desc;
}

Character spawn(World &world, double x, double z, uint32_t flags = 0) {
    CharacterDesc desc;
    desc.flags = FH_CHARACTER_INSTANT_VELOCITY | flags;
    desc.position = {x, SKIN, z};
    return world.create_character(desc);
}

void run(World &world, int ticks) {
    while (ticks--) world.tick(DT);
}

template <class Call> FhStatus status_of(Call call) {
    try {
        call();
    } catch (const Error &error) {
        return error.status();
    }
    return FH_OK;
}

void owners_destroy_once(World &) {
    static_assert(!std::is_copy_constructible_v<World> && std::is_nothrow_move_constructible_v<Snapshot>);
    FhWorld first, second;
    {
        World a, b;
        first = a.handle(), second = b.handle();
        b = std::move(a);
        CHECK(fh_world_tick(second, DT) == FH_ERROR_INVALID_HANDLE && b.handle().id == first.id);
        CHECK(status_of([&] { a.tick(DT); }) == FH_ERROR_INVALID_HANDLE);
        World c(std::move(b));
        c.tick(DT);
    }
    CHECK(fh_world_tick(first, DT) == FH_ERROR_INVALID_HANDLE);
    FhShape shape = Shape::hull({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}).handle();
    CHECK(fh_shape_destroy(shape) == FH_ERROR_INVALID_HANDLE);
}

void errors_name_their_cause(World &world) {
    CHECK(version() >= FH_VERSION && status_of([&] { world.tick(2 * limits().dt); }) == FH_ERROR_LIMIT);
    CHECK(status_of([&] { world.set_threads(0); }) == FH_ERROR_INVALID_ARGUMENT);
    CHECK(status_of([&] { world.set_inputs({spawn(world, 0, 0)}, {}); }) == FH_ERROR_INVALID_ARGUMENT);
    std::string message;
    try {
        world.create_sphere({}, -1);
    } catch (const std::exception &error) {
        message = error.what();
    }
    CHECK(message.find("radius is -1") != std::string::npos);
}

void every_shape_is_where_it_was_put(World &world) {
    const Vec3 corners[] = {{-1, 1, -1}, {-1, 1, 3}, {3, 1, -1}};
    const std::array<uint32_t, 3> indices{0, 1, 2};
    const std::vector<float> heights(4, 1);
    HeightfieldDesc grid;
    grid.columns = grid.rows = 2;
    const Collider made[] = {world.create_box(at(0, 0, 0), {1, 1, 1}),
                             world.create_sphere(at(10, 0, 0), 1),
                             world.create_capsule(at(20, 0, 0), 0.5f, 2),
                             world.create_cylinder(at(30, 0, 0), 0.5f, 2),
                             world.create_hull(at(40, 0, 0), corners),
                             world.create_mesh(at(50, 0, 0), corners, indices),
                             world.create_heightfield(at(59.5, 0, -0.25), grid, heights),
                             world.create_collider(at(70, 0, 0), Shape::mesh(corners, indices)),
                             world.create_collider(at(79.5, 0, -0.25), Shape::heightfield(grid, heights, {0}))};
    double x = 0;
    for (Collider collider : made) {
        std::optional<Hit> hit = world.cast_ray({x, 5, 0}, {0, -9, 0});
        CHECK(hit && hit->collider == collider && near(hit->position.y, 1));
        x += 10;
    }
    CHECK(near(world.cast_sphere({0, 5, 0}, 1, {0, -9, 0})->distance, 3));
    CHECK(near(world.cast_capsule({0, 4, 0}, {0, 5, 0}, 1, {0, -9, 0})->distance, 2));
    CHECK(world.overlap_capsule({0, 0.5, 0}, {30, 0.5, 0}, 0.2f).size() == 4 && world.collider_lines({0, 1, 0}, 2).size() > 12);
    CHECK(world.colliders().back().collider.id == made[8].id && !world.triangles(made[0]).empty());
    world.set_enabled(made[0], false);
    world.destroy(made[1]);
    world.set_desc(made[2], at(20, 50, 0));
    world.set_pose(made[3], {{30, 60, 0}, {}, 0, 0}, DT);
    world.set_poses({made[4]}, {{{40, 70, 0}, {}, 0, 0}}, DT);
    CHECK(world.overlap_capsule({0, 0.7, 0}, {40, 0.7, 0}, 0.5f).empty() && world.desc(made[3]).position.y == 60);
    CHECK(!world.cast_ray({0, 5, 0}, {0, -4.5f, 0}));
}

void lists_grow_and_are_reused(World &world) {
    std::vector<Character> cast;
    for (int i = 0; i < 70; i++) cast.push_back(spawn(world, 0, i, FH_CHARACTER_EVENTS | FH_CHARACTER_DEBUG_RAYS));
    world.set_inputs(cast, std::vector<Input>(70, Input({1, 0, 0})));
    run(world, 60);
    size_t begun = 0;
    for (const Event &event : world.poll_events()) begun += event.kind == FH_EVENT_CONTACT_BEGIN;
    CHECK(begun == 70 && world.poll_events().empty() && world.take_dropped_events() == 0);
    std::vector<CharacterState> states = world.states(cast);
    const CharacterState *memory = states.data();
    states = world.states(cast, std::move(states));
    CHECK(states.data() == memory && states.size() == 70 && near(states[69].position.x, 1));
    CHECK(world.overlap_sphere({1, 1, 0}, 100, {}, std::vector<Hit>(3)).size() == 71 && world.debug_rays().size() >= 70);
}

void characters_obey(World &world) {
    Character hero = spawn(world, 0, 0), other = spawn(world, 1, 0);
    Collider wall = world.create_box(at(3, 0, 0), {0.5f, 5, 5});
    world.ignore(hero, other);
    CHECK(near(world.move(hero, {9, 0, 0}, 1).position.x, 2.19) && world.hits(hero).front().collider == wall);
    world.ignore(hero, wall);
    CHECK(near(world.move(hero, {3, 0, 0}, 1).position.x, 5.19));
    world.teleport(hero, {-5, 0.2, 0});
    CHECK(near(world.snap_to_ground(hero).position.y, SKIN) && world.resize(hero, 0.3f, 1));
    CharacterDesc desc = world.desc(hero);
    desc.mass = 10;
    world.set_desc(hero, desc);
    world.set_velocity(hero, {0, 1, 0});
    world.add_impulse(hero, {0, 10, 0});
    world.set_gravity({0, -1, 0});
    world.set_gravity(hero, {0, -2, 0});
    world.tick(hero, 0.5f);
    CHECK(desc.height == 1 && world.gravity().y == -1 && near(world.state(hero).velocity.y, 1));
}

void callbacks_are_owned_and_may_throw(World &world) {
    Character hero = spawn(world, 0, 0);
    Collider wall = world.create_box(at(2, 0, 0), {0.5f, 5, 50});
    auto calls = std::make_shared<int>(0);
    world.set_velocity_callback(hero, [calls, wall](Projection &projection, const Hits &hits) {
        if (hits.back().collider == wall) ++*calls, projection.velocity = {};
    });
    World moved = std::move(world);
    CHECK(near(moved.move(hero, {3, 0, 3}, 1).position.z, 1.19) && *calls > 0);
    moved.set_velocity_callback(hero, [&](Projection &, const Hits &) { moved.tick(DT); });
    CHECK(calls.use_count() == 1 && status_of([&] { moved.move(hero, {1, 0, 1}, 1); }) == FH_ERROR_BUSY);
    moved.set_velocity_callback(hero, nullptr);
    CHECK(near(moved.move(hero, {1, 0, 1}, 1).position.z, 3.19));
    moved.set_velocity_callback(hero, [calls](Projection &, const Hits &) {});
    moved.destroy(hero);
    CHECK(calls.use_count() == 1);
}

void bodies_are_pushed_and_struck(World &world) {
    Collider part = world.create_box(at(1, 0.5, 0), {0.5f, 0.5f, 0.5f});
    BodyDesc desc;
    desc.key = 7, desc.position = {1, 0.5, 0};
    Body body = world.create_body(desc, {part});
    world.set_input(spawn(world, 0, 0, FH_CHARACTER_PUSH_BODIES), Input({1, 0, 0}));
    run(world, 30);
    CHECK(world.body_of(part) == body && world.find_body(7) == body && world.poll_body_impulses().at(0).impulse.x > 0);
    BodyState state = world.state(body);
    state.position.z = 5;
    world.set_state(body, state, DT);
    state.position.z += 1;
    world.set_states({body}, {state}, DT);
    desc = world.desc(body);
    desc.flags = FH_BODY_SIMULATED;
    world.set_desc(body, desc);
    world.add_impulse(body, {2, 0, 0}, state.position);
    CHECK(world.desc(part).position.z == 6 && world.states({body}).at(0).velocity.x == 2);
    world.set_colliders(body, {});
    world.destroy(body);
    CHECK(!world.body_of(part) && !world.find_body(7));

    StepLiftQuery query;
    query.position = {-10, 0, 0}, query.wished_velocity = {3, 0, 0};
    world.create_box(at(-8.69, 0, 0), {1, 0.2f, 1});
    CHECK(world.step_lift(query, DT).lifting && !world.step_lift_rays(query, DT).empty());
}

void agents_and_crawlers_arrive(World &world) {
    Character agent = spawn(world, 0, 9), bug = spawn(world, 1, 1);
    SteeringDesc steering;
    steering.speed = 6;
    world.set_steering(agent, steering);
    world.set_goal(agent, {FH_GOAL_ARRIVE, 0, {}, {2, 0, 9}});
    world.start_crawling(bug);
    GraphDesc area;
    area.bounds_max = {5, 1, 5};
    Graph graph = world.create_graph(area);
    world.update_graph(graph, 1);
    world.cancel_graph_update(graph);
    CHECK(world.update_graph(graph).points == 25 && world.graph_points(graph).size() == 25);
    Graph copy = world.load_graph(world.save_graph(graph));
    world.destroy(graph);
    CHECK(!world.graph_links(copy).empty() && world.desc(copy).bounds_max.x == 5);
    Path path = world.find_path(copy, {1, 0.3, 1}, {4, 0.3, 1});
    CHECK(near(path.summary.length, 3) && near(path.waypoints.back().position.x, 4));
    CHECK(world.follow_path(bug, copy, {4, 0.3, 1}).waypoints == world.followed_path(bug).size());
    run(world, 90);
    CHECK(world.crawler_state(bug).follow_status == FH_FOLLOW_ARRIVED && world.crawler_desc(bug).launch_range == 25);
    CHECK(world.steering_state(agent).status == FH_STEERING_ARRIVED && world.steering(agent).speed == 6);
    world.set_path(agent, {{2, 0, 20}, {9, 0, 20}});
    world.stop_following(bug);
    world.let_go(bug);
    world.tick(DT);
    CHECK(world.steering_state(agent).status == FH_STEERING_MOVING && world.followed_path(bug).empty());
    CHECK(world.aim(bug, {0, 1, 0}).outcome == FH_AIM_OUT_OF_RANGE && world.launch(bug, {0, 1, 0}).distance == 25);
    world.stop_crawling(bug);
    world.set_steering(agent, std::nullopt);
    CHECK(world.steering(agent).speed == 3 && world.apply_feelers(agent, {1, 0, 0}, DT).x == 1);
    CHECK(world.move_reach(agent, 2, DT).travel == 2 && world.tick_reach(agent, DT).distance < 1);
    StepLiftQuery body;
    body.wished_velocity = {1, 0, 0};
    CHECK(world.assist(body, {}, {}, {}, DT).velocity.x == 1 && world.assist_reach(body, {}, DT).travel == DT);
}

void state_is_saved_and_crosses_worlds(World &world) {
    Character hero = spawn(world, 0, 0);
    world.set_input(hero, Input({1, 0, 0}));
    run(world, 10);
    Snapshot snapshot;
    world.save(snapshot);
    World server;
    server.load_level(world.save_level());
    server.load_characters(world.save_characters());
    run(world, 10);
    Character twin = server.find_character(list_saved_characters(world.save_character(hero)).at(0).key).value();
    CHECK(server.hash() != world.hash() && server.level_hash() == world.level_hash() && !server.find_collider(1));
    server.load_character(twin, world.save_character(hero));
    CHECK(server.hash() == world.hash());
    world.restore(snapshot);
    CHECK(near(world.state(hero).position.x, 10 * DT));
}

void a_character_says_what_held_it_back(World &world) {
    ColliderDesc slope = at(3, 0, 20);
    slope.rotation = {0, 0, 0.5f, 0.8660254f};
    world.create_box(at(3, 0, 0), {1, 5, 2});
    world.create_box(at(3, 0, 10), {1, 0.45f, 2});
    world.create_box(slope, {5, 0.5f, 2});
    world.create_box(at(0, -1, 30), {2, 3, 2});
    spawn(world, 2, 40);
    Character guarded = spawn(world, 0, 30, FH_CHARACTER_LEDGE_GUARD);
    world.teleport(guarded, {0, 2 + SKIN, 30});
    const std::pair<Character, BlockedBy> walkers[] = {
        {spawn(world, 0, 0), BlockedBy::Wall},
        {spawn(world, 0, 10), BlockedBy::StepHeight},
        {spawn(world, 0, 20), BlockedBy::Slope},
        {guarded, BlockedBy::LedgeGuard},
        {spawn(world, 0, 40), BlockedBy::OtherCharacter},
        {spawn(world, 0, 50), BlockedBy::Nothing},
    };
    for (const auto &walker : walkers) world.set_input(walker.first, Input({2, 0, 0}));
    run(world, 120);
    for (const auto &[character, reason] : walkers) CHECK(world.blocked_by(character) == reason);
}

void characters_and_goals_go_with_a_collider(World &world) {
    Collider ship = world.create_box(at(0, 20, 0), {5, 0.5f, 5});
    Character flyer = spawn(world, 0, 0, FH_CHARACTER_FLYING), boarder = spawn(world, 0, 3);
    double x = 0;
    auto sail = [&](int ticks) {
        for (; ticks--; world.tick(DT)) world.set_pose(ship, Pose{{x += 30 * DT, 20, 0}, {0, 0, 0, 1}, 0, 0}, DT);
    };
    CHECK(!world.attachment(flyer));
    world.attach(flyer, ship);
    sail(10);
    CHECK(world.attachment(flyer).value().id == ship.id && near(world.state(flyer).position.x, x));
    world.detach(flyer);
    world.teleport_into(boarder, {x, 21, 0}, ship);
    sail(60);
    CHECK(!world.attachment(flyer) && near(world.state(boarder).position.x, x));
    world.set_path(boarder, {{x + 3, 20.5, 0}});
    world.attach_goal(boarder, ship);
    sail(240);
    CHECK(std::abs(world.state(boarder).position.x - (x + 3)) <= world.steering(boarder).arrival_distance);
    world.place(boarder, {x, 25, 0}, 1 / 60.0f);
    CHECK(near(world.state(boarder).position.y, 25));
}

void each_part_has_its_size(World &world) {
    const Quat upright{0, 0, 0, 1}, on_its_side{0, 0, std::sqrt(0.5f), std::sqrt(0.5f)};
    auto depth = [&](const Compound &shape) {
        return 5 - world.cast_shape(shape, {0, 5, 0}, upright, {0, -10, 0}).value().distance;
    };
    const std::pair<Part, double> parts[] = {
        {Part::sphere(0.5f).at({0, -1, 0}), 1.5}, {Part::capsule(0.2f, 3), 1.5},
        {Part::box({1, 2, 3}), 2},                {Part::cylinder(0.4f, 3).rotated(on_its_side), 0.4},
        {Part::stilt(0.7f), 0.7},
    };
    for (const auto &[part, below] : parts) CHECK(near(depth(Compound({part})), below));
    CHECK(near(depth(Compound(std::vector{Part::hull(4)}, {{0, -2, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, -1}})), 2));
    CHECK(status_of([] { Compound({Part()}); }) == FH_ERROR_INVALID_ARGUMENT);
    FhCompound destroyed = Compound({Part::sphere(1)}).handle();
    CHECK(fh_compound_destroy(destroyed) == FH_ERROR_INVALID_HANDLE);
}

void a_shape_needs_room_to_be_taken_and_to_turn(World &world) {
    // A corridor along Z, 3 m wide and 1.5 m high, from z = 5 on.
    for (double x : {-2, 2}) world.create_box(at(x, 0, 20), {0.5f, 5, 15});
    world.create_box(at(0, 2, 20), {2, 0.5f, 15});
    Compound car({Part::box({1, 0.5f, 2}).at({0, 0.5f, 0})});
    Character driver = spawn(world, 0, 0);
    CHECK(world.set_shape(driver, car) && near(world.turn(driver, {1, 0, 0}).facing.x, 1));
    world.set_facing(driver, {0, 0, 1});
    CHECK(near(world.move(driver, {0, 0, 10}, 1).position.z, 10) && !world.clear_shape(driver));
    // Its width across the corridor is 2 cos a + 4 sin a.
    double most = std::asin((3 - 2 * SKIN) / std::sqrt(20)) - std::atan(0.5);
    CHECK(near(world.turn(driver, {1, 0, 0}).facing.x, std::sin(most)));
    CHECK(world.clear_shape(driver, FH_SHAPE_FORCED));
    Compound moved = std::move(car);
    CHECK(status_of([&] { return world.set_shape(driver, car); }) == FH_ERROR_INVALID_HANDLE);
    CHECK(status_of([&] { return world.set_shape({}, moved); }) == FH_ERROR_INVALID_HANDLE);
}

void queries_list_every_hit_and_see_rewritten_heights(World &world) {
    HeightfieldDesc grid;
    grid.columns = grid.rows = 3;
    Collider field = world.create_heightfield(at(0, 1, 0), grid, std::vector<float>(9));
    world.set_heights(field, 1, 0, 2, 3, std::vector<float>(6, 2));
    std::vector<Hit> hits = world.cast_ray_all({1.5, 10, 0.25}, {0, -20, 0});
    CHECK(hits.size() == 2 && hits[0].collider == field && near(hits[0].distance, 7) && near(hits[1].distance, 10));
    Compound ball({Part::sphere(0.25f)});
    hits = world.cast_shape_all(ball, {1.5, 10, 1}, {0, 0, 0, 1}, {0, -20, 0}, {}, std::move(hits));
    CHECK(hits.size() == 2 && near(hits[0].distance, 6.75) && near(hits[1].distance, 9.75));
    CHECK(world.overlap_shape(ball, {1.5, 3.2, 1}, {0, 0, 0, 1}).at(0).collider == field);
}

void a_navmesh_is_baked_edited_and_searched(World &world) {
    world.create_box(at(0, 0, 0), {0.5f, 3, 3});
    NavmeshDesc desc;
    desc.bounds_min = {-6, -1, -6}, desc.bounds_max = {6, 1, 6};
    Navmesh baked = world.create_navmesh(desc);
    CHECK(world.update_navmesh(baked, 1).progress < 1 && world.update_navmesh(baked).progress == 1);
    Navmesh mesh = world.load_navmesh(world.save_navmesh(baked));
    world.destroy(baked);
    CHECK(world.desc(mesh).bounds_max.x == 6 && !world.navmesh_triangles(mesh).empty());

    const Position west{-4, 0, 0}, east{4, 0, 0};
    NavPath path = world.find_navmesh_path(mesh, west, east);
    CHECK(path.summary.outcome == FH_SEARCH_FOUND && path.summary.length > 1 + 2 * std::hypot(3.5, 3));
    CHECK(path.points.size() > 2 && near(path.points.back().position.x, 4));
    world.set_navmesh_link(mesh, {{-1, 0, 0}, {1, 0, 0}, FH_NAV_LINK_HOST, 0, 0, 7});
    const NavPoint *memory = path.points.data();
    path = world.find_navmesh_path(mesh, west, east, FH_NAV_PATH_NO_JUMPS, std::move(path));
    CHECK(path.points.data() == memory && near(path.summary.length, 8) && world.navmesh_links(mesh).back().key == 7);
    world.remove_navmesh_link(mesh, 7);
    CHECK(world.navmesh_areas(mesh).empty());

    CHECK(world.cast_navmesh_ray(mesh, west, east).value().flags & FH_NAV_HIT_BLOCKED);
    CHECK(!world.cast_navmesh_ray(mesh, {50, 0, 0}, east) && !world.find_navmesh_nearest(mesh, {50, 0, 0}, 1));
    auto random_x = [&](uint64_t seed) { return world.find_navmesh_random(mesh, west, 1, seed).value().position.x; };
    CHECK(std::abs(random_x(4) + 4) <= 1 && random_x(4) == random_x(4) && random_x(4) != random_x(5));
    world.set_navmesh_area(mesh, {west, {}, {1, 1, 1}, 2, 0, 9});
    world.update_navmesh(mesh);
    CHECK(world.find_navmesh_nearest(mesh, west, 1).value().area == 9);
    world.remove_navmesh_area(mesh, 9);

    Character agent = spawn(world, -4, 0);
    world.set_navmesh(agent, mesh);
    CHECK(world.navmesh(agent) == mesh && world.navmesh_path(agent).summary.outcome == FH_SEARCH_NO_GOAL);
    world.set_navmesh(agent, std::nullopt);
    CHECK(!world.navmesh(agent));
}

void a_recording_is_replayed(World &world) {
    world.set_input(spawn(world, 0, 0), Input({2, 0, 0}));
    world.start_recording();
    for (int tick = 0; tick < 30; tick++) world.tick(1 / 60.0f);
    world.label_recording(77);
    world.stop_recording();
    World replay;
    replay.open_replay(world.save_recording());
    replay.seek_replay(30);
    CHECK(replay.hash() == world.hash() && replay.replay_state().label == 77);
}

} // namespace

int main() {
    int passed = 0, failed = 0;
    for (auto test : {owners_destroy_once, errors_name_their_cause, every_shape_is_where_it_was_put,
                      lists_grow_and_are_reused, characters_obey, callbacks_are_owned_and_may_throw,
                      bodies_are_pushed_and_struck, agents_and_crawlers_arrive, state_is_saved_and_crosses_worlds,
                      a_character_says_what_held_it_back, characters_and_goals_go_with_a_collider, each_part_has_its_size,
                      a_shape_needs_room_to_be_taken_and_to_turn, queries_list_every_hit_and_see_rewritten_heights,
                      a_navmesh_is_baked_edited_and_searched, a_recording_is_replayed}) {
        try {
            World world;
            world.create_plane({});
            test(world);
            passed++;
        } catch (const std::exception &error) {
            std::printf("FAILED: %s\n", error.what());
            failed++;
        }
    }
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed;
}
