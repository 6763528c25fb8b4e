# gdlint: disable=max-public-methods
extends "res://case.gd"
## The mirror follows changes that Godot does not announce.

var mover: Node3D


## Walks from the origin along +X for long enough to go 4 m.
func check_reach(wall_x: float, when: String) -> void:
	if mover == null:
		add_floor()
		mover = add_mover(Vector3.ZERO)
	mover.position = Vector3.ZERO
	mover.wish = Vector3(4, 0, 0)
	await frames(60)
	if wall_x == INF:
		check(mover.position.x > 3.9, "x %s is only %.2f" % [when, mover.position.x])
	else:
		check_near(mover.position.x, wall_x - RADIUS, 0.01, "x " + when)


## As check_reach, but from where it is pressed on the wall, so that the wall stays mirrored.
func check_goes_on_to(wall_x: float, when: String) -> void:
	await frames(20)
	check_near(mover.position.x, wall_x - RADIUS, 0.01, "x " + when)


## A square that faces -X, cut into many triangles so that it is costly to read.
func fine_wall(x: float) -> PackedVector3Array:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2(8, 8)
	mesh.subdivide_width = 90
	mesh.subdivide_depth = 90
	return Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(x, 0, 0)) * mesh.get_faces()


func test_disabling() -> void:
	var wall := add_wall(2)
	await check_reach(2, "at first")
	wall.get_child(0).disabled = true
	await frames(2)
	check(mover.position.x > 2 - RADIUS + 0.05, "it goes on at once")
	await check_reach(INF, "with the shape disabled")
	wall.get_child(0).disabled = false
	await check_reach(2, "with it enabled again")
	wall.process_mode = Node.PROCESS_MODE_DISABLED
	await check_reach(INF, "with the body disabled")


func test_reshaping() -> void:
	var holder: CollisionShape3D = add_wall(2).get_child(0)
	await check_reach(2, "at first")
	holder.shape.size.x = 0.5
	await check_goes_on_to(2.25, "after resizing")
	holder.position.x = 0.25
	await check_goes_on_to(2.5, "after moving the shape")
	holder.shape = box(Vector3(0.1, 4, 4))
	await check_goes_on_to(2.7, "after replacing it")


func test_rewriting_a_mesh() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(fine_wall(2))
	add_solid(mesh, Vector3.ZERO)
	await check_reach(2, "at first")
	var built: int = FootholdWorld.of(self).get_statistics().shapes_built
	check_equal(built, 2, "the number of shapes built")
	mesh.set_faces(fine_wall(2.2))
	await check_goes_on_to(2.2, "after rewriting")


func test_rewriting_a_mesh_in_the_server_and_forcing_a_sync() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(fine_wall(2))
	add_child(preload("res://server_body.gd").new(mesh))
	await check_reach(2, "at first")
	PhysicsServer3D.shape_set_data(
		mesh.get_rid(), {"faces": fine_wall(2.2), "backface_collision": false}
	)
	FootholdWorld.of(self).sync()
	await frames(4)
	check_near(mover.position.x, 2.2 - RADIUS, 0.01, "x")


func test_a_sync_shows_a_change_within_the_frame() -> void:
	add_floor()
	var body := add_body(Vector3.ZERO)
	await frames(1)
	body.velocity = Vector3(30, 0, 0)
	body.move_and_slide()
	add_wall(1)
	body.foothold_get_world().sync()
	body.move_and_slide()
	check_near(body.position.x, 1 - RADIUS, 0.01, "x")


func test_a_mesh_is_one_sided_unless_it_says_otherwise() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(fine_wall(-2))
	add_solid(mesh, Vector3.ZERO).rotation.y = PI
	await check_reach(INF, "from behind")
	mesh.backface_collision = true
	await check_reach(2, "with back faces")


func test_reshaping_csg() -> void:
	var solid := CSGBox3D.new()
	solid.size = Vector3(2, 4, 4)
	solid.use_collision = true
	solid.position.x = 3
	add_child(solid)
	await check_reach(2, "at first")
	solid.size.x = 1.6
	await check_goes_on_to(2.2, "after resizing")


