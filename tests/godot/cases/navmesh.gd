extends "res://rooms.gd"
## Baking a FootholdNavmesh3D, keeping it up to date, and asking it.


func test_it_bakes_within_its_budget_with_no_character_near() -> void:
	add_rooms()
	var mesh := add_navmesh()
	mesh.budget = 500
	var updates := []
	mesh.updated.connect(func() -> void: updates.append(0))
	var count := 0
	while mesh.get_progress() < 1 and count < 2000:
		await frames(1)
		count += 1
		check(mesh.get_status().work < 3 * mesh.budget, "a frame's work is %s" % mesh.get_status())
	check(count > 5 and count < 2000, "it takes %d frames" % count)
	check_way(mesh, true, "baked")
	for _frame: int in 100:
		await frames(1)
		check_equal(mesh.get_status().work, 0, "the work when nothing changes")
	check_equal(updates.size(), 1, "the number of signals")


func test_doors_reach_it_however_they_change() -> void:
	add_rooms()
	var mesh := add_navmesh()
	var changes := {
		"moved": func(door: Node3D) -> void: door.position.y += 3,
		"freed": func(door: Node3D) -> void: door.free(),
		"disabled": func(door: Node3D) -> void: door.get_child(0).disabled = true,
		"on another layer": func(door: Node3D) -> void: door.collision_layer = 4,
	}
	for type: String in ["StaticBody3D", "AnimatableBody3D", "many shapes"]:
		for change: String in changes:
			var is_large := type == "many shapes"
			var door := add_solid(
				box(DOOR_SIZE), DOOR, null if is_large else ClassDB.instantiate(type)
			)
			for index: int in 6 if is_large else 0:
				give_shape(door, box(Vector3.ONE * 0.1), Vector3(0, 0, 2 + index * 0.2))
			await frames(40)
			check_way(mesh, false, "a closed door of " + type)
			changes[change].call(door)
			await frames(40)
			check_way(mesh, true, "%s, %s" % [type, change])
			if is_instance_valid(door):
				door.free()


func test_only_the_bodies_near_a_character_are_read_in_every_frame() -> void:
	add_rooms()
	for index: int in 40:
		add_solid(box(Vector3.ONE * 0.2), Vector3(8, 0.1, index * 0.4 - 8))
	var wall := add_solid(box(DOOR_SIZE), DOOR)
	var walker := add_character(WEST)
	walker.wish_velocity = Vector3(3, 0, 0)
	add_navmesh()
	await frames(120)
	var world := FootholdWorld.of(self)
	var before: int = world.get_statistics().bodies_read
	await frames(64)
	var each: float = (world.get_statistics().bodies_read - before) / 64.0
	check(each < 5 + 40 / 8.0, "%s bodies are read in a frame" % each)
	for _try: int in 10:
		wall.get_child(0).disabled = true
		await frames(2)
		check(
			walker.get_blocked_by() == FootholdWorld.BLOCKED_NONE, "a near change is seen at once"
		)
		wall.get_child(0).disabled = false
		walker.position.x = -0.52
		await frames(11)
		check(walker.is_on_wall(), "and so is its undoing")


func test_grid_maps_and_csg_are_baked_and_stay_so() -> void:
	add_rooms()
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box(Vector3.ONE * 2), Transform3D.IDENTITY])
	grid.position = Vector3(-1, 0, -1)
	grid.set_cell_item(Vector3i.ZERO, 0)
	grid.set_cell_item(Vector3i(3, 0, -3), 0)
	add_child(grid)
	var solid := CSGBox3D.new()
	solid.use_collision = true
	solid.position = Vector3(-7, 0.5, -7)
	add_child(solid)
	var mesh := add_navmesh()
	await frames(40)
	var walk := mesh.find_path(WEST, EAST, FootholdNavmesh3D.PATH_NO_JUMPS)
	check(walk.length > LEAST_DETOUR, "a cell closes the door")
	check(mesh.cast_ray(Vector3(-7, 0, -4), Vector3(-7, 0, -9)).blocked, "the CSG box blocks")
	for _frame: int in 70:
		await frames(1)
		check_equal(mesh.get_status().work, 0, "the work when nothing changes")
	grid.set_cell_item(Vector3i.ZERO, -1)
	await frames(30)
	check_way(mesh, true, "without the cell")


func test_queries() -> void:
	add_rooms()
	add_solid(box(Vector3(3, 0.8, 3)), Vector3(-7, 0.4, -7))
	var mesh := add_navmesh()
	check_equal(mesh.update(), 1.0, "the progress")
	# The wall's face, less the radius and the skin, within a cell.
	var ray := mesh.cast_ray(Vector3(-5, 0, 4), Vector3(5, 0, 4))
	check(ray.blocked and ray.normal.x < -0.99, "the wall stops a ray")
	check_near(ray.position, Vector3(-0.51, 0, 4), 0.15, "its end")
	check(not mesh.cast_ray(WEST, EAST).blocked, "the door does not")
	check_near(mesh.find_nearest(Vector3(5, 1, 3)).position, Vector3(5, 0, 3), 0.05, "the nearest")
	check(mesh.find_nearest(Vector3(30, 0, 0), 2).is_empty(), "nothing is near")
	var places := range(20).map(
		func(seed: int) -> Vector3: return mesh.find_random(EAST, 3, seed).position
	)
	check(
		places.all(func(it: Vector3) -> bool: return it.distance_to(EAST) < 3.01), "random places"
	)
	check(places[0] != places[1] and places[0] == mesh.find_random(EAST, 3, 0).position, "seeds")
	var top := Vector3(-7, 0.8, -7)
	check(FootholdNavmesh3D.LINK_JUMP in mesh.find_path(WEST, top).kinds, "a jump leads up")
	var walk := mesh.find_path(WEST, top, FootholdNavmesh3D.PATH_NO_JUMPS)
	check_equal(walk.outcome, FootholdNavmesh3D.SEARCH_PARTIAL, "the outcome with no jumps")
	check_equal(mesh.get_links().size(), mesh.get_status().links, "the number of links")
	var faces := mesh.get_faces()
	check(Plane(faces[0], faces[1], faces[2]).normal.y > 0.99, "faces are wound as a Mesh's")


