# gdlint: disable=max-public-methods
extends "res://case.gd"
## What FootholdBody3D promises beside moving as the stock node does.

const TypedCallCheck := preload("res://addons/foothold/typed_call_check.gd")


func walk(body: FootholdBody3D, velocity: Vector3, frame_count: int) -> void:
	for _frame: int in frame_count:
		await frames(1)
		body.velocity = velocity + Vector3.DOWN
		body.move_and_slide()


func test_it_is_still_an_engine_body() -> void:
	add_floor()
	var area: Area3D = add_solid(box(Vector3.ONE), Vector3(3, 1, 0), Area3D.new())
	area.collision_mask = 2
	var body := add_body(Vector3.ZERO)
	await walk(body, Vector3(3, 0, 0), 60)
	check(body is CharacterBody3D, "it is a CharacterBody3D")
	check(area.overlaps_body(body), "an area sees it")
	var ray := PhysicsRayQueryParameters3D.create(Vector3(3, 5, 0), Vector3(3, 0, 0), 2)
	check_equal(get_world_3d().direct_space_state.intersect_ray(ray).get("collider"), body, "hit")


func test_every_added_member_has_the_prefix() -> void:
	var members := ClassDB.class_get_method_list("FootholdBody3D", true)
	members += ClassDB.class_get_signal_list("FootholdBody3D", true)
	for member: Dictionary in members:
		var shadows := ClassDB.class_has_method("CharacterBody3D", member.name)
		check(shadows or member.name.contains("foothold_"), "%s may clash" % member.name)


func test_every_query_is_shadowed() -> void:
	var accessors := {}
	for property: Dictionary in ClassDB.class_get_property_list("CharacterBody3D", true):
		accessors[ClassDB.class_get_property_getter("CharacterBody3D", property.name)] = true
		accessors[ClassDB.class_get_property_setter("CharacterBody3D", property.name)] = true
	var known := RegEx.create_from_string("^(%s)$" % TypedCallCheck.SHADOWED)
	for method: Dictionary in ClassDB.class_get_method_list("CharacterBody3D", true):
		if not accessors.has(StringName(method.name)):
			check(ClassDB.class_has_method("FootholdBody3D", method.name, true), method.name)
			check(known.search(method.name) != null, "the check knows " + method.name)


func test_slide_collisions() -> void:
	var ground := add_floor()
	var wall := add_wall(5)
	var second := give_shape(wall, box(Vector3(1, 4, 40)), Vector3(-4, 0, 0))
	var body := add_body(Vector3.ZERO)
	await walk(body, Vector3(3, 0, 2), 30)
	check_equal(body.get_slide_collision_count(), 2, "the count")
	check_equal(body.get_slide_collision(0).get_collider(), ground, "the first collider")
	var exact := body.get_last_slide_collision()
	var typed: KinematicCollision3D = exact
	check_equal([exact.get_collider(), typed.get_collider()], [wall, wall], "the colliders")
	check_equal(
		[exact.get_collider_shape(), typed.get_collider_shape()], [second, second], "shapes"
	)
	check_near(exact.get_normal(), Vector3.LEFT, 0.001, "the normal")
	check_near(typed.get_normal(), Vector3.LEFT, 0.01, "the normal through the base type")
	check_near(exact.get_position().x, 1.0, 0.001, "the contact's x")
	check_near(exact.get_angle(), PI / 2, 0.001, "the angle")
	check_near(exact.get_remainder().x, 3 * DT, 0.001, "the remainder")
	check_equal(exact.get_collider_rid(), wall.get_rid(), "the RID")
	check_equal(exact.get_local_shape(), body.get_child(0), "the local shape")
	expect_in_log("slide_idx is 2")
	check_equal(body.get_slide_collision(2), null, "a collision past the last")


