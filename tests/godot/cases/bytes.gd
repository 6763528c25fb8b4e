extends "res://case.gd"
## Levels and characters as bytes. The harness names a server in C.

const LIFT := 2
const RIDER := 7


func _lift_at(tick: int) -> Vector3:
	return Vector3(0, tick / 64.0, tick / 128.0)


func _add_rider(lift: StaticBody3D) -> FootholdCharacter3D:
	add_floor()
	add_solid(box(Vector3(8, 0.5, 8)), Vector3.ZERO, lift).set_meta("foothold_key", LIFT)
	var rider := FootholdCharacter3D.new()
	rider.key = RIDER
	rider.collision_layer = 2
	rider.position = Vector3(0, 0.26, 0)
	rider.wish_velocity = Vector3.RIGHT
	add_child(rider)
	return rider


## tests/replay/lift_server.c takes the rider at tick 30, and sends back ticks 60 and 90.
func test_a_rider_crosses_to_a_server_in_c_and_back() -> void:
	var lift := AnimatableBody3D.new()
	lift.sync_to_physics = false
	var rider := _add_rider(lift)
	add_solid(SphereShape3D.new(), Vector3(5000, 0, 0))
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	await frames(2)
	var folder := OS.get_environment("FOOTHOLD_LIFT_SERVER").get_base_dir()
	FileAccess.open(folder + "/level", FileAccess.WRITE).store_buffer(world.export_level())
	var level_hash := world.get_level_hash()
	for tick: int in range(1, 31):
		lift.position = _lift_at(tick)
		await frames(1)
		world.tick(DT)
	FileAccess.open(folder + "/30", FileAccess.WRITE).store_buffer(world.save_characters())

	var said := []
	var status := OS.execute(OS.get_environment("FOOTHOLD_LIFT_SERVER"), [folder], said, true)
	check_equal([status, said[0].strip_edges()], [0, str(level_hash)], "the server's level hash")
	var server := FootholdSimulation.new()
	server.load_level(FileAccess.get_file_as_bytes(folder + "/level"))
	server.load_characters(FileAccess.get_file_as_bytes(folder + "/30"))
	for tick: int in range(31, 91):
		lift.position = _lift_at(tick)
		await frames(1)
		world.tick(DT)
		if tick == 60:
			check_near(rider.position.z, 60 / 128.0, 0.01, "where it was predicted")
			world.load_character(rider, FileAccess.get_file_as_bytes(folder + "/60"))
			check(rider.is_on_floor() and rider.get_state().floor == lift, "it is on the lift")
			check(rider.position.z > 60 / 128.0 + 0.1, "the server has knocked it aside")

	var hashes: Array[int] = []
	for bytes: PackedByteArray in [
		world.save_character(rider), FileAccess.get_file_as_bytes(folder + "/90")
	]:
		server.load_character(RIDER, bytes)
		hashes.append(server.get_hash())
	check_equal(hashes[0], hashes[1], "the hash of Godot's rider")
	check_near(server.get_state(RIDER).position.y, 0.26 + 90 / 64.0, 0.003, "its height")


func test_a_rider_is_rewound_and_replayed_within_one_frame() -> void:
	var lift := StaticBody3D.new()
	var rider := _add_rider(lift)
	var world := FootholdWorld.of(self)
	world.auto_tick = false
	await frames(2)
	var put_lift := func(tick: int) -> void:
		lift.position = _lift_at(tick)
		lift.force_update_transform()
		world.sync()
	var history: Array[PackedByteArray] = []
	for tick: int in 30:
		put_lift.call(tick)
		rider.jump = tick == 15
		rider.tick(DT)
		history.append(world.save_character(rider))
	put_lift.call(10)
	check(world.load_character(rider, history[10]) and rider.is_on_floor(), "it is grounded again")
	for tick: int in range(11, 30):
		put_lift.call(tick)
		rider.jump = tick == 15
		rider.tick(DT)
		check_equal(world.save_character(rider), history[tick], "its state in tick %d" % tick)


