extends "res://case.gd"
## A FootholdBody3D that is no upright capsule.

const CAR := Vector3(2, 1, 4)
## Godot's own margin, and as much again for where each solver stops.
const TOLERANCE := 0.003


func add_shaped(shape: Shape3D, at: Vector3, base := "FootholdBody3D") -> Node3D:
	var mover := add_mover(at, base, shape)
	mover.get_child(0).position = Vector3.ZERO
	return mover


func hull(points: PackedVector3Array) -> ConvexPolygonShape3D:
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	return shape


func corners(size: Vector3) -> PackedVector3Array:
	return PackedVector3Array(range(8).map(AABB(-size / 2, size).get_endpoint))


## How far a box with this basis reaches along `way`.
func reach(size: Vector3, turned: Basis, way: Vector3) -> float:
	return (way * turned).abs().dot(size / 2)


func test_turned_boxes_and_hulls_stop_at_their_corners() -> void:
	add_floor()
	add_wall(6)
	var movers: Array[Node3D] = []
	for angles: Vector3 in [
		Vector3.ZERO, Vector3(0, 90, 0), Vector3(0, 30, 0), Vector3(20, 50, 10), Vector3(90, 0, 0)
	]:
		for shape: Shape3D in [box(CAR), hull(corners(CAR))]:
			movers.append(add_shaped(shape, Vector3(0, 2.5, 0)))
			movers[-1].rotation_degrees = angles
			movers[-1].scale = Vector3.ONE * 0.7
			movers[-1].wish = Vector3(4, 0, 0)
	var written := movers.map(func(mover: Node3D) -> Basis: return mover.basis)
	await frames(120)
	for mover: Node3D in movers:
		var x := 6 - reach(CAR, mover.basis, Vector3.RIGHT)
		var y := reach(CAR, mover.basis, Vector3.UP)
		var what := " at %s" % mover.rotation_degrees
		check_near(mover.position, Vector3(x, y, 0), TOLERANCE, "the position" + what)
		check_equal(mover.history[-1], "FW", "the flags" + what)
		check_equal(mover.basis, written.pop_front(), "the basis" + what)
		check(mover.foothold_get_warnings().is_empty(), "it has no warning")


func test_it_rests_on_a_slope_and_stops_where_the_stock_node_does() -> void:
	add_floor()
	add_wall(-5)
	add_ramp(Vector3(2, 0, 0), 20)
	for shape: Shape3D in [box(CAR), CylinderShape3D.new(), capsule()]:
		var pair: Array[Node3D] = []
		for base: String in ["CharacterBody3D", "FootholdBody3D"]:
			pair.append(add_shaped(shape, Vector3(6, 3.2, 0), base))
			pair[-1].get_child(0).rotation_degrees.x = 90 if shape is CapsuleShape3D else 0
		await frames(60)
		check_near(pair[1].position, pair[0].position, 0.02, "%s on the slope" % shape)
		for mover: Node3D in pair:
			mover.wish = Vector3(-5, 0, 0)
		await frames(180)
		check_near(pair[1].position.x, pair[0].position.x, 0.02, "%s at the wall" % shape)
		check_near(pair[1].position.y, pair[0].position.y, 0.005, "%s on the floor" % shape)


func test_a_written_rotation_stands_and_the_body_is_freed() -> void:
	var turntable := add_platform(Vector3(-20, 0.5, 0), Vector3.ZERO, 1.0)
	var carried := add_shaped(box(CAR), turntable.position + Vector3.UP * 0.8)
	add_floor()
	add_wall(1.1)
	var car := add_shaped(box(CAR), Vector3.UP * 0.51)
	await frames(10)
	for degrees: int in range(3, 91, 3):
		car.rotation_degrees.y = degrees
		await frames(1)
		var nose := car.position.x + reach(CAR, car.basis, Vector3.RIGHT)
		check(nose < 1.1, "at %d degrees it reaches %f" % [degrees, nose])
	check_near(car.position.x, 1.1 - sqrt(5), TOLERANCE, "x, after its corner has passed")
	check_near(car.rotation_degrees.y, 90.0, 1e-4, "its turn")
	check_equal(carried.basis, Basis.IDENTITY, "the basis of one on a turntable")


func test_up_may_change() -> void:
	add_wall(6)
	var car := add_shaped(box(CAR), Vector3(2, 2, 0))
	car.rotation_degrees.y = 90
	await frames(2)
	car.up_direction = Vector3.LEFT
	await frames(60)
	check(car.is_on_floor(), "it stands on the wall")
	check_near(car.position.x, 6.0 - 2, TOLERANCE, "x")


