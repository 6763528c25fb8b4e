extends "res://rooms.gd"
## Characters that go by a FootholdNavmesh3D.


func test_an_agent_goes_round_a_door_that_closes() -> void:
	add_rooms()
	var mesh := add_navmesh()
	mesh.debug_draw = true
	var agent := add_agent(WEST * 1.8, mesh)
	agent.arrive(EAST)
	await frames(30)
	check_equal(agent.get_navmesh_path().points.size(), 2, "the corners of a straight way")
	add_solid(box(DOOR_SIZE), DOOR)
	await frames(30)
	check(agent.get_navmesh_path().points.size() > 2, "the way bends")
	check(await arrival(agent, 600), "it arrives")
	check_near(agent.position, EAST, 0.5, "its place")


func test_any_node_is_a_goal_until_it_goes() -> void:
	add_floor()
	var bait := Marker3D.new()
	bait.position = EAST
	add_child(bait)
	var agent := add_character(WEST)
	var arrivals := []
	agent.goal_reached.connect(func() -> void: arrivals.append(agent.position))
	agent.arrive(bait)
	for _frame: int in 120:
		bait.position.z += 3 * DT
		await frames(1)
	await frames(240)
	check_near(agent.position, bait.position, 0.5, "its place")
	check_equal(arrivals.size(), 1, "the number of arrivals")
	bait.position.x += 10
	await frames(10)
	bait.free()
	await frames(2)
	check_equal(agent.get_steering_status(), FootholdSteering.STATUS_IDLE, "its status without it")
	agent.flee(self)
	agent.arrive(WEST)
	check(await arrival(agent, 400), "a place takes over from a node")
	check_near(agent.position, WEST, 0.5, "its last place")


func test_a_script_takes_it_over_a_link_either_way() -> void:
	add_rooms()
	add_solid(box(DOOR_SIZE), DOOR)
	var link := add_link(Vector3.LEFT * 2, Vector3.RIGHT * 2, FootholdNavmesh3D.LINK_SCRIPT)
	var agent := add_agent(WEST, add_navmesh())
	var heard := []
	link.character_entered.connect(func(who: Node3D, to: Vector3) -> void: who.position = to)
	link.character_exited.connect(func(who: Node3D) -> void: heard.append(who))
	agent.link_started.connect(func(kind: int, node: Node) -> void: heard.append([kind, node]))
	agent.link_finished.connect(func(_kind: int, node: Node) -> void: heard.append(node))
	for goal: Vector3 in [EAST, WEST]:
		heard.clear()
		agent.arrive(goal)
		check(await arrival(agent, 200), "it arrives sooner than by the far door")
		check_near(agent.position, goal, 0.5, "its place")
		check_equal(heard, [[FootholdNavmesh3D.LINK_SCRIPT, link], link, agent], "the signals")


func test_it_jumps_a_link_that_was_found() -> void:
	add_rooms()
	add_solid(box(Vector3(3, 0.8, 3)), Vector3(-7, 0.4, -7))
	var agent := add_agent(WEST, add_navmesh())
	var heard := []
	agent.link_started.connect(func(kind: int, node: Node) -> void: heard.append([kind, node]))
	agent.arrive(Vector3(-7, 0.8, -7))
	check(await arrival(agent, 400), "it arrives")
	check_near(agent.position.y, 0.8, 0.02, "its height")
	check_equal(heard, [[FootholdNavmesh3D.LINK_JUMP, null]], "the signals")


func test_a_mesh_for_a_climber_links_ladders_and_ledges() -> void:
	add_rooms()
	var tower := add_solid(box(Vector3(4, 4, 4)), Vector3(-7, 2, -7))
	give_shape(tower, box(Vector3(0.8, 4, 0.1)), Vector3(0, 0, 2.05)).add_to_group(
		"foothold_ladder"
	)
	add_solid(box(Vector3(4, 1.9, 4)), Vector3(7, 0.95, -7))
	var mesh := add_navmesh()
	var agent := add_agent(WEST, mesh)
	agent.moves = FootholdMoves.new()
	agent.moves.can_mantle = true
	mesh.character = agent
	mesh.update()
	var heard := []
	agent.link_started.connect(func(kind: int, _node: Node) -> void: heard.append(kind))
	var ways := [
		[Vector3(-7, 4, -7), FootholdNavmesh3D.LINK_LADDER, FootholdNavmesh3D.PATH_LADDERS],
		[Vector3(7, 1.9, -7), FootholdNavmesh3D.LINK_MANTLE, FootholdNavmesh3D.PATH_MANTLES],
	]
	for way: Array in ways:
		check(way[1] in mesh.find_path(WEST, way[0], way[2]).kinds, "a path takes %s" % way[1])
		agent.arrive(way[0])
		check(await arrival(agent, 1200), "it arrives")
		check_near(agent.position, way[0], 0.5, "its place")
		check_equal(heard[-1], way[1], "its last link")


