extends "res://case.gd"
## The mirror reads bodies and areas as the running engine does.


func is_jolt() -> bool:
	return get_world_3d().direct_space_state.get_class().begins_with("Jolt")


## What `character` has entered and not yet left.
func watch_areas(character: FootholdCharacter3D) -> Array[Object]:
	var inside: Array[Object] = []
	character.area_entered.connect(inside.append)
	character.area_exited.connect(inside.erase)
	return inside


## The engine's answer is for a stock body in the same place.
func test_areas_detect_by_their_mask_while_they_monitor() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	character.detect_areas = true
	var inside := watch_areas(character)
	var unasked := watch_areas(add_character(Vector3(0, 0, 0.8)))
	var stock := add_mover(Vector3.ZERO, "CharacterBody3D")
	await frames(2)
	var area: Area3D = add_solid(box(Vector3.ONE * 2), Vector3(0, 1.5, 0), Area3D.new())
	var detections := 0
	for own_layer: int in [2, 1 << 31]:
		character.collision_layer = own_layer
		stock.collision_layer = own_layer
		for area_layer: int in [0, 1, 8]:
			for mask: int in [0, 1, 2, 1 << 31 | 1]:
				for monitoring: bool in [true, false]:
					area.collision_layer = area_layer
					area.collision_mask = mask
					area.monitoring = monitoring
					area.monitorable = mask == 2
					await frames(4)
					var is_seen := monitoring and area.overlaps_body(stock)
					detections += int(is_seen)
					var settings := [own_layer, area_layer, mask, monitoring]
					check_equal(inside, [area] if is_seen else [], "inside, with %s," % [settings])
					check(unasked.is_empty(), "one without detect_areas is in none")
	check_equal(detections, 6, "the number that the engine detected")


func test_an_area_on_no_layer_is_entered_and_left() -> void:
	add_floor()
	var area: Area3D = add_solid(box(Vector3.ONE), Vector3(2, 1, 0), Area3D.new())
	area.collision_layer = 0
	area.collision_mask = 2
	var character := add_character(Vector3.ZERO)
	character.detect_areas = true
	character.wish_velocity = Vector3(4, 0, 0)
	var inside := watch_areas(character)
	await frames(35)
	check_equal(inside, [area], "inside, on the way")
	await frames(35)
	check_equal(inside, [], "inside, beyond it")
	character.wish_velocity = Vector3.ZERO
	area.position.x = character.position.x + 0.2
	await frames(3)
	check_equal(inside, [area], "inside, once it has come")
	area.get_child(0).disabled = true
	await frames(3)
	check_equal(inside, [], "inside, with its shape disabled")


func test_a_query_finds_areas_by_their_layers_and_signals_nothing() -> void:
	add_floor()
	var area: Area3D = add_solid(box(Vector3.ONE), Vector3(0, 1, 0), Area3D.new())
	area.collision_layer = 5
	area.collision_mask = 8
	var character := add_character(Vector3.ZERO)
	character.detect_areas = true
	var inside := watch_areas(character)
	var world := FootholdWorld.of(self)
	for mask: int in [4, 8, 4]:
		await frames(1)
		var hit := world.cast_ray(Vector3(5, 1, 0), Vector3.LEFT * 9, mask, world.QUERY_AREAS)
		check_equal(hit.get("collider"), area if mask == 4 else null, "the hit on %d" % mask)
		world.export_level()
	await frames(1)
	check_equal(inside, [], "inside")


## Jolt takes the mean of the scales that must be equal, and logs an error.
func test_a_round_shape_takes_the_mean_of_an_uneven_scale() -> void:
	var world := FootholdWorld.of(self)
	for shape: Shape3D in [SphereShape3D.new(), CylinderShape3D.new(), CapsuleShape3D.new()]:
		var body := StaticBody3D.new()
		give_shape(body, shape)
		body.scale = Vector3(4, 1.5 if shape is SphereShape3D else 6.0, 2)
		Engine.print_error_messages = false
		add_child(body)
		await frames(2)
		var ray := PhysicsRayQueryParameters3D.create(Vector3(9, 0, 0), Vector3.ZERO)
		var engines: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).position
		Engine.print_error_messages = true
		var wanted := engines.x if is_jolt() else 1.25 if shape is SphereShape3D else 1.5
		var hit := world.cast_ray(ray.from, -ray.from)
		check_near(hit.position.x, wanted, 0.001, "the radius of a " + shape.get_class())
		body.free()


func test_a_spinning_conveyor_carries_as_it_does_a_stock_body() -> void:
	var conveyor := StaticBody3D.new()
	give_shape(conveyor, box(Vector3(30, 1, 30)), Vector3(10, -0.5, 0))
	conveyor.constant_angular_velocity = Vector3(0, 0.2, 0)
	conveyor.constant_linear_velocity = Vector3(0.5, 0, 0)
	add_child(conveyor)
	for x: float in [0, 10, 15]:
		var stock := add_mover(Vector3(x, 0.001, 0), "CharacterBody3D")
		var ours := add_mover(stock.position)
		await frames(60)
		check_near(ours.position, stock.position, 0.12, "the position from %s" % x)


func test_an_exception_with_an_area_is_no_cause_for_a_warning() -> void:
	add_floor()
	var mover := add_mover(Vector3.ZERO)
	mover.add_collision_exception_with(add_solid(box(Vector3.ONE), Vector3.UP, Area3D.new()))
	await frames(10)
	check(mover.is_on_floor(), "it stands")


func test_an_exception_with_a_server_body_is() -> void:
	var ground := preload("res://server_body.gd").new(box(Vector3(9, 1, 9)))
	add_child(ground)
	var mover := add_mover(Vector3.UP * 0.5)
	PhysicsServer3D.body_add_collision_exception(mover.get_rid(), ground.body)
	expect_in_log("made in the physics server, that still blocks it")
	await frames(10)
	check(mover.is_on_floor(), "it stands")


## A character walks into one end of a floating beam. Returns the beam's first velocity and spin.
func knock_beam(property: String, value: Vector3, is_set_late: bool) -> Array[Vector3]:
	var beam := RigidBody3D.new()
	beam.gravity_scale = 0
	beam.mass = 20
	beam.inertia = Vector3.ONE * 30
	beam.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	if not is_set_late:
		beam.set(property, value)
	add_solid(box(Vector3(0.4, 1, 4)), Vector3(0.56, 1, -1.5), beam)
	var character := add_character(Vector3.ZERO)
	character.push_bodies = true
	character.instant_velocity = true
	await frames(10)
	beam.set(property, value)
	await frames(3)
	character.wish_velocity = Vector3(0.5, 0, 0)
	await frames(12)
	var motion: Array[Vector3] = [beam.linear_velocity, beam.angular_velocity]
	beam.free()
	character.free()
	return motion


func test_a_new_inertia_or_centre_of_mass_is_seen() -> void:
	add_floor()
	var changes := {"inertia": Vector3.ONE * 2, "center_of_mass": Vector3(0, 0, 1.4)}
	for property: String in changes:
		var early := await knock_beam(property, changes[property], false)
		var late := await knock_beam(property, changes[property], true)
		check(early[0].length() > 0.01, "the beam is pushed")
		check_near(late[0], early[0], 0.001, "the velocity after a change of " + property)
		check_near(late[1], early[1], 0.001, "the spin after a change of " + property)
