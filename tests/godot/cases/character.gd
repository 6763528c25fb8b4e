extends "res://case.gd"
## FootholdCharacter3D: driven by input, and ticked in a batch.


func test_a_crowd_climbs_stairs_on_any_number_of_threads() -> void:
	add_floor()
	add_stairs(2, 0.2, 5)
	var ends: Array[Array] = []
	for threads: int in [1, 3]:
		var crowd: Array[FootholdCharacter3D] = []
		for index: int in 100:
			crowd.append(add_character(Vector3(index * -0.01, 0.01, index * 0.02 - 1)))
			crowd[-1].wish_velocity = Vector3(4, 0, 0)
		FootholdWorld.of(self).threads = threads
		await frames(100)
		ends.append(crowd.map(func(one: Node3D) -> Vector3: return one.position))
		for character: FootholdCharacter3D in crowd:
			check_near(character.position.y, 1 + character.skin, 0.002, "the height")
			character.free()
	check(ends[0] == ends[1], "they end in the same places")


func test_a_jump_and_its_signals() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	await frames(5)
	var seen: Array[String] = []
	character.jumped.connect(func(_speed: float) -> void: seen.append("jumped"))
	character.left_floor.connect(func(_from: Object) -> void: seen.append("left"))
	character.landed.connect(func(_speed: float) -> void: seen.append("landed"))
	character.jump = true
	await frames(1)
	check(not character.is_on_floor(), "the input acts in its own frame")
	await frames(30)
	check_near(character.position.y, 5.0 * 5.0 / (2 * 9.8), 0.06, "the top of the jump")
	await frames(40)
	check_equal(seen, ["jumped", "left", "landed"], "the signals")


func test_a_handler_may_free_a_character() -> void:
	add_floor()
	var first := add_character(Vector3(0, 0.5, 0))
	var second := add_character(Vector3(2, 0.5, 0))
	first.landed.connect(func(_speed: float) -> void: second.free(), CONNECT_ONE_SHOT)
	await frames(40)
	check_equal(FootholdWorld.of(self).get_statistics().characters, 1, "the number of characters")


func test_pausing_teleporting_and_launching() -> void:
	add_floor()
	var character := add_character(Vector3(0, 5, 0))
	character.process_mode = Node.PROCESS_MODE_DISABLED
	await frames(10)
	check_equal(character.position, Vector3(0, 5, 0), "the position while paused")
	character.process_mode = Node.PROCESS_MODE_INHERIT
	character.position = Vector3(9, 5, 0)
	character.velocity = Vector3(0, 0, 2)
	character.apply_impulse(Vector3(0, 0, character.mass))
	await frames(30)
	check_near(character.position, Vector3(9, 5 - 9.8 / 8, 1.5), 0.05, "the position")


func test_moving_by_hand_and_resizing() -> void:
	add_floor()
	var beam := add_solid(box(Vector3(2, 1, 4)), Vector3(3, 1.7, 0))
	var character := add_character(Vector3(0, 0.2, 0))
	character.ticked = false
	await frames(5)
	character.apply_floor_snap()
	character.move_by(Vector3(3, 0, 0), DT)
	check(character.is_on_floor() and character.is_on_wall(), "the beam blocks it")
	check(
		character.get_hits().any(func(hit: Dictionary) -> bool: return hit.collider == beam), "hit"
	)
	check(character.resize(0.3, 1.0), "it crouches")
	character.move_by(Vector3(1.3, 0, 0), DT)
	check(not character.resize(0.3, 1.8), "it cannot stand up")
	check_equal(character.height, 1.0, "the height")
	character.add_collision_exception_with(beam)
	check(character.resize(0.3, 1.8), "it stands up through an exception")
	character.wish_velocity = Vector3(3, 0, 0)
	character.tick(DT)
	var ticked_to := character.position
	await frames(5)
	check_equal(character.position, ticked_to, "the position, which the world's tick leaves")


func test_areas() -> void:
	add_floor()
	var area := add_solid(box(Vector3.ONE), Vector3(2, 1, 0), Area3D.new())
	area.collision_mask = 2
	var character := add_character(Vector3.ZERO)
	character.detect_areas = true
	character.wish_velocity = Vector3(4, 0, 0)
	var seen: Array[Object] = []
	character.area_entered.connect(seen.append)
	character.area_exited.connect(seen.append)
	await frames(35)
	check_equal(seen, [area], "the areas met")
	await frames(35)
	check_equal(seen, [area, area], "the areas met and left")


func test_a_velocity_callback() -> void:
	add_floor()
	add_wall(2)
	var character := add_character(Vector3.ZERO)
	character.instant_velocity = true
	character.wish_velocity = Vector3(3, 0, 3)
	character.velocity_callback = func(projection: Dictionary, hits: Array[Dictionary]) -> void:
		if hits[-1].wall and character.is_on_floor():
			projection.velocity = Vector3.ZERO
	await frames(90)
	check_near(
		character.position, Vector3(1.69, 0.01, 1.69), 0.06, "the position, stuck to the wall"
	)
	character.velocity_callback = Callable()
	await frames(20)
	check(character.position.z > 2.5, "it slides again without the callback")


func test_bad_settings_are_reported_once() -> void:
	add_floor()
	var character := FootholdCharacter3D.new()
	character.radius = -1
	character.position.y = 1
	expect_in_log("radius is -1")
	add_child(character)
	await frames(5)
	check_equal(character.position.y, 1.0, "y while it is refused")
	character.radius = 0.3
	await frames(40)
	check(character.is_on_floor(), "it falls once it is put right")


func test_a_release_and_a_press_within_one_frame_jump_again() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	var jumps: Array[float] = []
	character.jumped.connect(jumps.append)
	await frames(3)
	for count: int in [1, 2, 3]:
		character.jump = false
		character.jump = true
		await frames(150)
		check_equal(jumps.size(), count, "the number of jumps")
