extends "res://case.gd"
## A body and a character each say what held them back.


func test_a_wall() -> void:
	add_floor()
	add_wall(2)
	await _check_both(FootholdWorld.BLOCKED_WALL)


func test_a_step_that_is_too_high() -> void:
	add_floor()
	add_solid(box(Vector3(4, 0.55, 20)), Vector3(4, 0.275, 0))
	await _check_both(FootholdWorld.BLOCKED_STEP_HEIGHT)


func test_a_steep_slope() -> void:
	add_floor()
	add_ramp(Vector3(2, 0, 0), 60)
	await _check_both(FootholdWorld.BLOCKED_SLOPE)


func test_the_ledge_guard() -> void:
	add_solid(box(Vector3(4, 1, 20)), Vector3(0, -0.5, 0))
	await _check_both(FootholdWorld.BLOCKED_LEDGE_GUARD, true)


func test_another_character() -> void:
	add_floor()
	add_mover(Vector3(2, 0, 0)).collision_layer = 1
	add_character(Vector3(2, 0.01, 5)).collision_layer = 1
	await _check_both(FootholdWorld.BLOCKED_CHARACTER)


## Walks both along X and back. Debug drawing is on, so that a fault in a label is in the log.
func _check_both(reason: int, has_guard := false) -> void:
	var body: FootholdBody3D = add_mover(Vector3.ZERO)
	var character := add_character(Vector3(0, 0.01, 5))
	body.foothold_ledge_guard = has_guard
	body.foothold_debug_draw = true
	character.ledge_guard = has_guard
	character.debug_draw = true
	for speed: float in [3.0, -1.0]:
		body.set("wish", Vector3(speed, 0, 0))
		character.wish_velocity = Vector3(speed, 0, 0)
		await frames(70)
		var wanted := reason if speed > 0 else FootholdWorld.BLOCKED_NONE
		check_equal(body.foothold_get_blocked_by(), wanted, "the body's reason")
		check_equal(character.get_blocked_by(), wanted, "the character's reason")
