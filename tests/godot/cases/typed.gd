extends "res://case.gd"
## A FootholdBody3D in a variable typed as CharacterBody3D, which reaches the engine's methods as
## C# does.


func flags_of(body: Variant) -> Array[bool]:
	return [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]


func engine_flags_of(body: CharacterBody3D) -> Array[bool]:
	return [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]


func test_the_engine_has_the_same_floor_wall_and_ceiling() -> void:
	add_floor()
	add_stairs(1, 0.25, 4)
	add_ramp(Vector3(4, 1, 0), 20)
	add_wall(9).position.y = 4
	add_solid(box(Vector3(3, 1, 3)), Vector3(-1, HEIGHT + 0.9, 0))
	for shape: Shape3D in [capsule(), box(Vector3(0.8, HEIGHT, 0.8))]:
		var mover := add_mover(Vector3(-1, 0.3, 0), "FootholdBody3D", shape)
		var typed: CharacterBody3D = mover
		for frame: int in 280:
			mover.jump = frame == 30 or frame == 250
			mover.wish = Vector3.RIGHT * (4 if frame > 70 else 0)
			await frames(1)
			check_equal(
				engine_flags_of(typed), flags_of(mover), "in frame %d, the engine's" % frame
			)
			if mover.position.x > 5 or mover.position.x < 0:
				check_near(typed.get_floor_normal(), mover.get_floor_normal(), 0.02, "floor normal")
		check(["C", "F", "FW", "W"].all(mover.history.has), "it has met them all")
		mover.free()


func test_the_engine_follows_a_curved_floor_without_snapping() -> void:
	var dome := SphereShape3D.new()
	dome.radius = 8
	add_solid(dome, Vector3.DOWN * 8)
	var mover := add_mover(Vector3.ZERO)
	var typed: CharacterBody3D = mover
	await frames(5)
	mover.wish = Vector3(3, 0, 0)
	var unsnapped := 0
	for _frame: int in 60:
		await frames(1)
		check_equal(engine_flags_of(typed), [true, false, false], "the engine's flags")
		check_near(typed.get_floor_normal(), mover.get_floor_normal(), 0.03, "the floor's normal")
		# A snap leaves no slide collision.
		unsnapped += typed.get_slide_collision_count()
	check(unsnapped > 50, "one move was enough in only %d frames" % unsnapped)


func test_informing_the_engine_changes_nothing_else() -> void:
	add_floor()
	add_ramp(Vector3(1, 0, 0), 20)
	add_platform(Vector3(-2, 0.1, 0), Vector3(0.3, 0, 0), 0.2)
	var pair := [add_mover(Vector3(-3, 0.5, 0)), add_mover(Vector3(-3, 0.5, 0))]
	pair[1].foothold_fill_engine_state = false
	for mover: Node3D in pair:
		mover.wish = Vector3(3, 0, 0)
		mover.rotation.y = 0.7
	await frames(150)
	for property: Dictionary in ClassDB.class_get_property_list("CharacterBody3D"):
		if property.usage & PROPERTY_USAGE_STORAGE:
			check_equal(pair[0].get(property.name), pair[1].get(property.name), property.name)
	check_equal(engine_flags_of(pair[0]), flags_of(pair[0]), "the engine's flags")
	check_equal(engine_flags_of(pair[1]), [false, false, false], "those with the switch off")


func test_a_restore_takes_the_engine_back_too() -> void:
	add_floor()
	var mover := add_mover(Vector3.ZERO)
	await frames(10)
	var snapshot := FootholdSnapshot.new()
	FootholdWorld.of(self).save(snapshot)
	mover.jump = true
	await frames(10)
	check(not engine_flags_of(mover)[0], "it is in the air")
	FootholdWorld.of(self).restore(snapshot)
	check(engine_flags_of(mover)[0], "it is on the floor again")


func test_a_move_by_the_engine_gets_one_warning_with_the_path() -> void:
	add_floor()
	for is_also_moved_by_foothold: bool in [false, true]:
		var body := add_body(Vector3.UP)
		var typed: CharacterBody3D = body
		expect_in_log("%s: the engine's move_and_slide()" % body.get_path())
		for _frame: int in 30:
			await frames(1)
			body.velocity = Vector3(1, -3, 0)
			typed.move_and_slide()
			if is_also_moved_by_foothold:
				body.move_and_slide()
		check_near(body.position.y, 0.0, 0.01, "its height")
