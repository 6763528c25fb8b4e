extends "res://case.gd"
## The moves of a FootholdCharacter3D, and the groups and metadata that mark the level for them.

const FORWARD := Vector3(3, 0, 0)
## The gap at which a character rests.
const SKIN := 0.01


func add_climber(feet: Vector3) -> FootholdCharacter3D:
	var character := add_character(feet)
	character.moves = FootholdMoves.new()
	return character


## Its surface is at y = 0.
func add_water(under: Node3D = self) -> Area3D:
	var water := Area3D.new()
	give_shape(water, box(Vector3(30, 6, 30)), Vector3.DOWN * 3)
	water.add_to_group("foothold_water")
	under.add_child(water)
	return water


func add_ship(velocity: Vector3) -> AnimatableBody3D:
	var ship: AnimatableBody3D = preload("res://platform.gd").new()
	ship.velocity = velocity
	return ship


func record_modes(character: FootholdCharacter3D) -> Array[int]:
	var modes: Array[int] = []
	character.move_mode_changed.connect(func(mode: int, _previous: int) -> void: modes.append(mode))
	return modes


func test_a_body_or_one_of_its_shapes_is_a_ladder_at_any_speed() -> void:
	for speed: float in [0, 12]:
		for marked: String in ["body", "shape", "nothing"]:
			var ship := add_ship(Vector3(0, 0, speed))
			give_shape(ship, box(Vector3(20, 1, 20)), Vector3.DOWN * 0.5)
			var wall := give_shape(ship, box(Vector3(6, 4, 4)), Vector3(4, 2, 0))
			if marked != "nothing":
				(ship if marked == "body" else wall).add_to_group("foothold_ladder")
			add_child(ship)
			var character := add_climber(Vector3.ZERO)
			await frames(30)
			var modes := record_modes(character)
			var start := ship.to_local(character.position)
			character.wish_velocity = FORWARD
			await frames(60)
			var hold: Object = character.get_moves_state().hold
			await frames(110)
			var place := ship.to_local(character.position)
			var what := "%s at %s m/s" % [marked, speed]
			check_near(place.y, SKIN if marked == "nothing" else 4 + SKIN, 0.02, what + ": height")
			check_near(place.z, start.z, 0.02, what + ": its place along the ship")
			if marked != "nothing":
				check_equal(hold, ship, what + ": what it holds")
				check_equal(modes[0], FootholdMoves.MODE_LADDER, what + ": the first mode")
				check_equal(modes[-1], FootholdMoves.MODE_WALK, what + ": the last")
			character.free()
			ship.free()


func test_it_floats_dives_and_drifts_in_water_on_its_mask() -> void:
	var water := add_water()
	water.set_meta("foothold_current", Vector3(0, 0, 1))
	var swimmer := add_climber(Vector3.UP)
	var sinker := add_climber(Vector3(3, 1, 0))
	sinker.collision_mask = 4
	var areas := []
	swimmer.area_entered.connect(func(area: Object) -> void: areas.append(area))
	await frames(300)
	check_equal(swimmer.get_move_mode(), FootholdMoves.MODE_SWIM, "its mode")
	check_equal(swimmer.get_moves_state().hold, water, "what it swims in")
	check_near(swimmer.position.y, -0.75 * HEIGHT, 0.03, "its feet")
	check_near(swimmer.velocity, Vector3(0, 0, 1), 0.02, "its drift")
	check(sinker.position.y < -20, "water on another layer is air")
	check_equal(areas, [], "the areas that it signals without detect_areas")
	swimmer.crouch_held = true
	await frames(40)
	check(swimmer.get_moves_state().underwater, "crouch dives")
	water.remove_from_group("foothold_water")
	await frames(3)
	check_equal(swimmer.get_move_mode(), FootholdMoves.MODE_FALL, "its mode once that is drained")


func test_a_pool_on_a_ship_takes_a_swimmer_along() -> void:
	var ship := add_ship(Vector3(8, 0, 0))
	give_shape(ship, box(Vector3(30, 1, 30)), Vector3.DOWN * 6.5)
	add_water(ship)
	add_child(ship)
	var swimmer := add_climber(Vector3.DOWN * 1.5)
	await frames(180)
	var place := ship.to_local(swimmer.position)
	await frames(120)
	check_near(ship.to_local(swimmer.position), place, 0.03, "its place in the pool")
	check_near(swimmer.velocity, Vector3.ZERO, 0.02, "its own velocity")


