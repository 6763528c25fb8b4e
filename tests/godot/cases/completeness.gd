# gdlint: disable=max-public-methods
extends "res://case.gd"
## Exports, kept spheres, queries and surveys lose nothing, however much there is and whichever way
## it faces. Godot Physics lists 2,048 shapes, and both engines skip triangles met from behind.

const ServerBody := preload("res://server_body.gd")

var world: FootholdWorld
var random := RandomNumberGenerator.new()


func _ready() -> void:
	world = FootholdWorld.of(self)
	random.seed = 7


func is_jolt() -> bool:
	return get_world_3d().direct_space_state.get_class().begins_with("Jolt")


## A square that blocks only from +Y.
func tile(size: float) -> ConcavePolygonShape3D:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2.ONE * size
	return mesh.create_trimesh_shape()


func direction() -> Vector3:
	return Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()


## A square of cells about the origin, with their middles at `height`.
func add_grid(shape: Shape3D, side: int, height: float, cell := 1.0) -> GridMap:
	var grid := GridMap.new()
	grid.cell_size = Vector3.ONE * cell
	grid.cell_center_y = false
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D.IDENTITY])
	for x: int in side:
		for z: int in side:
			grid.set_cell_item(Vector3i(x, 0, z), 0)
	grid.position = Vector3(-side * cell / 2, height, -side * cell / 2)
	add_child(grid)
	return grid


func add_server_body(shape: Shape3D, place: Transform3D) -> ServerBody:
	var holder := ServerBody.new(shape)
	holder.transform = place
	add_child(holder)
	return holder


func colliders() -> int:
	return world.get_statistics().colliders


func check_export(count: int, what: String) -> void:
	await frames(3)
	var server := FootholdSimulation.new()
	check(server.load_level(world.export_level()), "the export of %s loads" % what)
	check_equal(colliders(), count, "the number of %s exported" % what)
	check_equal(world.get_level_hash(), server.get_level_hash(), "the hash of " + what)


func test_an_export_has_every_cell() -> void:
	for side: int in [46, 100]:
		var grid := add_grid(box(Vector3.ONE), side, 0)
		await check_export(side * side, "boxes")
		grid.free()
	for height: float in [-3, 4]:
		var grid := add_grid(tile(1), 50, height)
		await check_export(2500, "tiles at %s m" % height)
		grid.free()


func test_an_export_has_what_is_among_thousands_of_bodies() -> void:
	var shape := box(Vector3.ONE * 0.5)
	for index: int in 3000:
		add_solid(shape, direction() * 60, AnimatableBody3D.new() if index % 2 else null)
	for index: int in 20:
		var solid := CSGBox3D.new()
		solid.use_collision = true
		solid.position = direction() * 50
		add_child(solid)
	for index: int in 2500:
		var body := add_server_body(shape, Transform3D(Basis(), direction() * 40)).body
		PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_KINEMATIC)
	await check_export(5520, "bodies")


func test_meshes_with_no_node_are_found_whichever_way_they_face() -> void:
	for index: int in 200:
		var turn := Basis(direction(), random.randf() * TAU)
		var place := direction() * pow(10, random.randf_range(0, 1.5 if index < 150 else 5))
		var mirror := Basis.from_scale(Vector3(-1 if index % 5 == 0 else 1, 1, 1))
		add_server_body(tile(1), Transform3D(turn * mirror, place))
	var shape := tile(1)
	var half_disabled := add_server_body(shape, Transform3D(Basis(), Vector3.UP * 5)).body
	PhysicsServer3D.body_add_shape(half_disabled, shape.get_rid(), Transform3D.IDENTITY, true)
	await check_export(201, "meshes")


func test_an_export_has_terrain_that_is_made_in_the_server() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 33
	map.map_depth = 33
	var plane := PlaneMesh.new()
	plane.size = Vector2(32, 32)
	plane.subdivide_width = 31
	plane.subdivide_depth = 31
	for shape: Shape3D in [map, plane.create_trimesh_shape()]:
		for chunk: int in 36:
			var place := Vector3(chunk % 6 * 32, chunk * 10 - 100, floori(chunk / 6.0) * 32)
			add_server_body(shape, Transform3D(Basis(), place))
	await check_export(72, "chunks")


