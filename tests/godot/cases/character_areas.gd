extends "res://case.gd"
## `detect_areas` signals once for each area.

var seen: Array[String] = []
var area: Area3D
var enemy: FootholdCharacter3D


## The area's two shapes span x from 3 to 5, and from 4.5 to 6.5.
func build(x: float) -> void:
	add_floor()
	area = add_solid(box(Vector3(2, 1, 2)), Vector3(4, 1, 0), Area3D.new())
	area.collision_mask = 2
	give_shape(area, box(Vector3(2, 1, 2)), Vector3(1.5, 0, 0))
	enemy = add_character(Vector3(x, 0, 0))
	enemy.detect_areas = true
	enemy.instant_velocity = true
	enemy.area_entered.connect(func(_area: Object) -> void: seen.append("in"))
	enemy.area_exited.connect(func(it: Object) -> void: seen.append("out" if it else "freed"))
	await frames(3)


func check_seen(wanted: Array, when: String) -> void:
	check_equal(seen, wanted, "what was signalled " + when)
	seen.clear()


func walk(speed: float, metres: float) -> void:
	enemy.wish_velocity = Vector3(speed, 0, 0)
	await frames(ceili(metres / absf(speed) / DT))
	enemy.wish_velocity = Vector3.ZERO
	await frames(3)


func test_an_area_of_two_shapes_is_entered_once() -> void:
	await build(0)
	for speed: float in [4.0, -30.0, 120.0, -600.0]:
		await walk(speed, 10)
		check_seen(["in", "out"], "at %s m/s" % speed)


func test_the_signals_pair_up_whatever_changes() -> void:
	await build(3.5)
	check_seen(["in"], "at first")
	for _time: int in 3:
		area.get_child(0).shape.size.z += 0.1
		await frames(3)
	give_shape(area, box(Vector3.ONE))
	await frames(3)
	check_seen([], "as the area grew")
	remove_child(enemy)
	check_seen(["out"], "as it left the tree")
	add_child(enemy)
	await frames(3)
	check_seen(["in"], "when it came back")
	area.free()
	await frames(3)
	check_seen(["freed"], "when the area went")


func test_a_handler_may_pool_or_free_the_character() -> void:
	await build(0)
	enemy.area_entered.connect(func(_area: Object) -> void: remove_child(enemy), CONNECT_ONE_SHOT)
	enemy.position.x = 4.75
	await frames(3)
	check_seen(["in", "out"], "when it was pooled")
	add_child(enemy)
	await frames(3)
	enemy.free()
	check_seen(["in", "out"], "when it was freed")


func test_the_areas_that_it_is_in_roll_back() -> void:
	await build(0)
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	for has_shapes: bool in [false, true]:
		if has_shapes:
			enemy.shapes = [box(Vector3(0.6, 1.8, 0.6))]
			enemy.shape_transforms = [Transform3D(Basis.IDENTITY, Vector3.UP * 0.9)]
		for x: float in [0.0, 3.5, 4.75]:
			enemy.position.x = x
			await frames(3)
			world.save(snapshot)
			var bytes := world.save_character(enemy)
			for undo: Callable in [
				world.restore.bind(snapshot), world.load_character.bind(enemy, bytes)
			]:
				enemy.position.x = 6 if x == 0 else 7.2
				await frames(3)
				seen.clear()
				undo.call()
				await walk(10, 9)
				check_seen(
					["out"] if x else ["in", "out"], "from %s after %s" % [x, undo.get_method()]
				)