func test_loading_mirrors_the_floor_and_is_all_or_nothing() -> void:
	add_floor()
	var body := add_mover(Vector3.ZERO)
	var character := add_character(Vector3(3, 0, 0))
	var world := FootholdWorld.of(self)
	await frames(10)
	var saved := world.save_characters()
	var place := body.position
	body.position.x = 900
	character.position.x = 900
	await frames(80)
	check_equal(world.get_statistics().colliders, 0, "the number of colliders")
	check(world.load_characters(saved) and body.is_on_floor(), "the body is on the floor")
	check_near(body.position, place, 1e-5, "its place")
	check(character.is_on_floor() and character.position.x == 3, "so is the character")

	character.free()
	body.position.x = 1
	expect_in_log("no character in the tree has the key")
	check(not world.load_characters(saved) and body.position.x == 1, "nothing is loaded")
	expect_in_log("checksum")
	check(not world.load_character(body, saved.slice(0, -1)), "damage is refused")


func test_the_export_has_what_is_far_off_and_what_has_no_node() -> void:
	var far := add_solid(box(Vector3.ONE), Vector3(3000, 0, 0))
	give_shape(far, box(Vector3.ONE), Vector3.UP).disabled = true
	add_solid(box(Vector3.ONE), Vector3(-3000, 0, 0), Area3D.new())
	var csg := CSGBox3D.new()
	csg.use_collision = true
	csg.position.z = 2000
	add_child(csg)
	add_character(Vector3.ZERO)
	await frames(3)
	var world := FootholdWorld.of(self)
	var server := FootholdSimulation.new()
	check(server.load_level(world.export_level()), "it loads")
	check_equal(world.get_statistics().colliders, 3, "the number of colliders")
	await frames(3)
	check_equal(world.get_level_hash(), server.get_level_hash(), "the level's hash")


func test_the_export_leaves_out_what_goes_with_characters() -> void:
	add_floor()
	var world := FootholdWorld.of(self)
	await frames(2)
	var bare_hash := world.get_level_hash()
	var enemy := add_character(Vector3.ZERO)
	var stock := add_mover(Vector3(0.8, 0, 0), "CharacterBody3D")
	enemy.collision_mask = 3
	var hitbox: CollisionObject3D
	for bearer: Node3D in [add_body(Vector3(9, 0, 0)), stock, enemy]:
		for kind: String in ["Area3D", "RigidBody3D", "StaticBody3D"]:
			hitbox = ClassDB.instantiate(kind)
			hitbox.collision_mask = 0
			give_shape(hitbox, box(Vector3.ONE * 0.2), Vector3.UP * 2.2)
			bearer.add_child(hitbox)
	await frames(3)
	var server := FootholdSimulation.new()
	check(server.load_level(world.export_level()), "the level loads")
	check_equal(server.get_level_hash(), bare_hash, "the server's hash")
	var whole := world.get_hash()
	check_equal(world.get_level_hash(), bare_hash, "the level's hash")
	check_equal(world.get_hash(), whole, "the hash of the world itself")
	check(server.load_characters(world.save_characters()), "the characters load")
	stock.set_meta("foothold_key", 77)
	check(world.get_level_hash() != bare_hash, "one with a key is kept")
	stock.remove_meta("foothold_key")
	hitbox.top_level = true
	check(world.get_level_hash() != bare_hash, "a top_level child is kept")


func test_the_export_names_what_godot_has_yet_to_build() -> void:
	var world := FootholdWorld.of(self)
	var grid := GridMap.new()
	grid.name = "Grid"
	grid.mesh_library = MeshLibrary.new()
	for item: int in 2:
		grid.mesh_library.create_item(item)
	grid.mesh_library.set_item_shapes(
		0, [box(Vector3.ONE), Transform3D(), capsule(), Transform3D()]
	)
	for x: int in 30:
		grid.set_cell_item(Vector3i(x, 0, 0), x % 2)
	var csg := CSGBox3D.new()
	csg.name = "Solid"
	csg.use_collision = true
	for change: Array in [
		[add_child.bind(grid), "Grid"],
		[grid.set_cell_item.bind(Vector3i.UP, 0), "Grid"],
		[add_child.bind(csg), "Solid"],
	]:
		change[0].call()
		expect_in_log(change[1] + ", which Godot has not built")
		var early := world.export_level()
		await frames(1)
		check(world.export_level().size() > early.size(), "the next frame has more")