func test_metadata_scales_grip_and_speed() -> void:
	var ground := add_floor()
	var character := add_character(Vector3.ZERO)
	await frames(5)
	ground.set_meta("foothold_grip", 0.1)
	character.wish_velocity = FORWARD
	await frames(12)
	var gained: float = 0.1 * character.floor_acceleration * 12 * DT
	check_near(character.velocity.x, gained, 0.1, "its speed on ice")
	ground.set_meta("foothold_grip", 1)
	ground.set_meta("foothold_speed_scale", 0.5)
	await frames(30)
	check_near(character.velocity.x, 1.5, 1e-3, "its speed in mud")
	for wrong: Variant in [-1, "slow"]:
		expect_in_log("foothold_speed_scale, which is ignored")
		ground.set_meta("foothold_speed_scale", wrong)
		await frames(30)
		check_near(character.velocity, FORWARD, 1e-3, "its velocity with %s" % wrong)
	expect_in_log("only an Area3D can be water")
	ground.add_to_group("foothold_water")
	await frames(3)
	check(character.is_on_floor(), "a body in that group stays solid")


func test_crouching_shrinks_the_engine_body_and_sprinting_is_faster() -> void:
	add_floor()
	var character := add_climber(Vector3.ZERO)
	character.engine_body = true
	var snapshot := FootholdSnapshot.new()
	var top := func() -> float:
		var ray := PhysicsRayQueryParameters3D.create(Vector3.UP * 3, Vector3.ZERO, 2)
		return get_world_3d().direct_space_state.intersect_ray(ray).position.y
	character.crouch_held = true
	await frames(10)
	check_near(top.call(), character.moves.crouch_height, 0.03, "its top as it crouches")
	FootholdWorld.of(self).save(snapshot)
	character.crouch_held = false
	await frames(10)
	check_near(top.call(), HEIGHT, 0.03, "its top as it stands")
	FootholdWorld.of(self).restore(snapshot)
	check(character.crouch_held and character.get_moves_state().crouching, "a restore crouches it")
	check_near(top.call(), character.moves.crouch_height, 0.03, "its top after that")
	character.crouch_held = false
	character.sprint_held = true
	character.wish_velocity = FORWARD
	await frames(30)
	check_near(character.velocity, FORWARD * character.moves.sprint_scale, 1e-3, "its sprint")


func test_probes_find_ledges_and_walls_that_were_not_mirrored() -> void:
	add_floor()
	var block := add_solid(box(Vector3(2, 1.5, 4)), Vector3(6, 0.75, 0))
	var character := add_character(Vector3.ZERO)
	await frames(5)
	check(character.find_ledge(Vector3.RIGHT, 1, 2).is_empty(), "no ledge is near")
	var ledge := character.find_ledge(Vector3.RIGHT, 6, 2)
	check(ledge.collider == block and ledge.can_mantle and not ledge.can_vault, "a ledge is far")
	check_near(ledge.position, Vector3(5, 1.5, 0), 0.02, "its hand-hold")
	check_near(character.find_wall(6).distance, 5 - character.radius - SKIN, 0.02, "the wall's gap")
	block.add_to_group("foothold_never_grab")
	await frames(2)
	check(character.find_wall(6).is_empty(), "one that is never grabbed is no wall")


func test_it_mantles_onto_a_one_sided_plane() -> void:
	add_floor()
	add_solid(box(Vector3(0.02, 1.9, 4)), Vector3(1.01, 0.95, 0))
	var plane := PlaneMesh.new()
	plane.size = Vector2(4, 4)
	add_solid(plane.create_trimesh_shape(), Vector3(3, 1.9, 0))
	var character := add_climber(Vector3.ZERO)
	character.moves.can_mantle = true
	character.moves.auto_mantle = true
	character.wish_velocity = FORWARD
	await frames(80)
	check_near(character.position.y, 1.9 + SKIN, 0.02, "its height")