func test_it_drives_round_a_planet() -> void:
	var planet := SphereShape3D.new()
	planet.radius = 20
	add_solid(planet, Vector3.ZERO)
	var car := add_shaped(box(CAR), Vector3.UP * 20.51)
	car.always_falls = true
	await frames(10)
	for _frame: int in 240:
		car.up_direction = car.position.normalized()
		var ahead: Vector3 = car.up_direction.cross(Vector3.BACK)
		car.basis = Basis.looking_at(ahead, car.up_direction)
		car.wish = ahead * 8
		await frames(1)
	check_near(car.position.length(), 20.5, 0.005, "its distance from the centre")
	check_near(car.position.angle_to(Vector3.UP), 8 * 4 / 20.5, 0.01, "its angle")
	check("" not in car.history.slice(10), "it never leaves the floor")


func test_boxes_and_cylinders_climb_stairs_at_any_angle() -> void:
	add_floor()
	add_stairs(3, 0.2, 5)
	var movers: Array[Node3D] = []
	for degrees: int in range(0, 91, 15):
		for shape: Shape3D in [box(Vector3(1, 2, 2)), CylinderShape3D.new()]:
			movers.append(add_shaped(shape, Vector3.UP * 1.01))
			movers[-1].rotation_degrees.y = degrees
			movers[-1].safe_margin = 0.04 if degrees == 45 else 0.001
			movers[-1].wish = Vector3(4, 0, 0.3)
	await frames(120)
	for mover: Node3D in movers:
		var top := Vector3(8, 2 + mover.safe_margin, 0.6)
		check_near(mover.position, top, TOLERANCE, "the position at %s" % mover.rotation_degrees)
		check("FW" not in mover.history, "it meets no wall")


func test_a_ray_is_a_stilt() -> void:
	add_floor()
	add_stairs(2, 0.45, 3)
	var mover := add_mover(Vector3.ZERO, "FootholdBody3D", box(Vector3(0.2, 0.6, 0.2)))
	var leg := give_shape(mover, SeparationRayShape3D.new(), Vector3.UP)
	leg.rotation_degrees.x = 90
	mover.wish = Vector3(3, 0, 0)
	await frames(90)
	check_near(mover.position.y, 3 * 0.45, TOLERANCE, "y")
	check_equal(mover.get_slide_collision(0).get_local_shape(), leg, "what it stands with")


func test_concave_or_too_many_shapes_are_their_hull() -> void:
	add_floor()
	add_wall(6)
	var mesh := BoxMesh.new()
	mesh.size = CAR
	expect_in_log("has a concave shape")
	var concave := add_shaped(mesh.create_trimesh_shape(), Vector3.UP)
	var beads := add_shaped(SphereShape3D.new(), Vector3.UP)
	for bead: int in 16:
		give_shape(beads, SphereShape3D.new(), Vector3.RIGHT * (bead + 1) / 8.0)
	expect_in_log("more than 16 shapes")
	for mover: Node3D in [concave, beads]:
		mover.wish = Vector3(4, 0, 0)
		check_equal(mover.foothold_get_warnings().size(), 1, "the number of warnings")
	await frames(100)
	concave.rotation_degrees.z = 180
	await frames(5)
	check_near(concave.position, Vector3(5, 0.5, 0), TOLERANCE, "the concave one")
	check_near(beads.position, Vector3(3.5, 0.5, 0), TOLERANCE, "the one of many")


func test_flat_and_degenerate_shapes_move() -> void:
	add_floor()
	add_wall(3)
	var movers: Array[Node3D] = []
	for size: Vector3 in [Vector3(1, 0, 1), Vector3(0, 1, 0), Vector3.ZERO, Vector3(1, 1e-4, 1)]:
		# A character has no body for the engine to log errors of its own about.
		var pieces: Array[Shape3D] = [hull(corners(size)), box(size)]
		for shape: Shape3D in pieces:
			var character := add_character(Vector3.UP)
			character.shapes = [shape]
			character.wish_velocity = Vector3(3, 0, 0)
			character.set_meta("rest", Vector3(3 - size.x / 2, size.y / 2, 0))
			movers.append(character)
	var sheet := add_shaped(hull(corners(Vector3(1, 1e-4, 1))), Vector3.UP)
	sheet.wish = Vector3(3, 0, 0)
	await frames(120)
	check_near(sheet.position, Vector3(2.5, 0, 0), 0.005, "a sheet")
	for mover: Node3D in movers:
		check_near(mover.position, mover.get_meta("rest"), 0.02, "the position")