func test_writing_the_position_teleports_and_keeps_the_velocity() -> void:
	add_floor()
	add_wall(2)
	var body := add_body(Vector3.ZERO)
	await walk(body, Vector3(3, 0, 0), 10)
	body.position.x = 30
	check_equal(body.velocity, Vector3(3, 0, 0), "the velocity")
	body.move_and_slide()
	check_near(body.position, Vector3(30 + 3 * DT, 0, 0), 0.002, "the position")
	check(body.is_on_floor(), "it is on the floor")
	body.position.y = 5
	body.move_and_slide()
	check(not body.is_on_floor(), "it is in the air")


func test_a_platform_carries_once_however_many_moves() -> void:
	var platform := add_platform(Vector3.ZERO, Vector3.ZERO)
	var bodies: Array[FootholdBody3D] = [add_body(Vector3.ZERO), add_body(Vector3.ZERO)]
	for frame: int in 70:
		await frames(1)
		platform.velocity = Vector3(2, 0, 0) if frame >= 5 and frame < 65 else Vector3.ZERO
		# The second is rewound too, as rollback does.
		bodies[1].position.z = -0.1
		for body: FootholdBody3D in bodies:
			for _replay: int in 5:
				body.velocity = Vector3(0, -1, 0.1)
				body.move_and_slide()
	for body: FootholdBody3D in bodies:
		check_near(body.position.x, platform.position.x, 0.005, "x")
	check_near(bodies[0].position.z, 70 * 5 * 0.1 * DT, 0.005, "the distance walked")


func test_apply_floor_snap() -> void:
	add_floor()
	var body := add_body(Vector3(0, 0.08, 0))
	await frames(1)
	body.apply_floor_snap()
	check(body.is_on_floor(), "it is on the floor")
	check_near(body.position.y, 0.0, 0.002, "y")


func test_crouching_by_shape() -> void:
	add_floor()
	add_solid(box(Vector3(4, 1, 4)), Vector3(4, 1.7, 0))
	var body := add_body(Vector3.ZERO)
	var low := capsule()
	low.height = 1.0
	var crouched := give_shape(body, low, Vector3(0, 0.5, 0))
	crouched.disabled = true
	await walk(body, Vector3(3, 0, 0), 60)
	check_near(body.position.x, 2 - RADIUS, 0.01, "x when standing")
	body.get_child(0).disabled = true
	crouched.disabled = false
	await walk(body, Vector3(3, 0, 0), 48)
	check_near(body.position, Vector3(4, 0, 0), 0.01, "the position when crouched")
	check(not body.foothold_has_room(RADIUS, HEIGHT), "there is no room to stand")
	check(body.foothold_has_room(RADIUS, 1.15), "there is room to rise a little")
	crouched.disabled = true
	await walk(body, Vector3.ZERO, 30)
	check_near(body.position.y, -0.5, 0.01, "y with no shape")


func test_an_offset_and_scaled_shape() -> void:
	add_floor()
	add_wall(4)
	var body := add_body(Vector3(0, 2, 0))
	body.get_child(0).position = Vector3(0, 0, 0.5)
	body.rotation_degrees.y = 90
	body.scale = Vector3.ONE * 2
	await walk(body, Vector3(3, 0, 0), 90)
	check_near(body.position, Vector3(4 - 1 - 2 * RADIUS, HEIGHT, 0), 0.005, "the position")


func test_a_box_stands_on_its_edge() -> void:
	add_solid(box(Vector3(2, 1, 2)), Vector3(0, -0.5, 0))
	var mover := add_mover(Vector3(0, 0.05, 0), "FootholdBody3D", box(Vector3(0.8, HEIGHT, 0.8)))
	await frames(15)
	mover.wish = Vector3(1.3, 0, 0)
	await frames(60)
	check(mover.is_on_floor(), "it stands with its middle past the edge")
	check_near(mover.position, Vector3(1.3, 0, 0), 0.01, "the position")


func test_a_script_that_was_not_swapped_is_named() -> void:
	var body := FootholdBody3D.new()
	body.set_script(preload("res://movement.gd"))
	expect_in_log("still extends CharacterBody3D")
	add_child(body)
	check_equal(body.foothold_get_warnings().size(), 1, "the number of warnings")
	body.free()


