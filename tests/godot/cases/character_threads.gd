extends "res://case.gd"
## With physics on its own thread, the server can be read only in a physics frame.


func test_sync_between_physics_frames_logs_nothing() -> void:
	var ground := add_floor()
	var character := add_character(Vector3.UP * 0.01)
	await frames(3)
	await get_tree().process_frame
	FootholdWorld.of(self).sync()
	await frames(2)
	check_equal(character.get_state().floor, ground, "its floor")


func test_reading_the_level_between_physics_frames_says_what_it_cannot() -> void:
	var wall := add_wall(30)
	var world := FootholdWorld.of(self)
	var is_threaded: bool = ProjectSettings.get_setting_with_override(
		"physics/3d/run_on_separate_thread"
	)
	await frames(2)
	await get_tree().process_frame
	world.cast_ray(Vector3.UP, Vector3.RIGHT * 40, 1, world.QUERY_SKIP_COLLIDERS)
	if is_threaded:
		expect_in_log("a query outside a physics frame")
	for _time: int in 2:
		var hit := world.cast_ray(Vector3.UP, Vector3.RIGHT * 40)
		check_equal(hit.get("collider"), null if is_threaded else wall, "the hit between frames")
	if is_threaded:
		expect_in_log("the level can be read only in a physics frame")
	check_equal(world.export_level().is_empty(), is_threaded, "the export's being empty")
	await frames(1)
	check_equal(world.cast_ray(Vector3.UP, Vector3.RIGHT * 40).get("collider"), wall, "the hit")


func test_a_body_that_has_just_left_the_space_is_not_found() -> void:
	add_floor()
	var enemy := add_character(Vector3.ZERO)
	enemy.collision_mask = 3
	enemy.engine_body = true
	var wall := add_wall(30)
	var world := FootholdWorld.of(self)
	await frames(4)
	check(world.cast_ray(Vector3(20, 9, 0), Vector3.RIGHT * 20).is_empty(), "a ray passes over")
	remove_child(wall)
	check(world.cast_ray(Vector3(20, 1, 0), Vector3.RIGHT * 20).is_empty(), "the wall has gone")
	wall.free()
	enemy.engine_body = false
	enemy.tick(DT)
	add_character(Vector3(0.7, 0, 0)).collision_mask = 3
	await frames(3)
	check_equal(world.get_statistics().colliders, 1, "the number of colliders")
