extends "res://case.gd"
## Feelers on each kind of node, and goals.


func add_post(x: float) -> void:
	add_solid(box(Vector3(0.8, 3, 0.8)), Vector3(x, 1.5, 0.1))


func add_rigid_player() -> FootholdAssist3D:
	var body := RigidBody3D.new()
	give_shape(body, capsule(), Vector3.UP * HEIGHT / 2)
	body.lock_rotation = true
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = 0
	var assist := FootholdAssist3D.new()
	body.add_child(assist)
	add_child(body)
	return assist


## Pushes it along +X at 4 m/s, and returns where it gets to.
func push(assist: FootholdAssist3D, frame_count: int) -> Vector3:
	var body: RigidBody3D = assist.get_parent()
	for _frame: int in frame_count:
		await frames(1)
		var shortfall := assist.assist(Vector3(4, 0, 0), DT) - body.linear_velocity
		body.apply_central_force((shortfall.slide(Vector3.UP) / DT).limit_length(20))
	return body.position


func test_feelers_take_a_character_past_a_post() -> void:
	add_floor()
	add_post(3)
	var character := add_character(Vector3(0, 0.01, 0))
	character.wish_velocity = Vector3(4, 0, 0)
	await frames(60)
	check_near(character.position.x, 2.6 - 0.31, 0.002, "without feelers, x")
	character.position = Vector3(0, 0.01, 0)
	character.steering = FootholdSteering.new()
	await frames(90)
	check(character.position.x > 4, "with them it gets to %s" % character.position)
	check_equal(character.get_steering_state().collisions, 0, "the count of collisions")


func test_feelers_take_a_body_past_a_post() -> void:
	add_floor()
	add_post(3)
	var body := add_body(Vector3(0, 0.01, 0))
	body.foothold_steering = FootholdSteering.new()
	for _frame: int in 90:
		await frames(1)
		body.velocity = Vector3(4, -1, 0)
		body.move_and_slide()
		check(not body.is_on_wall(), "it touches no wall")
	check(body.position.x > 4, "it gets past")


func test_a_rigid_body_needs_feelers_for_a_post() -> void:
	add_floor()
	add_post(3)
	var assist := add_rigid_player()
	check_near((await push(assist, 60)).x, 2.6 - RADIUS, 0.05, "without feelers, x")
	assist.get_parent().position = Vector3.ZERO
	assist.steering = FootholdSteering.new()
	check((await push(assist, 100)).x > 4, "with them it gets past")


func test_a_rigid_body_needs_the_lift_for_stairs() -> void:
	add_floor()
	# Higher than its radius, so that its round base cannot ride up them.
	for step: int in 4:
		add_solid(box(Vector3(20, 0.42, 4)), Vector3(12 + 0.8 * step, 0.42 * (step + 0.5), 0))
	var assist := add_rigid_player()
	assist.step_height = 0
	check_near((await push(assist, 90)).y, 0, 0.1, "without the lift, the height")
	assist.step_height = 0.45
	assist.steering = FootholdSteering.new()
	var end := await push(assist, 120)
	check_near(end.y, 4 * 0.42, 0.03, "with it, the height")
	check_near(end.z, 0, 0.05, "the drift to the side")


func test_a_fast_agent_sees_a_post_in_time_and_signals_its_arrival() -> void:
	add_floor()
	add_post(12)
	var agent := add_character(Vector3(0, 0.01, 0))
	agent.steering = FootholdSteering.new()
	agent.steering.speed = 12
	var arrivals: Array[Vector3] = []
	agent.goal_reached.connect(func() -> void: arrivals.append(agent.position))
	agent.arrive(Vector3(24, 0, 0))
	await frames(65)
	check(agent.velocity.length() > 11.5, "it passes at full speed")
	await frames(120)
	check_equal(arrivals.size(), 1, "the count of arrivals")
	check_near(agent.position, Vector3(24, 0, 0), 0.11, "the place")
	check_equal(agent.get_steering_state().collisions, 0, "the count of collisions")


func test_an_agent_seeks_flees_follows_and_is_blocked() -> void:
	add_floor()
	var agent := add_character(Vector3(0, 0.01, 0))
	var target := add_body(Vector3(3, 0.01, 0))
	agent.seek(target)
	await frames(70)
	check_equal(agent.get_steering_status(), FootholdSteering.STATUS_ARRIVED, "after a seek")
	agent.flee(target)
	await frames(60)
	check(agent.position.x < 0, "it flees")
	agent.follow_waypoints([Vector3(0, 0, 2), Vector3(2, 0, 2)])
	await frames(120)
	check_near(agent.position, Vector3(2, 0, 2), 0.11, "the path's end")

	add_wall(5)
	var blocks: Array[int] = []
	agent.goal_blocked.connect(func() -> void: blocks.append(agent.get_steering_status()))
	agent.seek(Vector3(8, 0, 2))
	await frames(240)
	check_equal(blocks, [FootholdSteering.STATUS_BLOCKED], "the signals at a long wall")
	agent.stop_steering()
	check_equal(agent.get_steering_status(), FootholdSteering.STATUS_IDLE, "after a stop")


func test_bad_steering_is_reported_once() -> void:
	add_floor()
	var agent := add_character(Vector3(0, 0.01, 0))
	expect_in_log("it must be a Vector3, or a Node3D in the same world")
	agent.seek(get_tree().root)
	check_equal(agent.get_steering_status(), FootholdSteering.STATUS_IDLE, "the status")
	agent.steering = FootholdSteering.new()
	agent.seek(Vector3(30, 0, 0))
	await frames(2)
	expect_in_log("speed is NaN")
	agent.steering.speed = NAN
	await frames(20)
	check_near(agent.velocity.x, 3, 0.001, "the last good speed")
	var orphan := FootholdAssist3D.new()
	add_child(orphan)
	expect_in_log("its parent must be a RigidBody3D")
	check_equal(orphan.assist(Vector3.RIGHT, DT), Vector3.RIGHT, "the wish")


func test_the_assist_adds_no_character_to_the_world() -> void:
	add_floor()
	var world := FootholdWorld.of(self)
	var before := world.save_characters()
	var assist := add_rigid_player()
	assist.steering = FootholdSteering.new()
	await push(assist, 3)
	check_equal(world.save_characters(), before, "the saved characters")
