extends "res://case.gd"
## Each kind of collider blocks: from the start, when added in play, when moved, and not once freed.
## Every obstacle has its near face, at the character's height, 0.5 m before its place.

const SIZE := Vector3(1, 4, 4)
const MIDDLE := Vector3(0, 1, 0)


## `make` takes a place and returns a node that is in the tree.
func check_kind(make: Callable) -> void:
	add_floor()
	var obstacle: Node3D = make.call(MIDDLE + Vector3(2, 0, 0))
	var mover := add_mover(Vector3.ZERO)
	mover.wish = Vector3(4, 0, 0)
	await check_stop(mover, 2, "from the start")
	obstacle.free()
	await frames(30)
	check_near(mover.position.x, 3.1, 0.15, "x once it is freed")
	obstacle = make.call(MIDDLE + Vector3(5, 0, 0))
	await check_stop(mover, 5, "when added")
	obstacle.position.x = 7
	await check_stop(mover, 7, "when moved away")
	obstacle.position.x = 30
	await frames(30)
	obstacle.position.x = 10
	await check_stop(mover, 10, "when moved here from afar")


func check_stop(mover: Node3D, x: float, when: String) -> void:
	await frames(45)
	check_near(mover.position, Vector3(x - 0.5 - RADIUS, 0, 0), 0.02, "the position " + when)
	check(mover.is_on_wall(), "it is on a wall " + when)


func check_shape(shape: Shape3D, placement := Transform3D.IDENTITY) -> void:
	await check_kind(
		func(at: Vector3) -> Node3D:
			var body := StaticBody3D.new()
			give_shape(body, shape).transform = placement
			body.position = at
			add_child(body)
			return body
	)


func box_faces() -> PackedVector3Array:
	var mesh := BoxMesh.new()
	mesh.size = SIZE
	return mesh.get_faces()


func test_box() -> void:
	await check_shape(box(SIZE))


func test_sphere() -> void:
	await check_shape(SphereShape3D.new())


func test_capsule() -> void:
	await check_shape(CapsuleShape3D.new())


func test_cylinder() -> void:
	await check_shape(CylinderShape3D.new())


func test_convex_polygon() -> void:
	var hull := ConvexPolygonShape3D.new()
	hull.points = box_faces()
	await check_shape(hull)


func test_concave_polygon() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(box_faces())
	await check_shape(mesh)


func test_scaled_and_turned_mesh() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(box_faces())
	var turned := Basis(Vector3.UP, PI / 2) * Basis.from_scale(Vector3(3, 1, 0.25))
	await check_shape(mesh, Transform3D(turned))


func test_height_map() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 5
	map.map_depth = 5
	await check_shape(map, Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(-0.5, 0, 0)))


func test_world_boundary() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.LEFT, 0)
	await check_shape(boundary, Transform3D(Basis.IDENTITY, Vector3(-0.5, 0, 0)))


func test_animatable_body() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D: return add_solid(box(SIZE), at, AnimatableBody3D.new())
	)


func test_rigid_body() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D:
			var body := RigidBody3D.new()
			body.gravity_scale = 0
			body.collision_mask = 0
			return add_solid(box(SIZE), at, body)
	)


func test_stock_character_body() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D: return add_solid(box(SIZE), at, CharacterBody3D.new())
	)


func test_foothold_body() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D:
			return add_solid(CapsuleShape3D.new(), at, FootholdBody3D.new())
	)


func test_grid_map() -> void:
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [box(SIZE), Transform3D(Basis.IDENTITY, -Vector3.ONE)])
	await check_kind(
		func(at: Vector3) -> Node3D:
			var grid := GridMap.new()
			grid.mesh_library = library
			grid.set_cell_item(Vector3i.ZERO, 0)
			grid.position = at
			add_child(grid)
			return grid
	)


func test_csg() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D:
			var solid := CSGBox3D.new()
			solid.size = SIZE
			solid.use_collision = true
			solid.position = at
			add_child(solid)
			return solid
	)


func test_body_in_the_server_only() -> void:
	await check_kind(
		func(at: Vector3) -> Node3D:
			var handle: Node3D = preload("res://server_body.gd").new(box(SIZE))
			handle.position = at
			add_child(handle)
			return handle
	)