func test_the_level_hash_does_not_depend_on_where_characters_have_been() -> void:
	add_grid(box(Vector3.ONE), 30, -0.5)
	await frames(3)
	var alone := world.get_level_hash()
	await frames(3)
	add_character(Vector3(12, 0, 12))
	await frames(3)
	check_equal(world.get_level_hash(), alone, "the hash")


## They are on no layer, so no query lists them, but they count towards the limit.
func test_shapes_that_are_never_listed_hide_nothing() -> void:
	add_grid(box(Vector3.ONE), 100, 0).collision_layer = 0
	add_grid(box(Vector3.ONE), 10, 1, 9)
	await check_export(100, "boxes")


func test_a_kept_sphere_has_all_that_is_in_it() -> void:
	for shape: Shape3D in [box(Vector3.ONE), tile(1)]:
		for height: float in [-2, 2]:
			var grid := add_grid(shape, 60, height)
			await frames(3)
			world.keep_mirrored(Vector3.ZERO, 50)
			for _frame: int in 10:
				check_equal(colliders(), 3600, "the number of cells kept")
				await frames(1)
			world.keep_mirrored(Vector3.ZERO, 10)
			await frames(2)
			var share := colliders() / (PI * 10 * 10)
			check(share > 1 and share < 1.25, "a small sphere has %.2f of its cells" % share)
			world.keep_mirrored(Vector3.ZERO, 0)
			grid.free()


## From above, towards the plane y = 0.
func check_casts(what: String) -> void:
	await frames(3)
	for length: float in [0.5, 5, 20, 150, 3000]:
		for radius: float in [0, 0.01, 0.3]:
			for _cast: int in 6:
				var target := Vector3(
					random.randf_range(-30, 30), radius, random.randf_range(-30, 30)
				)
				var back := direction()
				back = Vector3(back.x, absf(back.y) + 0.05, back.z).normalized()
				var from := target + back * length
				var hit := world.cast_capsule(from, from, radius, back * length * -1.5)
				if radius == 0:
					hit = world.cast_ray(from, back * length * -1.5)
				var cast := "a cast of radius %s at %s" % [radius, what]
				check_near(hit.get("distance", INF), length, 0.01 + length * 1e-4, cast)
				# So that nothing stays mirrored for the next.
				world.sync()
				await frames(1)


func test_slanted_casts_hit_a_one_sided_floor() -> void:
	add_server_body(tile(80), Transform3D.IDENTITY)
	await check_casts("one mesh")


func test_slanted_casts_hit_thousands_of_cells() -> void:
	var grid := add_grid(box(Vector3.ONE), 70, -0.5)
	await check_casts("boxes")
	grid.free()
	add_grid(tile(1), 70, 0)
	await check_casts("tiles")


func test_a_ray_finds_everything_on_its_way() -> void:
	var way := Vector3(1, -1, 1).normalized()
	for index: int in 300:
		var place := Transform3D(Basis(), way * (1 + floori(index / 2.0) * 0.7))
		add_server_body(tile(0.5), place.translated(Vector3(0.1, 0, 0.05)))
	await frames(2)
	check_equal(world.cast_ray_all(Vector3.ZERO, way * 200).size(), 300, "the number of hits")


## Its centre has gone below the ledge's plane by the time that it gets there.
func test_a_sweep_meets_the_edge_of_what_faced_its_start() -> void:
	add_server_body(tile(2), Transform3D(Basis(), Vector3(41, 0, 0)))
	await frames(2)
	var from := Vector3(0, 0.2, 0)
	var hit := world.cast_capsule(from, from, 0.5, Vector3(50, -0.6, 0))
	check_near(hit.get("position", from), Vector3(40, 0, 0), 0.01, "the hit")


func test_a_large_overlap_has_every_shape() -> void:
	add_grid(box(Vector3.ONE), 60, 0)
	await frames(3)
	check_equal(world.overlap_capsule(Vector3.UP, Vector3.UP, 50).size(), 3600, "the hits")


