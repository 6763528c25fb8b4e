extends "res://case.gd"
## A FootholdCharacter3D's gravity, and its jump button.


func _exit_tree() -> void:
	set_space_gravity(9.8)


func set_space_gravity(strength: float) -> void:
	var space := get_world_3d().space
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, strength)


## Over the next ten frames.
func acceleration(character: FootholdCharacter3D) -> Vector3:
	await frames(3)
	var before := character.velocity
	await frames(10)
	return (character.velocity - before) / (10 * DT)


func test_it_follows_the_space_until_the_world_has_its_own() -> void:
	var faller := add_character(Vector3.ZERO)
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	world.save(snapshot)
	set_space_gravity(1.6)
	check_near(await acceleration(faller), Vector3.DOWN * 1.6, 0.01, "its acceleration")
	world.restore(snapshot)
	check_near(world.gravity, Vector3.DOWN * 1.6, 0.01, "the gravity after a restore")
	world.gravity = Vector3.DOWN * 3
	set_space_gravity(20)
	check_near(await acceleration(faller), Vector3.DOWN * 3, 0.01, "that with the world's own")


## It is on no layer, which gravity does not need.
func add_field(at: Vector3, strength: float, mode := Area3D.SPACE_OVERRIDE_REPLACE) -> Area3D:
	var field := Area3D.new()
	field.collision_layer = 0
	field.collision_mask = 2
	field.gravity_space_override = mode
	field.gravity = strength
	return add_solid(box(Vector3(30, 200, 30)), at, field)


func test_gravity_areas_count_by_godots_rules_when_it_asks() -> void:
	add_field(Vector3.ZERO, 1, Area3D.SPACE_OVERRIDE_COMBINE_REPLACE)
	var faller := add_character(Vector3.ZERO)
	check_near(await acceleration(faller), Vector3.DOWN * 9.8, 0.01, "by default it")
	faller.use_gravity_areas = true
	await frames(2)
	check_near(await acceleration(faller), Vector3.DOWN, 0.01, "in one area it")
	add_field(Vector3.ZERO, 2, Area3D.SPACE_OVERRIDE_COMBINE).priority = 1
	await frames(2)
	check_near(await acceleration(faller), Vector3.DOWN * 3, 0.01, "in two it")
	faller.position.x = 50
	await frames(2)
	check_near(await acceleration(faller), Vector3.DOWN * 9.8, 0.01, "outside them it")
	faller.position.x = 0
	await frames(5)
	faller.use_gravity_areas = false
	check_near(await acceleration(faller), Vector3.DOWN * 9.8, 0.01, "turned off it")


func test_it_has_gravity_from_its_first_tick() -> void:
	await get_tree().process_frame
	var faller := add_character(Vector3.ZERO)
	faller.use_gravity_areas = true
	FootholdWorld.of(self).sync()
	await frames(6)
	check_near(faller.velocity.y, -9.8 * 5 * DT, 0.001, "its speed")


func test_an_area_that_appears_lifts_one_that_stands_still() -> void:
	add_floor()
	var character := add_character(Vector3.UP * 0.01)
	character.use_gravity_areas = true
	await frames(90)
	add_field(Vector3.ZERO, -4)
	await frames(60)
	check_near(character.velocity.y, 4, 0.25, "its speed")
	check_near(character.get_state().up, Vector3.DOWN, 0.001, "its up")


func test_it_walks_round_a_planet() -> void:
	var globe := SphereShape3D.new()
	globe.radius = 5
	add_solid(globe, Vector3.ZERO)
	var field := add_field(Vector3.ZERO, 9.8)
	field.gravity_point = true
	field.gravity_point_center = Vector3.ZERO
	var walker := add_character(Vector3.UP * 5.01)
	walker.use_gravity_areas = true
	await frames(5)
	var airborne := 0
	for _frame: int in 240:
		walker.wish_velocity = walker.position.normalized().cross(Vector3.BACK) * 4
		await frames(1)
		airborne += 0 if walker.is_on_floor() else 1
	check_equal(airborne, 0, "its frames in the air")
	check_near(walker.position.y, -5, 0.2, "its height after half a turn")


func test_a_jump_that_is_let_go_before_the_tick_counts_once() -> void:
	add_floor()
	var character := add_character(Vector3.UP * 0.01)
	var jumps: Array[float] = []
	character.jumped.connect(jumps.append)
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	await frames(3)
	character.jump = true
	character.jump = false
	world.save(snapshot)
	await frames(90)
	check_equal(jumps, [5.0], "its jumps")
	world.restore(snapshot)
	await frames(90)
	check_equal(jumps.size(), 2, "the count when that is played again")
	for _frame: int in 150:
		character.jump = false
		character.jump = true
		await frames(1)
	check_equal(jumps.size(), 3, "the count for a script that clears and sets a held button")
