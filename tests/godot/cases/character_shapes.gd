extends "res://case.gd"
## A FootholdCharacter3D's shapes and facing, and queries with shapes.

const SKIN := 0.01


## One metre wide and high. It reaches 3 m ahead of its origin and 1 m behind.
func add_cart(at: Vector3) -> FootholdCharacter3D:
	var cart := add_character(at + Vector3.UP * SKIN)
	cart.shapes = [box(Vector3(1, 1, 4))]
	cart.shape_transforms = [moved(Vector3(0, 0.5, -1))]
	return cart


func moved(to: Vector3) -> Transform3D:
	return Transform3D(Basis.IDENTITY, to)


func test_it_turns_towards_its_travel_and_stops_at_its_nose() -> void:
	add_floor()
	add_wall(8)
	var cart := add_cart(Vector3.ZERO)
	cart.turn_speed_degrees = 90
	cart.scale = Vector3.ONE * 2
	cart.wish_velocity = Vector3(3, 0, 0)
	await frames(30)
	check_near(cart.rotation_degrees.y, -45.0, 1.6, "its turn after half a second")
	await frames(120)
	check_near(-cart.basis.z, Vector3.RIGHT * 2, 1e-4, "forward")
	check_near(cart.position, Vector3(8 - 3 - SKIN, SKIN, 0), 0.002, "the position")


func test_a_written_rotation_turns_its_shapes() -> void:
	add_floor()
	add_wall(8)
	var cart := add_cart(Vector3.ZERO)
	await frames(2)
	cart.rotation_degrees.y = 90
	var written := cart.basis
	cart.wish_velocity = Vector3(5, 0, 0)
	await frames(120)
	check_near(cart.position.x, 8 - 1 - SKIN, 0.002, "x, backwards")
	check_equal(cart.basis, written, "the basis")
	cart.shapes.clear()
	await frames(30)
	check_near(cart.position.x, 8 - cart.radius - SKIN, 0.002, "x, as a capsule")


func test_platforms_turn_only_those_that_have_a_facing() -> void:
	add_platform(Vector3.ZERO, Vector3.ZERO, 1.0)
	var plain := add_character(Vector3.ZERO)
	give_shape(plain, box(Vector3.ONE * 9))
	var told := add_character(Vector3.ZERO)
	told.use_facing = true
	var cart := add_cart(Vector3.ZERO)
	var steady := add_cart(Vector3.ZERO)
	steady.platform_turn = false
	await frames(10)
	var before := [told.rotation.y, cart.rotation.y]
	await frames(60)
	check_near(told.rotation.y - before[0], 1.0, 0.001, "the capsule's turn")
	check_near(cart.rotation.y - before[1], 1.0, 0.001, "the cart's turn")
	check_equal([plain.basis, steady.basis], [Basis.IDENTITY, Basis.IDENTITY], "the others")
	check_near(plain.position.y, SKIN, 0.002, "y with a stray CollisionShape3D")


func test_a_swept_turn_stops_in_a_corridor() -> void:
	add_floor()
	add_wall(1)
	add_wall(-2)
	var cart := add_cart(Vector3.ZERO)
	await frames(2)
	check(not cart.turn_towards(Vector3.LEFT), "there is no room to turn")
	var turn := cart.rotation.y
	check_near(4 * sin(turn) + cos(turn), 2 - 2 * SKIN, 0.01, "its width across the corridor")
	cart.position.x = 20
	check(cart.turn_towards(Vector3(-1, 1, 0)), "in the open there is")
	check_near(cart.rotation_degrees.y, 90.0, 0.01, "its turn")


func test_a_checked_change_of_shape() -> void:
	add_floor()
	add_solid(box(Vector3(4, 1, 4)), Vector3(0, 1.7, 0))
	var cart := add_cart(Vector3.ZERO)
	await frames(2)
	var before := cart.shapes
	check(not cart.try_shapes([], []), "its capsule is too tall")
	check(not cart.try_shapes([box(Vector3(1, 1.3, 1))], [moved(Vector3.UP * 0.65)]), "so is a box")
	check_equal(cart.shapes, before, "its shapes")
	check(
		cart.try_shapes([box(Vector3(1, 1.1, 1))], [moved(Vector3.UP * 0.55)]), "a lower one fits"
	)
	check_equal(cart.shapes[0].size, Vector3(1, 1.1, 1), "its new size")
	cart.shapes[0].size = Vector3.ONE * 5000
	expect_in_log("parts[0]")
	await frames(5)
	check_near(cart.position, Vector3.UP * SKIN, 0.002, "the position with the last good shape")
	cart.shapes = [null]
	cart.crawling = true
	await frames(2)
	check(not cart.get_crawler_state().is_empty(), "it can crawl")


