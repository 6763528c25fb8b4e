extends "res://case.gd"
## Height maps that are edited, or solid underneath.

const SIDE := 33

var map := HeightMapShape3D.new()


func add_terrain() -> StaticBody3D:
	map.map_width = SIDE
	map.map_depth = SIDE
	return add_solid(map, Vector3.ZERO)


## Sets the samples within one of (x, z).
func set_patch(x: int, z: int, height: float) -> void:
	var heights := map.map_data
	for sample: int in 9:
		heights[(z + 15 + floori(sample / 3.0)) * SIDE + x + 15 + sample % 3] = height
	map.map_data = heights


func height_at(x: float, z: float) -> float:
	var hit := FootholdWorld.of(self).cast_ray(Vector3(x, 9, z), Vector3.DOWN * 20, 1)
	return hit.position.y if hit else -INF


func test_an_edit_is_made_in_place() -> void:
	var terrain := add_terrain()
	set_patch(5, 3, NAN)
	var character := add_character(Vector3.ZERO)
	await frames(5)
	character.attach_to(terrain)
	var world := FootholdWorld.of(self)
	var built: int = world.get_statistics().shapes_built
	for step: int in 10:
		set_patch(0, 0, -0.1 * (step + 1))
		set_patch(8, 6, 0.2 * (step + 1))
		await frames(3)
	check_near(character.position.y, -1.0, 0.02, "y in the pit")
	check_near(height_at(8.5, 5.5), 2.0, 0.001, "the mound")
	check_near(height_at(6.3, -5.5), 0.0, 0.001, "the ground beside it")
	check_equal(height_at(5.2, 3.1), -INF, "the hole between them")
	check_equal(world.get_statistics().shapes_built, built, "the shapes built")
	check_equal(character.get_attachment(), terrain, "the attachment")
	var edited := world.get_level_hash()
	set_patch(-8, 0, NAN)
	await frames(2)
	check_equal(height_at(-8.2, 0.1), -INF, "a new hole")
	set_patch(-8, 0, 0)
	await frames(2)
	check_equal(world.get_level_hash(), edited, "the hash of one that is built afresh")


func test_solid_terrain_lifts_out_whoever_is_in_it() -> void:
	var terrain := add_terrain()
	var buried := add_mover(Vector3(0, -20, 0))
	await frames(10)
	check(buried.position.y < -20, "it falls under a hollow one")
	terrain.add_to_group("foothold_solid")
	await frames(30)
	check_near(buried.position, Vector3.ZERO, 0.02, "the position")
	set_patch(0, 0, 5)
	await frames(30)
	check_near(buried.position, Vector3.UP * 5, 0.02, "the position on raised ground")


func test_a_simulation_is_edited_by_key() -> void:
	add_terrain().set_meta("foothold_key", 3)
	var world := FootholdWorld.of(self)
	await frames(2)
	var simulation := FootholdSimulation.new()
	simulation.load_level(world.export_level())
	simulation.set_heights(3, Rect2i(19, 16, 3, 3), [2, 2, 2, 2, 2, 2, 2, 2, 2])
	set_patch(4, 1, 2)
	await frames(2)
	check_equal(simulation.get_level_hash(), world.get_level_hash(), "the hash")
