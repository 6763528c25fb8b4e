extends "res://case.gd"
## Force drive and the step lift.


func test_a_force_driven_character_climbs_only_with_the_lift() -> void:
	add_floor()
	add_stairs(1, 0.3, 3)
	var character := add_character(Vector3(0, 0.01, 0))
	character.force_driven = true
	character.step_mode = FootholdWorld.STEP_OFF
	character.wish_velocity = Vector3(3, 0, 0)
	await frames(40)
	check_near(character.position.y, character.skin, 0.002, "the height with the lift off")
	character.step_mode = FootholdWorld.STEP_LIFT
	await frames(60)
	check_near(character.position.y, 0.9 + character.skin, 0.002, "the height with the lift on")


func test_force_driven_characters_trade_momentum() -> void:
	add_floor()
	var pair: Array[FootholdCharacter3D] = []
	for x: int in 2:
		pair.append(add_character(Vector3(x, 0.01, 0)))
		pair[-1].force_driven = true
		pair[-1].floor_braking = 0
		pair[-1].collision_mask = 3
	pair[0].velocity = Vector3(4, 0, 0)
	await frames(30)
	check_near(pair[1].velocity.x, 2.0, 0.1, "the speed of the one that was hit")