func test_riders_and_rollback() -> void:
	add_floor()
	var cart := add_cart(Vector3.ZERO)
	cart.platform_carry_riders = true
	cart.turn_speed_degrees = 60
	var rider := add_character(Vector3(0, 1.03, -2))
	rider.collision_mask = 3
	await frames(20)
	cart.wish_velocity = Vector3(2, 0, 0)
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	await frames(10)
	world.save(snapshot)
	var saved := cart.transform
	var ends: Array[Transform3D] = []
	for _run: int in 2:
		await frames(60)
		check_near(cart.to_local(rider.position), Vector3(0, 1 + SKIN, -2), 0.002, "the seat")
		ends.append(cart.transform)
		world.restore(snapshot)
		check(cart.transform.is_equal_approx(saved), "it is put back, and turned back")
	check(ends[0].is_equal_approx(ends[1]), "it goes the same way twice")


func test_queries_with_shapes() -> void:
	var near := add_wall(30)
	var far := add_wall(35)
	var cart := add_cart(Vector3(20, 0, 0))
	cart.shapes.append(box(Vector3.ONE))
	cart.shape_transforms.append(moved(Vector3(0, 2, 0)))
	cart.ticked = false
	var world := FootholdWorld.of(self)
	await frames(2)
	var way := Vector3.RIGHT * 40
	var collider := func(hit: Dictionary) -> Object: return hit.collider
	var hits := world.cast_ray_all(Vector3(0, 2, 0), way)
	check_equal(hits.map(collider), [cart, near, far], "what a ray meets")
	check_equal(hits[0].part, 1, "the cart's part")
	var shapes: Array[Shape3D] = [SphereShape3D.new(), box(Vector3.ONE)]
	var diamond := Transform3D(Basis(Vector3.UP, PI / 4), Vector3(3, 2, 9))
	var places: Array[Transform3D] = [moved(Vector3(0, 2, 9)), diamond]
	var first := world.cast_shapes(shapes, places, way)
	check_near(first.distance, 27 - sqrt(0.5), 0.002, "the distance")
	check_equal([first.collider, first.own_part], [near, 1], "what meets what")
	check_equal(world.cast_shapes_all(shapes, places, way).map(collider), [near, far], "all")
	places[1].origin.x = 29.5
	hits = world.overlap_shapes(shapes, places)
	check_equal(hits.map(collider), [near], "the overlaps")
	check_near(hits[0].distance, sqrt(0.5) - 0.5, 0.002, "the depth")
	expect_in_log("count is 0")
	check(world.cast_shapes([], [], way).is_empty(), "no shapes meet nothing")


func test_a_simulation_takes_shapes() -> void:
	add_floor()
	add_wall(8)
	var character := FootholdCharacter3D.new()
	character.key = 7
	add_child(character)
	await frames(2)
	var world := FootholdWorld.of(self)
	var simulation := FootholdSimulation.new()
	simulation.load_level(world.export_level())
	simulation.load_characters(world.save_characters())
	var places: Array[Transform3D] = [moved(Vector3(0, 0.5, -1))]
	check(simulation.set_shapes(7, [box(Vector3(1, 1, 4))], places, false), "the shape fits")
	simulation.set_facing(7, Vector3.FORWARD)
	simulation.turn_towards(7, Vector3.RIGHT)
	simulation.move_character(7, Vector3.RIGHT * 9, 1)
	check_near(simulation.get_state(7).facing, Vector3.RIGHT, 1e-4, "the facing")
	check_near(simulation.get_state(7).position.x, 8 - 3 - SKIN, 0.002, "x")


func test_lists_may_be_untyped() -> void:
	add_floor()
	var cart: Variant = add_character(Vector3.UP)
	cart.shapes = [null, box(Vector3.ONE)]
	await frames(40)
	check_near(cart.position.y, 0.5 + SKIN, 0.002, "y")
	check(cart.try_shapes([box(Vector3.ONE)], [moved(Vector3.UP)]), "the shape fits")
	var listed := ClassDB.class_get_property_list("FootholdCharacter3D").filter(
		func(property: Dictionary) -> bool: return property.name == "shapes"
	)
	check("Shape3D" in listed[0].hint_string, "the inspector knows their type")


func test_a_mount_whose_position_is_written_carries_its_rider() -> void:
	var raft := add_character(Vector3.ZERO)
	raft.shapes = [box(Vector3(4, 1, 4))]
	raft.platform_carry_riders = true
	raft.ticked = false
	var rider := add_character(Vector3(1, 0.55, 0))
	rider.collision_mask = 3
	for one: FootholdCharacter3D in [raft, rider]:
		# A key is read on entering the tree.
		remove_child(one)
		one.key = 1 if one == raft else 2
		add_child(one)
	await frames(20)
	var simulation := FootholdSimulation.new()
	simulation.load_characters(FootholdWorld.of(self).save_characters())
	for _frame: int in 30:
		raft.position.z += 0.05
		simulation.place(1, raft.position, DT)
		simulation.tick(DT)
		await frames(1)
	check_near(rider.position, Vector3(1, 0.51, 1.5), 0.002, "the rider")
	check_near(simulation.get_state(2).position, rider.position, 0.002, "the simulated rider")