func test_heads_are_floor_and_no_one_is_shoved() -> void:
	add_floor()
	var below := add_body(Vector3.ZERO)
	var above := add_mover(Vector3(0.1, 2, 0))
	var beside := add_mover(Vector3(-2, 0, 0))
	above.collision_mask = 3
	beside.collision_mask = 3
	beside.wish = Vector3(3, 0, 0)
	await frames(90)
	check_equal(above.foothold_get_floor(), below, "the floor")
	check_near(above.position.x, 0.1, 0.01, "x on the head")
	check_near(beside.position.x, -2 * RADIUS, 0.02, "x against the side")
	check_equal(below.position, Vector3.ZERO, "the position of the one below")
	below.position.z = 5
	await frames(30)
	check(
		beside.position.x > 0 or above.position.y < 1.7, "a body that is put aside stops blocking"
	)


func test_shoving_and_the_ledge_guard_are_switches() -> void:
	add_solid(box(Vector3(8, 1, 8)), Vector3(0, -0.5, 0))
	var shoved := add_mover(Vector3(1, 0, 0))
	var shover := add_mover(Vector3.ZERO)
	shoved.foothold_ledge_guard = true
	shoved.collision_mask = 3
	shover.collision_mask = 3
	shover.foothold_shove = true
	shover.wish = Vector3(3, 0, 0)
	await frames(60)
	check(shoved.position.x > 1.5, "it is shoved, to %s" % shoved.position)
	shover.free()
	shoved.wish = Vector3(3, 0, 0)
	await frames(90)
	check(shoved.is_on_floor() and shoved.position.x > 3.5, "it stops at the edge")


func test_signals() -> void:
	var ground := add_floor()
	add_stairs(1, 0.2, 1)
	var wall := add_wall(3)
	var mover := add_mover(Vector3(0, 0.5, 0))
	var seen := {}
	mover.foothold_landed.connect(func(speed: float) -> void: seen.get_or_add("landed", speed))
	mover.foothold_stepped.connect(func(height: float) -> void: seen["stepped"] = height)
	mover.foothold_left_floor.connect(func(from: Object) -> void: seen["left"] = from)
	mover.foothold_contact_began.connect(
		func(other: Object, _at: Vector3, _normal: Vector3) -> void:
			seen[other] = mover.is_on_floor()
	)
	await frames(30)
	mover.wish = Vector3(3, 0, 0)
	await frames(70)
	check(not seen.has("left"), "it has not left the floor")
	mover.jump = true
	await frames(3)
	check_near(seen.get("landed", 0.0), sqrt(2 * 9.8 * 0.5), 0.2, "the landing speed")
	check_near(seen.get("stepped", 0.0), 0.2, 0.01, "the step's height")
	check(seen.get(ground, false) and seen.get(wall, false), "it touched the floor and the wall")
	check(seen.get("left") is StaticBody3D, "it left the step")


func test_bad_values_are_reported_and_change_nothing() -> void:
	add_floor()
	var body := add_body(Vector3.ZERO)
	await walk(body, Vector3.ZERO, 2)
	var before := body.position
	body.velocity = Vector3(NAN, 0, 0)
	expect_in_log("displacement is [NaN")
	check(not body.move_and_slide(), "the move is refused")
	check_equal(body.position, before, "the position")
	body.foothold_step_height = NAN
	expect_in_log("step_height is NaN")
	await walk(body, Vector3(3, 0, 0), 20)
	check_near(body.position.x, 1.0, 0.01, "x, with the last good settings")
	remove_child(body)
	expect_in_log("in the tree")
	body.move_and_slide()
	body.free()