func test_slide_collisions_name_both_shapes() -> void:
	add_floor()
	var other := add_body(Vector3(5, 0, 0))
	other.get_child(0).disabled = true
	give_shape(other, box(Vector3.ONE), Vector3(0, 0.5, 0))
	var arm := give_shape(other, box(Vector3.ONE), Vector3(-1, 1.5, 0))
	var mover := add_mover(Vector3.ZERO)
	give_shape(mover, capsule()).disabled = true
	var nose := give_shape(mover, box(Vector3(2, 0.2, 0.2)), Vector3(1, 1.5, 0))
	mover.collision_mask = 3
	mover.wish = Vector3(3, 0, 0)
	await frames(60)
	check_near(mover.position.x, 1.5, TOLERANCE, "x")
	check_equal(mover.get_slide_collision(0).get_local_shape(), mover.get_child(0), "its foot")
	var own: FootholdCollision3D = mover.get_last_slide_collision()
	var typed: KinematicCollision3D = own
	check_equal([own.get_local_shape(), own.get_collider_shape()], [nose, arm], "the shapes")
	check_equal(typed.get_collider_shape(), arm, "the engine's")
	check_equal(own.get_collider_shape_index(), 2, "the index")


func test_what_only_the_far_end_meets_is_mirrored() -> void:
	add_floor()
	add_solid(box(Vector3.ONE * 0.2), Vector3(3, 0.5, 9.5))
	var pole := add_shaped(box(Vector3(0.2, 1, 10)), Vector3.UP * 0.51)
	pole.get_child(0).position.z = 5
	pole.wish = Vector3(4, 0, 0)
	await frames(60)
	check_near(pole.position.x, 2.8, TOLERANCE, "x")


func test_riders_are_carried_as_on_the_stock_node() -> void:
	add_floor()
	for shape: Shape3D in [box(CAR), capsule()]:
		var mounts: Array[Node3D] = []
		var riders: Array[Node3D] = []
		var is_car := shape is BoxShape3D
		for base: String in ["CharacterBody3D", "FootholdBody3D"]:
			var at := Vector3(
				0, 0.51 if is_car else 0.91, 10 * mounts.size() - (20 if is_car else 0)
			)
			mounts.append(add_shaped(shape, at, base))
			riders.append(add_mover(at + Vector3(0, at.y + 0.02, 1.5 if is_car else 0.0), base))
			riders[-1].collision_mask = 3
		await frames(20)
		for mount: Node3D in mounts:
			mount.wish = Vector3(2, 0, 0)
		for _frame: int in 90:
			await frames(1)
			for mount: Node3D in mounts:
				mount.rotate_y(PI / 180)
		check_near(riders[1].get_platform_velocity().x, 2.0, 1.6 if is_car else 0.01, "its speed")
		for mount: Node3D in mounts:
			mount.wish = Vector3.ZERO
		await frames(5)
		var seat := riders[1].position - mounts[1].position
		check_near(seat, Vector3(1.5, 0.5, 0) if is_car else Vector3.UP * 0.9, 0.01, "the seat")
		check_near(seat, riders[0].position - mounts[0].position, 0.1, "beside the stock node's")
		riders[1].platform_floor_layers = 1
		var left_at := riders[1].position.x
		mounts[1].wish = Vector3(0.1, 0, 0)
		await frames(20)
		check_near(riders[1].position.x, left_at, 0.002, "x when its layer does not carry")


func test_one_that_does_not_stand_on_heads_slides_off_a_capsule() -> void:
	add_floor()
	add_body(Vector3(10, 0, 0))
	var above := add_mover(Vector3(10.1, 2, 0))
	above.collision_mask = 3
	above.foothold_stand_on_heads = false
	await frames(150)
	check_near(above.position.y, 0.0, TOLERANCE, "y")


func test_crouching_by_a_cylinder() -> void:
	add_floor()
	add_solid(box(Vector3(4, 1, 4)), Vector3(4, 1.7, 0))
	var drum := CylinderShape3D.new()
	drum.height = 1
	var mover := add_shaped(drum, Vector3.UP * 0.51)
	await frames(10)
	check(mover.foothold_has_room(0.5, HEIGHT), "there is room in the open")
	mover.wish = Vector3(4, 0, 0)
	await frames(60)
	check(not mover.foothold_has_room(0.5, HEIGHT), "there is no room to stand")
	check(mover.foothold_has_room(0.5, 1.15), "there is room to rise a little")
	check_near(mover.position, Vector3(4, 0.5, 0), TOLERANCE, "the position")
