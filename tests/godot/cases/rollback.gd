extends "res://case.gd"
## What a restore or a load does to the nodes.


func add_enemy(feet: Vector3, key := 0) -> FootholdCharacter3D:
	var enemy := FootholdCharacter3D.new()
	enemy.engine_body = true
	enemy.collision_layer = 2
	enemy.key = key
	enemy.position = feet
	add_child(enemy)
	return enemy


## The engine's ray is level, so that it also needs the bounds of the body to be right.
func check_top(enemy: FootholdCharacter3D, height: float, when: String) -> void:
	var world := FootholdWorld.of(self)
	var own := world.cast_ray(enemy.position + Vector3.UP * 9, Vector3.DOWN * 9, 2)
	check_near(own.position.y - enemy.position.y, height, 0.02, "Foothold's top " + when)
	for above: float in [-0.05, 0.05]:
		var at := enemy.position + Vector3.UP * (height + above)
		var ray := PhysicsRayQueryParameters3D.create(at + Vector3.BACK * 3, at, 2)
		var is_hit := not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
		check_equal(is_hit, above < 0, "the engine's hit %s m above its top %s" % [above, when])


func test_a_resize_rolls_back_at_once() -> void:
	add_floor()
	var enemy := add_enemy(Vector3.ZERO)
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	await frames(3)
	for heights: Array in [[1.75, 1.0], [0.75, 2.5]]:
		enemy.resize(0.25, heights[0])
		world.save(snapshot)
		var bytes := world.save_character(enemy)
		for undo: Callable in [
			world.restore.bind(snapshot), world.load_character.bind(enemy, bytes)
		]:
			check(enemy.resize(0.375, heights[1]), "it has room")
			await frames(3)
			undo.call()
			check_equal([enemy.radius, enemy.height], [0.25, heights[0]], "its size")
			check_top(enemy, heights[0], "straight after " + undo.get_method())
			await frames(3)
			check_top(enemy, heights[0], "some frames after " + undo.get_method())


func test_a_change_of_shapes_rolls_back_at_once() -> void:
	add_floor()
	var enemy := add_enemy(Vector3.ZERO)
	var world := FootholdWorld.of(self)
	var snapshots := {}
	await frames(3)
	for height: float in [enemy.height, 0.5, 3.0]:
		if snapshots:
			var middle := Transform3D(Basis.IDENTITY, Vector3.UP * height / 2)
			check(enemy.try_shapes([box(Vector3(1, height, 1))], [middle]), "it has room")
		snapshots[height] = FootholdSnapshot.new()
		world.save(snapshots[height])
	for height: float in snapshots:
		world.restore(snapshots[height])
		check_top(enemy, height, "at once")
		await frames(3)
		check_top(enemy, height, "later")


func test_a_pooled_node_gets_its_character_back() -> void:
	add_floor()
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	var snapshot := FootholdSnapshot.new()
	for key: int in [0, 7]:
		var enemy := add_enemy(Vector3.ZERO, key)
		var body := add_body(Vector3(0, 0, 5))
		body.foothold_key = key * 2
		add_wall(2)
		enemy.wish_velocity = Vector3(2, 0, -2)
		enemy.velocity_callback = func(projection: Dictionary, hits: Array[Dictionary]) -> void:
			if hits[-1].wall:
				projection.velocity = Vector3.ZERO
		body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
		var play := func() -> Array:
			for _tick: int in 90:
				world.tick(DT)
				body.velocity = Vector3(4, 0, 0.4)
				body.move_and_slide()
			return [enemy.position, body.position]
		await frames(2)
		world.save(snapshot)
		var first: Array = play.call()
		for node: Node3D in [enemy, body]:
			remove_child(node)
			await frames(2)
			add_child(node)
		for _again: int in 2:
			await frames(2)
			check(world.restore(snapshot), "it restores")
			check_equal(enemy.position, Vector3.ZERO, "its place with key %d" % key)
			check_top(enemy, enemy.height, "with key %d" % key)
			check_equal(play.call(), first, "the replay with key %d" % key)
		check_equal(world.get_statistics().characters, 2, "the number of characters")
		enemy.free()
		body.free()


func test_a_newcomer_may_have_the_key_of_one_that_was_freed() -> void:
	add_floor()
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	var old := add_enemy(Vector3.ZERO, 7)
	await frames(2)
	world.save(snapshot)
	old.free()
	var enemy := add_enemy(Vector3(5, 1, 0), 7)
	world.restore(snapshot)
	await frames(60)
	check_near(enemy.position, Vector3(5, 0, 0), 0.02, "its place")
