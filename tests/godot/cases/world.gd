extends "res://case.gd"
## FootholdWorld: its cost, its lifetime, its queries, and its agreement with C.


func work_on_a_field_of(shape_count: int) -> Dictionary:
	var field: Node3D = preload("res://voxel_field.gd").new(shape_count)
	add_child(field)
	var mover := add_mover(Vector3(1, 0.1, 2))
	mover.wish = Vector3(4, 0, 0)
	await frames(90)
	check_near(mover.position, Vector3(7, 0, 2), 0.1, "the position among %d" % shape_count)
	var work: Dictionary = mover.foothold_get_world().get_statistics()
	mover.free()
	field.free()
	await frames(1)
	return work


## Counted here; the benchmark times it.
func test_the_work_does_not_grow_with_the_level() -> void:
	var small := await work_on_a_field_of(1000)
	var large := await work_on_a_field_of(100_000)
	check(small.colliders > 0 and small.colliders < 30, "few are mirrored: %s" % small)
	check_equal(large, small, "the work among 100,000 shapes")


func test_scene_changes_leak_nothing() -> void:
	var level := Node3D.new()
	for node: Node in [add_floor(), add_body(Vector3.ZERO), add_character(Vector3(2, 0, 0))]:
		node.reparent(level, false)
	for node: Node in level.find_children("*", "", true, false):
		node.owner = level
	level.get_child(2).debug_draw = true
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()

	var worlds: Array[WeakRef] = []
	var objects: Array[float] = []
	for _change: int in 100:
		get_tree().change_scene_to_packed(scene)
		await frames(3)
		var body: FootholdBody3D = get_tree().current_scene.get_child(1)
		body.velocity = Vector3.DOWN
		body.move_and_slide()
		check(body.is_on_floor(), "the new scene's floor is there")
		check_equal(body.foothold_get_world().get_statistics().characters, 2, "the characters")
		worlds.append(weakref(body.foothold_get_world()))
		objects.append(Performance.get_monitor(Performance.OBJECT_COUNT) - worlds.size())
	get_tree().unload_current_scene()
	check(not worlds.any(func(world: WeakRef) -> bool: return world.get_ref() != null), "all ended")
	check_equal(objects[-1], objects[1], "the number of objects")


## The same scene and inputs as same_hash.c, whose output the harness hands in.
func test_the_hash_is_the_same_as_in_c() -> void:
	var boxes: Array[AABB] = [
		AABB(Vector3(0, -0.5, 0), Vector3(40, 1, 40)),
		AABB(Vector3(4, 0.125, 0), Vector3(4, 0.25, 8)),
		AABB(Vector3(7, 2, 0), Vector3(1, 4, 16)),
	]
	for index: int in boxes.size():
		add_solid(box(boxes[index].size), boxes[index].position).set_meta("foothold_key", index + 1)
	add_solid(SphereShape3D.new(), Vector3(1, 0.5, 3)).set_meta("foothold_key", 4)
	var world := FootholdWorld.of(self)
	world.gravity = Vector3(0, -10, 0)
	await frames(1)
	var characters: Array[FootholdCharacter3D] = []
	for index: int in 2:
		var character := FootholdCharacter3D.new()
		character.key = index + 1
		character.position = Vector3(0, 0.5, 2 * index)
		add_child(character)
		characters.append(character)
	world.keep_mirrored(Vector3.ZERO, 50)
	var hashes: PackedStringArray = []
	for tick: int in 300:
		for index: int in 2:
			var across := (floori(tick / 40.0) + index) % 3 - 1
			characters[index].wish_velocity = Vector3(3 if tick < 200 else -3, 0, across)
			characters[index].jump = tick % 90 > 70
		await frames(1)
		if tick % 60 == 59:
			hashes.append(str(world.get_hash()))
	check_equal(" ".join(hashes), OS.get_environment("FOOTHOLD_C_HASHES"), "the hashes")


func test_queries_reach_where_no_character_is() -> void:
	var wall := add_wall(500)
	var body := add_body(Vector3(495, 0, 0))
	var area := add_solid(box(Vector3.ONE), Vector3(490, 1, 0), Area3D.new())
	await frames(2)
	var world := FootholdWorld.of(self)
	var from := Vector3(0, 1, 0)
	var motion := Vector3(600, 0, 0)
	check_equal(world.cast_ray(from, motion).get("collider"), body, "what a ray meets")
	check_equal(world.cast_ray(from, motion, 1).get("collider"), wall, "with a mask")
	var past := world.cast_ray(from, motion, 3, 0, body.get_instance_id())
	check_equal(past.get("collider"), wall, "with an exclusion")
	check_equal(world.cast_ray(from, motion, 1, world.QUERY_AREAS).get("collider"), area, "areas")
	var swept := world.cast_capsule(from, from + Vector3.UP, 0.5, motion, 1)
	check_near(swept.get("distance", 0.0), 499.5, 0.01, "a capsule's distance")
	var near := Vector3(499.8, 1, 0)
	var overlaps := world.overlap_capsule(near, near, 0.5)
	check_equal(overlaps.size(), 1, "the number of overlaps")
	check_near(overlaps[0].distance, 0.3, 0.001, "the depth")
	expect_in_log("NaN")
	check(world.cast_ray(from, Vector3(NAN, 0, 0)).is_empty(), "a bad ray finds nothing")


func test_restoring_a_snapshot_replays_alike() -> void:
	add_floor()
	add_stairs(2, 0.2, 4)
	var character := add_character(Vector3.ZERO)
	var body := add_body(Vector3(0, 0, 1))
	var leaver := add_character(Vector3(0, 0, 9))
	character.wish_velocity = Vector3(3, 0, 0)
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	var replay := func() -> Array:
		for _tick: int in 80:
			world.tick(DT)
			body.velocity += Vector3(0.1, -0.2, 0)
			body.move_and_slide()
		return [character.position, character.velocity, body.position, body.velocity]
	await frames(1)
	var snapshot := FootholdSnapshot.new()
	world.save(snapshot)
	var first: Array = replay.call()
	leaver.free()
	var newcomer := add_character(Vector3(0, 1, -9))
	await frames(3)
	check(world.restore(snapshot), "it restores")
	check_equal(body.position, Vector3(0, 0, 1), "the body's position")
	check_equal(replay.call(), first, "the replay")
	check(newcomer.is_on_floor(), "a newcomer goes on")
	check_equal(world.get_statistics().characters, 3, "the number of characters")
	expect_in_log("snapshot")
	check(not world.restore(FootholdSnapshot.new()), "an empty snapshot is refused")


func test_debug_drawing() -> void:
	add_floor()
	var mover := add_mover(Vector3.ZERO)
	mover.wish = Vector3(3, 0, 0)
	await frames(5)
	var world := FootholdWorld.of(self)
	check(world.get_debug_rays().is_empty(), "there are no rays until they are asked for")
	mover.foothold_debug_draw = true
	await frames(3)
	check_equal(world.get_debug_rays()[0].character, mover, "whose the first ray is")
	check_equal(world.get_collider_lines(Vector3.ZERO, 99).size(), 24, "the ends of a box's edges")