func test_areas_close_and_cost_with_no_baking() -> void:
	add_rooms()
	var mesh := add_navmesh()
	var area := add_area(DOOR, Vector3(1, 4, 2))
	mesh.update()
	mesh.budget = 0
	check_equal(mesh.find_nearest(Vector3.ZERO).area, area, "the door's area")
	for cost: float in [1.0, 20.0]:
		area.cost = cost
		await frames(1)
		check_way(mesh, cost < 5, "at a cost of %s" % cost)
	area.cost = 0
	area.closed = true
	await frames(1)
	check_way(mesh, false, "closed")
	var over := add_area(DOOR, Vector3(2, 4, 3))
	over.priority = 1
	mesh.update()
	check_way(mesh, true, "under an open area of higher priority")
	area.priority = 2
	mesh.update()
	check_way(mesh, false, "over that")
	area.navigation_layers = 2
	mesh.update()
	check_way(mesh, true, "on another layer")


func test_links_come_switch_and_go() -> void:
	add_rooms()
	add_solid(box(DOOR_SIZE), DOOR)
	var mesh := add_navmesh()
	mesh.update()
	var link := add_link(Vector3.LEFT * 2, Vector3.RIGHT * 2, FootholdNavmesh3D.LINK_SCRIPT)
	await frames(1)
	check_way(mesh, true, "by the link")
	check(link in mesh.find_path(WEST, EAST).links, "the path names it")
	check_equal(mesh.get_links()[-1].link, link, "the last link")
	link.bidirectional = false
	await frames(1)
	check(mesh.find_path(EAST, WEST).length > LEAST_DETOUR, "it leads one way")
	link.enabled = false
	await frames(1)
	check_way(mesh, false, "switched off")
	link.enabled = true
	expect_in_log("FootholdNavLink3D: ")
	link.cost = -1
	await frames(3)
	link.cost = 0
	await frames(1)
	check_way(mesh, true, "put right")
	link.free()
	await frames(1)
	check_way(mesh, false, "freed")


## Returns a node that is not in the tree, with what `mesh` baked.
func reloaded(mesh: FootholdNavmesh3D) -> FootholdNavmesh3D:
	var scene := PackedScene.new()
	scene.pack(mesh)
	mesh.free()
	return scene.instantiate()


func test_what_was_baked_serves_at_once_and_only_changes_are_baked_again() -> void:
	add_rooms()
	add_area(EAST, Vector3.ONE * 2).cost = 0.01
	var gone := add_area(DOOR, Vector3(1, 4, 2))
	gone.closed = true
	var mesh := add_navmesh()
	check(mesh.bake(), "it bakes")
	var whole := mesh.get_status()
	mesh = reloaded(mesh)
	add_child(mesh)
	check_way(mesh, false, "before any update")
	mesh.update()
	check_equal(mesh.get_status().digest, whole.digest, "the digest in the same level")
	check(mesh.get_status().work < whole.work / 20, "the work is %s" % mesh.get_status())
	mesh = reloaded(mesh)
	gone.free()
	add_child(mesh)
	mesh.update()
	check_way(mesh, true, "without the area's node")

	mesh = reloaded(mesh)
	mesh.agent_height = 2.0
	add_child(mesh)
	expect_in_log("baked with other settings")
	check_equal(mesh.find_path(WEST, EAST).outcome, FootholdNavmesh3D.SEARCH_NO_START, "stale")
	mesh.update()
	check_way(mesh, true, "baked in play")


func test_bad_input_is_refused_by_name() -> void:
	add_rooms()
	var mesh := add_navmesh()
	mesh.agent_radius = -1
	expect_in_log("radius")
	await frames(5)
	mesh.agent_radius = 0.3
	check_equal(mesh.update(), 1.0, "the progress once it is put right")
	var bytes := mesh.to_bytes()
	var damaged := bytes.duplicate()
	damaged[40] ^= 1
	expect_in_log("damaged")
	check(not mesh.load_bytes(damaged), "damaged bytes are refused")
	check_way(mesh, true, "after that")
	check(mesh.load_bytes(bytes) and mesh.to_bytes() == bytes, "whole ones are taken")
	expect_in_log("from")
	check(mesh.find_path(Vector3(NAN, 0, 0), EAST).is_empty(), "no path from nowhere")
	remove_child(mesh)
	expect_in_log("must be in the tree")
	check(mesh.find_nearest(WEST).is_empty(), "nor out of the tree")
	mesh.free()


func test_it_is_baked_for_a_character() -> void:
	add_rooms()
	add_solid(box(Vector3(0.4, 3, 1)), DOOR + Vector3(0, 0, 0.6))
	var wide := add_character(WEST)
	wide.radius = 0.7
	var mesh := add_navmesh()
	var narrow := add_navmesh()
	mesh.character = wide
	mesh.update()
	narrow.update()
	check(narrow.find_path(WEST, EAST).length < 10.2, "the usual size fits a gap of 1.1 m")
	check(mesh.find_path(WEST, EAST).length > LEAST_DETOUR, "the wide one does not")
	wide.navmesh = narrow
	expect_in_log("which the navigation mesh was baked for")
	await frames(5)
	wide.navmesh = mesh
	await frames(2)
	mesh.free()
	check_equal(wide.navmesh, null, "a freed mesh")
	await frames(2)