## The clutter is on a layer that they ignore.
func test_characters_keep_their_floor_among_thousands_of_shapes() -> void:
	add_grid(box(Vector3.ONE * 0.01), 70, 1, 0.012).collision_layer = 4
	await frames(3)
	# The engine comes to moving bodies last.
	for shape: Shape3D in [box(Vector3(4, 0.002, 4)), tile(4)]:
		var ground := add_solid(shape, Vector3.ZERO, AnimatableBody3D.new())
		var mover := add_mover(Vector3(0, 0.01, 0))
		await frames(10)
		check(mover.is_on_floor(), "it stands on a " + shape.get_class())
		mover.free()
		ground.free()


## The far side faces away from whoever climbs the near one, until they are nearly on it.
func add_ridge() -> void:
	for side: float in [-1, 1]:
		var slope := Basis(Vector3.FORWARD, side * deg_to_rad(35))
		add_server_body(tile(40), Transform3D(slope, slope * Vector3(side * 20, 0, 0)))


func test_a_fast_body_keeps_its_floor_over_a_one_sided_ridge() -> void:
	add_ridge()
	for speed: float in [20, 60, 120, 240]:
		for phase: int in 8:
			var x := -5 - phase / 8.0 * speed * DT
			var mover := add_mover(Vector3(x, x * tan(deg_to_rad(35)) + 0.1, 0))
			mover.floor_snap_length = 10
			await frames(10)
			mover.wish = Vector3(speed, 0, 0)
			await frames(ceili(12 / speed / DT) + 1)
			check(mover.position.x > 0, "it has crossed")
			check("" not in mover.history.slice(10), "it never lost the floor at %d m/s" % speed)
			mover.free()


## They take turns to survey.
func test_a_crowd_keeps_its_floor_over_a_one_sided_ridge() -> void:
	add_ridge()
	for radius: float in [0.05, 0.15, 0.4]:
		var crowd: Array[FootholdCharacter3D] = []
		var falls := []
		for index: int in 70:
			var x := -2 - index * 0.02
			var one := add_character(
				Vector3(x, x * tan(deg_to_rad(35)) + radius / 4, index * 0.2 - 7)
			)
			one.radius = radius
			one.height = radius * 3
			one.step_height = radius
			crowd.append(one)
		await frames(20)
		for one: FootholdCharacter3D in crowd:
			one.wish_velocity = Vector3(5, 0, 0)
			one.left_floor.connect(falls.append)
		await frames(80)
		check(crowd[-1].position.x > 1, "they have crossed")
		check_equal(falls.size(), 0, "the number of falls with a radius of %s" % radius)
		for one: FootholdCharacter3D in crowd:
			one.free()


## It puts an area in the space for a moment, here while the engine is sending signals.
func test_the_game_does_not_notice_the_test_for_room() -> void:
	add_floor()
	var area: Area3D = add_solid(box(Vector3.ONE * 500), Vector3.ZERO, Area3D.new())
	area.collision_layer = 0xFFFFFFFF
	area.collision_mask = 0xFFFFFFFE
	var seen := []
	area.area_shape_entered.connect(seen.append.unbind(3))
	area.body_entered.connect(
		func(_body: Node) -> void:
			var from := Vector3.UP * 30
			seen.append(roundf(world.cast_capsule(from, from, 1, from * -2, 1).distance))
	)
	add_mover(Vector3(9, 0, 0))
	await frames(40)
	check_equal(seen, [29.0], "what the area saw")


func test_more_than_the_engine_can_list_is_an_error() -> void:
	var shape := box(Vector3.ONE)
	var heap := add_server_body(shape, Transform3D(Basis(), Vector3(20, 0, 0)))
	PhysicsServer3D.body_set_space(heap.body, RID())
	for _copy: int in 2099:
		PhysicsServer3D.body_add_shape(heap.body, shape.get_rid())
	PhysicsServer3D.body_set_space(heap.body, get_world_3d().space)
	if is_jolt():
		await check_export(2100, "boxes")
		return
	await frames(2)
	expect_in_log("cannot be read whole: 1500 shapes or more overlap near (20, 0, 0)")
	check(world.export_level().is_empty(), "nothing is exported")
	expect_in_log("cannot be read whole")
	check_equal(world.get_level_hash(), 0, "the hash")
	expect_in_log("is not mirrored: 1500 shapes or more overlap near (20, 0, 0)")
	world.keep_mirrored(Vector3.ZERO, 30)
	world.keep_mirrored(Vector3.ZERO, 0)
