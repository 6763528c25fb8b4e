extends "res://case.gd"
## Crawlers, and FootholdSurfaceGraph.

const CLEARANCE := 0.31


## A floor, a wall at x = 4, a ceiling at y = 4, and a crawler on the floor at the origin.
func add_nook_and_crawler() -> FootholdCharacter3D:
	add_floor()
	add_wall(4)
	add_solid(box(Vector3(12, 1, 12)), Vector3(0, 4.5, 0))
	var bug := add_character(Vector3(0, 0.01, 0))
	bug.crawling = true
	return bug


func add_graph() -> FootholdSurfaceGraph:
	var graph := FootholdSurfaceGraph.new()
	graph.position.y = 2
	graph.size = Vector3(9, 4, 9)
	add_child(graph)
	return graph


func test_carried_input_takes_a_crawler_to_the_ceiling() -> void:
	var bug := add_nook_and_crawler()
	bug.crawl_carried_input = true
	bug.wish_velocity = Vector3(4, 0, 0)
	await frames(150)
	var state := bug.get_crawler_state()
	check_near(state.center.y, 4 - CLEARANCE, 0.002, "its height")
	check_near(state.basis.y, Vector3.DOWN, 0.002, "its up")
	bug.wish_velocity = Vector3.ZERO
	bug.crawling = false
	await frames(90)
	check(bug.is_on_floor() and bug.get_crawler_state().is_empty(), "it walks again")


func test_a_crawler_launches_at_a_wall_that_is_far_away() -> void:
	add_floor()
	var wall := add_wall(20)
	var bug := add_character(Vector3(0, 0.01, 0))
	bug.crawling = true
	await frames(2)
	check_equal(bug.aim(Vector3.UP).outcome, FootholdSurfaceGraph.AIM_OUT_OF_RANGE, "up")
	var aim := bug.launch(Vector3(10, 1, 0))
	check_equal(aim.collider, wall, "its target")
	await frames(70)
	check_near(bug.get_crawler_state().center, aim.center, 0.002, "where it landed")
	bug.let_go()
	await frames(60)
	check_near(bug.position.y, 0.01, 0.002, "its height after letting go")


func test_link_spacings_says_how_far_links_reach() -> void:
	add_floor()
	var graph := FootholdSurfaceGraph.new()
	graph.size = Vector3(8, 1, 8)
	graph.link_spacings = 2.5
	add_child(graph)
	await graph.updated
	var ends := graph.get_links(FootholdSurfaceGraph.LINK_CRAWL)
	var longest := 0.0
	for index in range(0, ends.size(), 2):
		longest = maxf(longest, ends[index].distance_to(ends[index + 1]))
	check_near(longest, sqrt(5), 0.002, "a knight's move")


func test_a_graph_builds_over_frames_and_leads_a_crawler_round_a_new_body() -> void:
	var bug := add_nook_and_crawler()
	var graph := add_graph()
	await frames(2)
	check(graph.get_progress() > 0 and graph.get_progress() < 1, "it is under way")
	await graph.updated
	var before := graph.get_points()
	var goal := Vector3(0, 4 - CLEARANCE, 0)
	var path := bug.follow_path(graph, goal, {"launches": false, "speed": 5})
	check_near(path.length, 2 * (4 - CLEARANCE) + 4 - 2 * CLEARANCE, 0.5, "the way by the wall")
	check_equal(bug.get_followed_path(), path.points, "its path")
	add_solid(box(Vector3(0.2, 2, 3)), Vector3(2, 1, 0))
	await graph.updated
	check(graph.get_points().size() > before.size(), "the new body has points")
	await frames(300)
	var state := bug.get_crawler_state()
	check_equal(state.follow_status, FootholdSurfaceGraph.FOLLOW_ARRIVED, "its status")
	check_near(state.center, goal, 0.005, "where it ended")
	check_equal(graph.get_progress(), 1.0, "the progress while nothing changes")


func test_a_graph_far_from_any_character_is_not_rebuilt_while_nothing_changes() -> void:
	add_nook_and_crawler().free()
	var graph := add_graph()
	await graph.updated
	var rebuilds: Array[int] = []
	graph.updated.connect(func() -> void: rebuilds.append(Engine.get_physics_frames()))
	await frames(70)
	FootholdWorld.of(self).sync()
	await frames(70)
	check(rebuilds.is_empty() and graph.get_progress() == 1, "it was rebuilt: %s" % [rebuilds])


func test_a_graph_is_stored_and_refuses_what_is_wrong() -> void:
	add_nook_and_crawler()
	var graph := add_graph()
	graph.budget = 0
	await frames(2)
	check_equal(graph.update(), 1.0, "the progress")
	var bytes := graph.to_bytes()
	var links := graph.get_links(FootholdSurfaceGraph.LINK_LAUNCH)
	graph.free()
	graph = add_graph()
	check(graph.load_bytes(bytes), "it loads")
	check(links and graph.get_links(FootholdSurfaceGraph.LINK_LAUNCH) == links, "it is the same")
	var path := graph.find_path(Vector3.UP, Vector3(30, 1, 0), {})
	check_equal(path.outcome, FootholdSurfaceGraph.SEARCH_NO_GOAL, "a goal outside")
	expect_in_log("the path option sped is unknown")
	graph.find_path(Vector3.UP, Vector3.ONE, {"sped": 1})
	expect_in_log("damaged")
	check(not graph.load_bytes(bytes.slice(0, 999)), "part of it is refused")