func test_editing_a_grid_map_underfoot() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box(Vector3.ONE * 2), Transform3D.IDENTITY])
	for x: int in 8:
		grid.set_cell_item(Vector3i(x, 0, 0), 0)
	add_child(grid)
	# Enough of them that they take turns to survey.
	var movers: Array[Node3D] = []
	for index: int in 70:
		movers.append(add_mover(Vector3(3 + index * 0.15, 2.02, 1)))
	await frames(20)
	for frame: int in 20:
		grid.set_cell_item(Vector3i.ZERO, GridMap.INVALID_CELL_ITEM if frame % 2 else 0)
		await frames(1)
	for standing: Node3D in movers:
		check("" not in standing.history.slice(20), "it never lost the floor")
	grid.clear()
	await frames(4)
	check(not movers.any(func(one: Node3D) -> bool: return one.is_on_floor()), "all of them fall")


func test_height_map_heights_holes_and_edits() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 9
	map.map_depth = 7
	var heights := map.map_data
	for index: int in heights.size():
		heights[index] = 0.1 * (index % 9) + 0.2 * floori(index / 9.0)
	heights[1 * 9 + 7] = NAN
	heights[5 * 9 + 2] += 0.5
	map.map_data = heights
	add_solid(map, Vector3.ZERO)
	var world := FootholdWorld.of(self)
	for change: float in [0.0, 0.25]:
		heights[5 * 9 + 2] += change
		map.map_data = heights
		await frames(2)
		for x: float in [-2.8, -2.3, -1.8, -1.3, 0.4]:
			for z: float in [-0.6, 1.1, 1.6, 2.1, 2.6]:
				var from := Vector3(x, 5, z)
				var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 9)
				var wanted := get_world_3d().direct_space_state.intersect_ray(ray)
				var hit := world.cast_ray(from, Vector3.DOWN * 9)
				check_near(hit.get("position", from), wanted.position, 0.02, "the hit")
	check(
		world.cast_ray(Vector3(3.1, 5, -1.9), Vector3.DOWN * 9).is_empty(), "a ray finds the hole"
	)


func test_layers_and_masks() -> void:
	var wall := add_wall(2)
	wall.collision_mask = 0
	await check_reach(2, "whatever the wall's mask")
	wall.collision_layer = 1 << 31
	await check_reach(INF, "on another layer")
	mover.collision_mask |= 1 << 31
	await check_reach(2, "with that layer in the mask")


func test_exceptions_hold_from_either_side() -> void:
	var wall := add_wall(2)
	await check_reach(2, "at first")
	mover.add_collision_exception_with(wall)
	await check_reach(INF, "with its own exception")
	mover.remove_collision_exception_with(wall)
	await check_reach(2, "with none")
	wall.add_collision_exception_with(mover)
	await check_reach(INF, "with the wall's exception")
	wall.free()
	var other := add_body(Vector3(2 + RADIUS, 0, 0))
	other.collision_layer = 1
	await check_reach(2, "against another body")
	other.add_collision_exception_with(mover)
	await check_reach(INF, "with that body's exception")
	mover.add_collision_exception_with(other)
	await frames(1)
	other.free()
	await check_reach(INF, "once that body is freed")


func test_groups_set_collider_flags() -> void:
	var step := add_solid(box(Vector3(8, 0.25, 4)), Vector3(6, 0.125, 0))
	await check_reach(INF, "over a step")
	step.add_to_group("foothold_never_step")
	mover.position = Vector3.ZERO
	await frames(60)
	check(mover.position.x < 2, "a step that is marked blocks")

	var shelf := add_solid(box(Vector3(2, 0.1, 2)), Vector3(-5, 2, 0))
	shelf.add_to_group("foothold_one_way")
	mover.position = Vector3(-5, 0, 0)
	mover.wish = Vector3.ZERO
	mover.jump_speed = 7.0
	mover.jump = true
	await frames(90)
	check_equal(mover.foothold_get_floor(), shelf, "the floor after a jump through a shelf")


func test_what_cannot_be_mirrored_is_named() -> void:
	var cloth := SoftBody3D.new()
	cloth.name = "Cloth"
	cloth.mesh = BoxMesh.new()
	cloth.position = Vector3(1, 0.5, 0)
	expect_in_log("/root/Case/Cloth cannot be mirrored: it is a soft body")
	add_child(cloth)
	await check_reach(INF, "through a soft body, as a stock one would go")
	cloth.free()
	var sliver := ConvexPolygonShape3D.new()
	sliver.points = [Vector3.ZERO, Vector3.UP, Vector3.BACK, Vector3.RIGHT * 1e8]
	expect_in_log("shape 0 of /root/Case/Spike cannot be mirrored: points")
	add_solid(sliver, Vector3(1, 0.5, 0)).name = "Spike"
	await check_reach(INF, "through a hull that is too large")