func test_modes_are_forced_and_forbidden() -> void:
	add_floor()
	add_wall(1).add_to_group("foothold_ladder")
	var character := add_climber(Vector3.ZERO)
	character.forbid_mode(FootholdMoves.MODE_LADDER)
	character.wish_velocity = FORWARD
	await frames(40)
	check_equal(
		character.get_move_mode(), FootholdMoves.MODE_WALK, "its mode at a forbidden ladder"
	)
	character.forbid_mode(FootholdMoves.MODE_LADDER, false)
	await frames(10)
	check_equal(character.get_move_mode(), FootholdMoves.MODE_LADDER, "once that is allowed")
	character.force_mode(FootholdMoves.MODE_FLY)
	character.wish_velocity = Vector3(-2, 2, 0)
	await frames(60)
	check_near(character.velocity, character.wish_velocity, 1e-3, "its velocity in forced flight")
	expect_in_log("mode")
	character.force_mode(99)
	expect_in_log("float_depth")
	character.moves.float_depth = 2
	await frames(5)
	character.moves = null
	await frames(2)
	check_equal(character.get_move_mode(), FootholdMoves.MODE_FALL, "its mode with no moves")


func test_motions_go_their_distance_and_signal_their_end() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	var ended := []
	character.motion_ended.connect(func(tag: int) -> void: ended.append(tag))
	await frames(5)
	check(character.add_motion(FootholdMoves.MOTION_DASH, Vector3(20, 0, 0), 0.2, -5), "a dash")
	add_wall(15)
	await frames(30)
	check_near(character.position.x, 15 - character.radius - SKIN, 0.01, "its place at the wall")
	character.add_motion(FootholdMoves.MOTION_VELOCITY, Vector3(-2, 0, 0), 10, 6)
	await frames(30)
	character.stop_motion(6)
	await frames(30)
	check_near(character.position.x, 14 - character.radius - SKIN, 0.01, "after half a second")
	check_equal(ended, [-5, 6], "the tags that ended")
	expect_in_log("duration")
	check(not character.add_motion(FootholdMoves.MOTION_KNOCKBACK, FORWARD), "no time is refused")
	expect_in_log("the target is")
	check(not character.add_motion_to("there", 1), "and so is a word")


func test_a_motion_follows_a_far_platform_or_a_character() -> void:
	add_floor()
	var platform := add_platform(Vector3(25, 3, 0), Vector3(0, 0, 4))
	var seat := Marker3D.new()
	seat.position = Vector3(1, 0.3, 0)
	platform.add_child(seat)
	var runner := add_character(Vector3(-10, 0, 0))
	runner.wish_velocity = Vector3(0, 0, 3)
	var character := add_character(Vector3.ZERO)
	await frames(10)
	for target: Node3D in [seat, runner]:
		character.position = Vector3.UP * 5
		character.add_motion_to(target, 1.5, Vector3.UP)
		await character.motion_ended
		check_near(character.position, target.global_position + Vector3.UP, 0.1, "its place")


func test_a_swim_rolls_back_and_a_server_plays_it_from_bytes() -> void:
	add_water().set_meta("foothold_current", Vector3(0, 0, 1))
	add_solid(box(Vector3(20, 6, 20)), Vector3(12, -2.5, 0)).set_meta("foothold_speed_scale", 0.5)
	var character := FootholdCharacter3D.new()
	character.key = 3
	character.moves = FootholdMoves.new()
	character.position = Vector3.DOWN * 1.5
	character.wish_velocity = FORWARD
	character.sprint_held = true
	add_child(character)
	await frames(10)
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	var server := FootholdSimulation.new()
	server.load_level(world.export_level())
	server.load_characters(world.save_characters())
	server.set_moves_input(3, FORWARD, false, false, true)
	var snapshot := FootholdSnapshot.new()
	world.save(snapshot)
	for _tick: int in 150:
		server.tick(DT)
	check_equal(server.get_state(3).mode, FootholdMoves.MODE_WALK, "its mode on the server")
	check_near(server.get_state(3).velocity, FORWARD * 1.6 * 0.5, 1e-3, "its sprint on the bank")
	for _run: int in 2:
		for _tick: int in 150:
			world.tick(DT)
		check_near(character.position, server.get_state(3).position, 1e-5, "its place")
		world.restore(snapshot)
		check_equal(character.get_move_mode(), FootholdMoves.MODE_SWIM, "its restored mode")
	var start: Vector3 = server.get_state(3).position
	server.set_moves(3, null)
	server.forbid_mode(3, FootholdMoves.MODE_FLY, false)
	server.force_mode(3, FootholdMoves.MODE_FLY)
	server.add_motion(3, FootholdMoves.MOTION_DASH, Vector3.UP * 6, 6 * DT, 1)
	server.tick(DT)
	server.stop_motion(3, 1)
	check_near(
		server.get_state(3).position, start + Vector3.UP, 1e-3, "a tick of the server's dash"
	)
	check_equal(server.get_state(3).mode, FootholdMoves.MODE_FLY, "the mode that it forced")