func test_a_mesh_and_its_areas_go_with_a_ship() -> void:
	var ship: AnimatableBody3D = preload("res://platform.gd").new()
	ship.velocity = Vector3(6, 0, 2)
	ship.spin = 0.2
	add_rooms(ship)
	var mesh := add_navmesh(ship)
	add_area(DOOR, Vector3(1, 4, 2), ship).closed = true
	var bait := Marker3D.new()
	bait.position = EAST
	ship.add_child(bait)
	add_child(ship)
	var agent := add_agent(WEST, mesh)
	mesh.debug_draw = true
	await frames(60)
	var digest: int = mesh.get_status().digest
	check_way(mesh, false, "under way")
	agent.arrive(bait)
	var farthest := 0.0
	for _frame: int in 500:
		await frames(1)
		farthest = maxf(farthest, ship.to_local(agent.position).z)
	check(farthest > 7, "it takes the far door")
	check_near(ship.to_local(agent.position), EAST, 0.7, "its place on the ship")
	check_equal(mesh.get_status().digest, digest, "the digest after the voyage")


func play(world: FootholdWorld, tick_count: int) -> int:
	for _tick: int in tick_count:
		world.tick(DT)
	return world.get_hash()


func test_a_chase_and_a_bake_roll_back() -> void:
	add_rooms()
	add_solid(box(DOOR_SIZE), DOOR)
	var mesh := add_navmesh()
	mesh.budget = 2000
	var agent := add_agent(WEST, mesh)
	var bait := Marker3D.new()
	bait.position = EAST
	add_child(bait)
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	var before := FootholdSnapshot.new()
	world.save(before)
	agent.arrive(bait)
	play(world, 2)
	check(mesh.get_progress() < 1, "it is still baking")
	var snapshot := FootholdSnapshot.new()
	world.save(snapshot)
	var first := play(world, 500)
	check_near(agent.position, EAST, 0.5, "its place")
	agent.stop_steering()
	var late := add_navmesh()
	late.update()
	world.restore(snapshot)
	late.free()
	check_equal(play(world, 500), first, "the hash of the same ticks again")
	world.restore(before)
	mesh.update()
	check_way(mesh, false, "after a restore to before its first use")
	mesh.free()
	check(world.restore(snapshot), "a snapshot outlives a mesh's node")
	play(world, 2)


func test_a_server_plays_the_chase_from_bytes() -> void:
	add_rooms()
	add_solid(box(DOOR_SIZE), DOOR)
	var mesh := add_navmesh()
	var agent := FootholdCharacter3D.new()
	agent.key = 7
	agent.position = WEST
	agent.navmesh = mesh
	add_child(agent)
	agent.arrive(EAST)
	await frames(40)
	var world := FootholdWorld.of(self)
	var server := FootholdSimulation.new()
	server.load_level(world.export_level())
	var id := server.load_navmesh(mesh.to_bytes())
	server.load_characters(world.save_characters())
	check_equal(server.update_navmesh(id, -1), 1.0, "the server's progress")
	check_way(mesh, false, "after an export")
	for _frame: int in 200:
		server.tick(DT)
		await frames(1)
	check(agent.position.x > 0, "it is through the far door")
	check_near(server.get_state(7).position, agent.position, 1e-4, "its place on the server")
	server.set_navmesh(7, 0)
	server.arrive(7, Vector3(-5, 0, 3))
	for _tick: int in 200:
		server.tick(DT)
	check_equal(server.arrive(7, null), true, "ending the goal")
	check(server.get_state(7).position.z < 7, "with no mesh it heads straight back")