func test_each_world_3d_has_its_own_collision() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	add_wall(2).reparent(viewport)
	await check_reach(INF, "with the wall in another world")
	mover.reparent(viewport)
	check(mover.foothold_get_world() != FootholdWorld.of(self), "it has changed worlds")
	add_floor().reparent(viewport)
	await check_reach(2, "in the wall's world")


func test_a_player_in_a_crowd_can_see_every_frame() -> void:
	for index: int in 70:
		add_mover(Vector3(-5, 0, index * 0.1))
	var holder: CollisionShape3D = add_wall(2).get_child(0)
	await check_reach(2, "at first")
	mover.foothold_survey_every_frame = true
	for _phase: int in 8:
		holder.disabled = false
		mover.position.x = 2 - RADIUS - 0.01
		await frames(2)
		check_near(mover.position.x, 2 - RADIUS, 0.01, "x just after enabling")
		holder.disabled = true
		await frames(1)
		check(mover.position.x > 2 - RADIUS + 0.05, "it goes on just after disabling")


func test_a_floor_that_is_replaced_under_a_crowd() -> void:
	var ground := add_floor()
	var movers: Array[Node3D] = []
	for index: int in 70:
		movers.append(add_mover(Vector3(index * 0.5, 0, 0)))
	for _change: int in 12:
		await frames(5)
		ground.free()
		ground = add_floor()
	for standing: Node3D in movers:
		check("" not in standing.history.slice(3), "it never lost the floor")


func test_what_is_left_behind_is_dropped() -> void:
	add_floor()
	for index: int in 60:
		add_solid(box(Vector3.ONE * 0.2), Vector3(index * 0.5, 1, 0.7))
	mover = add_mover(Vector3.ZERO)
	mover.wish = Vector3(8, 0, 0)
	await frames(290)
	check_equal(FootholdWorld.of(self).get_statistics().colliders, 1, "the colliders at the end")


func test_a_floor_is_listed_once_and_dropped_when_it_is_left() -> void:
	add_floor()
	mover = add_mover(Vector3.ZERO)
	mover.wish = Vector3(4, 0, 0)
	var world := FootholdWorld.of(self)
	await frames(100)
	check_equal(world.get_statistics().shapes_listed, 1, "the shapes listed")
	add_floor().position.y += 20
	mover.position.y = 20
	await frames(40)
	check_equal(world.get_statistics().colliders, 1, "the colliders on another floor")


func test_a_floor_that_is_disabled_behind_its_node_s_back() -> void:
	var ground := add_floor()
	mover = add_mover(Vector3.ZERO)
	await frames(40)
	PhysicsServer3D.body_set_shape_disabled(ground.get_rid(), 0, true)
	await frames(34)
	check(not mover.is_on_floor(), "it falls")


func test_a_crowd_meets_a_wall_that_appears() -> void:
	add_floor()
	var movers: Array[Node3D] = []
	for index: int in 80:
		movers.append(add_mover(Vector3(0, 0, index * 0.4 - 16)))
		movers[-1].wish = Vector3(5, 0, 0)
	await frames(30)
	add_wall(4)
	var surveys: int = FootholdWorld.of(self).get_statistics().surveys
	await frames(40)
	surveys = FootholdWorld.of(self).get_statistics().surveys - surveys
	check(surveys < 80 * 40 / 6.0, "they take turns, but made %d surveys" % surveys)
	for one: Node3D in movers:
		check_near(one.position.x, 4 - RADIUS, 0.01, "x")


func test_a_world_of_bodies_alone_knows_the_gravity_of_its_space() -> void:
	add_floor()
	add_mover(Vector3.ZERO)
	var world := FootholdWorld.of(self)
	var usual := world.gravity
	var space := get_world_3d().space
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 3.0)
	await frames(2)
	check_equal(world.gravity, Vector3.DOWN * 3, "the gravity")
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, usual.length())
