extends "res://case.gd"
## With physics on its own thread, the server can be read only in a physics frame.


func test_sync_between_physics_frames_logs_nothing() -> void:
	var ground := add_floor()
	var character := add_character(Vector3.UP * 0.01)
	await frames(3)
	await get_tree().process_frame
	FootholdWorld.of(self).sync()
	await frames(2)
	check_equal(character.get_state().floor, ground, "its floor")