## A debug build of the extension refuses this, so there it is made on the main thread.
func test_it_can_be_made_on_a_loading_thread() -> void:
	add_floor()
	var make := func() -> Node: return FootholdBody3D.new()
	var loader := Thread.new()
	if OS.has_environment("FOOTHOLD_RELEASE"):
		loader.start(make)
	var body: FootholdBody3D = loader.wait_to_finish() if loader.is_started() else make.call()
	give_shape(body, capsule(), Vector3.UP)
	add_child(body)
	await walk(body, Vector3.ZERO, 10)
	check(body.is_on_floor(), "it is on the floor")


func test_the_check_lists_calls_through_the_base_type() -> void:
	var lines: Array[String] = [
		"var enemy: CharacterBody3D",
		"var player: FootholdBody3D",
		"var others: Array[CharacterBody3D]",
		"func boss() -> CharacterBody3D: return enemy",
		"func _on_hit(body: Node, victim: CharacterBody3D) -> void:",
		"	enemy.move_and_slide()  # found",
		"	player.move_and_slide()",
		"	if victim.is_on_floor_only(): pass  # found",
		"	(body as CharacterBody3D).get_floor_normal()  # found",
		"	var cast := body as CharacterBody3D",
		"	cast.is_on_wall()  # found",
		"	for other in others:",
		"		other.apply_floor_snap()  # found",
		"	others[0].get_real_velocity()  # found",
		"	boss().is_on_ceiling()  # found",
		"	Game.enemy.is_on_floor()  # found",
		"	enemy.look_at(Vector3.ZERO)",
		"	print('enemy.is_on_floor()')  # enemy.is_on_floor()",
	]
	var folder := "res://.godot/typed_calls"
	DirAccess.make_dir_recursive_absolute(folder)
	var file := FileAccess.open(folder + "/game.gd", FileAccess.WRITE)
	file.store_string("\n".join(lines))
	file.close()
	var calls := TypedCallCheck.find_calls(folder)
	var wanted := range(1, lines.size() + 1).filter(
		func(line: int) -> bool: return lines[line - 1].ends_with("# found")
	)
	check_equal(calls.map(func(found: Dictionary) -> int: return found.line), wanted, "the lines")
	check_equal(
		calls[0], {"path": folder + "/game.gd", "line": 6, "method": "move_and_slide"}, "one"
	)


func test_the_step_lift_climbs_only_its_layers() -> void:
	add_floor()
	add_stairs(2, 0.25, 1)
	var lifted := add_mover(Vector3(0, 0.01, -1))
	var masked := add_mover(Vector3(0, 0.01, 1))
	for mover: FootholdBody3D in [lifted, masked]:
		mover.foothold_step_mode = FootholdWorld.STEP_LIFT
		mover.set("wish", Vector3(3, 0, 0))
	masked.foothold_step_lift_mask = 4
	await frames(90)
	check_near(lifted.position.y, 0.25, 0.01, "the height")
	check_near(masked.position.y, 0, 0.01, "with the step outside its mask, the height")


func test_wall_friction_slows_a_slide() -> void:
	add_floor()
	add_wall(1)
	var smooth := add_mover(Vector3(0.5, 0.01, 0))
	var rough := add_mover(Vector3(0.5, 0.01, 0))
	rough.foothold_wall_friction = 0.5
	smooth.wish = Vector3(3, 0, 3)
	rough.wish = smooth.wish
	await frames(60)
	check_near(rough.position.z, smooth.position.z / 2, 0.1, "the way along the wall")


func test_a_script_that_is_told_of_its_local_transform_may_call_back() -> void:
	add_floor()
	var script := GDScript.new()
	script.source_code = """extends FootholdBody3D
var floors: Array[bool] = []
func _notification(what: int) -> void:
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
		floors.append(is_on_floor())
"""
	script.reload()
	var body := add_body(Vector3.ZERO)
	body.set_script(script)
	body.set_notify_local_transform(true)
	await frames(1)
	body.velocity = Vector3(1, -1, 0)
	body.move_and_slide()
	check(true in body.get("floors"), "it was told, on the floor")
