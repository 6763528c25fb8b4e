extends "res://case.gd"
## Jumping on what moves, and going with a body.

const FAST := Vector3(30, 0, 0)
## Seconds in the air, for a FootholdCharacter3D's default jump.
const FLIGHT := 2 * 5.0 / 9.8
const CLOSE := 0.01


## Its origin is on its top. It has too many shapes to be mirrored whole, and the first is far away.
func add_train(at: Vector3, velocity: Vector3) -> AnimatableBody3D:
	var train: AnimatableBody3D = preload("res://platform.gd").new()
	for plank: int in 40:
		give_shape(train, box(Vector3(1, 0.5, 6)), Vector3(plank - 30, -0.25, 0))
	train.position = at
	train.velocity = velocity
	add_child(train)
	return train


func add_flyer(feet: Vector3) -> FootholdCharacter3D:
	var flyer := add_character(feet)
	flyer.flying = true
	return flyer


## Where `node` is on `body`. Between frames, no character has followed its last step.
func place_on(body: Node3D, node: Node3D) -> Vector3:
	return body.to_local(node.position + body.velocity * DT)


func colliders() -> int:
	return FootholdWorld.of(self).get_statistics().colliders


func check_a_jump(velocity: Vector3) -> void:
	var train := add_train(Vector3.ZERO, velocity)
	var character := add_character(Vector3(0, 100, 100))
	character.instant_velocity = true
	await frames(3)
	character.teleport_into(train.position + Vector3(0, 0.5, 0), train)
	await frames(40)
	var what := "at %s, the " % velocity
	check_near(place_on(train, character), Vector3.UP * character.skin, CLOSE, what + "start")
	character.wish_velocity = Vector3(2, 0, 0)
	character.jump = true
	await frames(30)
	check_near(character.get_state().frame_velocity, velocity, 0.05, what + "frame's velocity")
	for _frame: int in 90:
		if not character.is_on_floor():
			await frames(1)
	var landing := Vector3(2 * FLIGHT, character.skin, 0)
	check_near(place_on(train, character), landing, 2 * 2 * DT, what + "landing")
	check_near(character.velocity, Vector3(2, 0, 0), 0.05, what + "velocity")
	character.free()
	train.free()


func test_a_jump_on_a_fast_deck() -> void:
	await check_a_jump(FAST)
	await check_a_jump(Vector3(-200, 0, 0))


func test_a_jump_on_a_rising_lift() -> void:
	await check_a_jump(Vector3(0, 10, 0))


func test_a_wall_on_a_fast_deck_is_met_where_it_is() -> void:
	for speed: float in [100, -100]:
		var train := add_train(Vector3(0, speed, 0), Vector3(speed, 0, 0))
		give_shape(train, box(Vector3(0.2, 3, 6)), Vector3(-1.5, 1.5, 0))
		give_shape(train, box(Vector3(0.2, 3, 6)), Vector3(6.1, 1.5, 0))
		var character := add_character(Vector3(0, 0, 100))
		await frames(3)
		character.teleport_into(train.position + Vector3(0, 0.2, 0), train)
		await frames(30)
		check_near(place_on(train, character).x, 0.0, CLOSE, "x beside the first wall")
		character.wish_velocity = Vector3(6, 0, 0)
		await frames(90)
		var stop := 6 - character.radius - character.skin
		check_near(place_on(train, character).x, stop, CLOSE, "x at the second wall")


func test_an_attached_flyer_goes_with_a_distant_body() -> void:
	var ship := add_platform(Vector3.ZERO, FAST)
	var flyer := add_flyer(Vector3(0, 50, 0))
	await frames(3)
	var place := ship.to_local(flyer.position)
	flyer.attach_to(ship)
	await frames(100)
	FootholdWorld.of(self).sync()
	await frames(10)
	check_equal(flyer.get_attachment(), ship, "the attachment")
	check_near(place_on(ship, flyer), place, CLOSE, "the place")
	check_near(flyer.velocity, Vector3.ZERO, CLOSE, "the velocity")
	flyer.attach_to(null)
	check_near(flyer.velocity, FAST, CLOSE, "the velocity once freed")
	await frames(40)
	check(flyer.get_attachment() == null and colliders() == 0, "nothing is left")


func test_an_attachment_is_rolled_back_and_ends_with_its_body() -> void:
	var ship := add_train(Vector3.ZERO, Vector3.ZERO)
	var flyer := add_flyer(Vector3(0, 50, 0))
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	flyer.attach_to(ship)
	await frames(3)
	world.save(snapshot)
	flyer.attach_to(null)
	await frames(5)
	world.restore(snapshot)
	await frames(5)
	check_equal(flyer.get_attachment(), ship, "the attachment after a restore")
	var bytes := world.save_character(flyer)
	flyer.attach_to(null)
	world.load_character(flyer, bytes)
	await frames(5)
	check_equal(flyer.get_attachment(), ship, "the attachment after a load")
	ship.free()
	await frames(2)
	check(flyer.get_attachment() == null and colliders() == 0, "nothing is left")


func test_a_goal_goes_with_a_distant_body() -> void:
	var ship := add_platform(Vector3.ZERO, Vector3(0, 0, 2))
	var flyer := add_flyer(Vector3(0, 50, 0))
	flyer.arrive(Vector3(5, 50, 0))
	flyer.attach_goal_to(ship)
	await frames(120)
	ship.velocity = Vector3.ZERO
	await frames(120)
	var goal := Vector3(5, 50, ship.position.z)
	check_near(flyer.position, goal, FootholdSteering.new().arrival_distance, "the position")
	flyer.stop_steering()
	await frames(2)
	check_equal(colliders(), 0, "the number of colliders")


func test_what_cannot_be_a_frame_is_refused() -> void:
	var ship := add_platform(Vector3.ZERO, Vector3.ZERO)
	var flyer := add_flyer(Vector3(0, 5, 0))
	var outside := StaticBody3D.new()
	var empty := StaticBody3D.new()
	add_child(empty)
	flyer.attach_to(ship)
	expect_in_log("is not in this world")
	flyer.attach_to(outside)
	expect_in_log("has no enabled shape")
	flyer.teleport_into(Vector3.ZERO, empty)
	expect_in_log("is a Foothold character")
	flyer.attach_to(add_body(Vector3(9, 0, 0)))
	expect_in_log("position")
	flyer.teleport_into(Vector3.INF, add_floor())
	expect_in_log("has no goal")
	flyer.attach_goal_to(ship)
	await frames(2)
	check_equal([flyer.get_attachment(), flyer.position], [ship, Vector3(0, 5, 0)], "the flyer")
	outside.free()


func test_a_wall_pushes_a_row() -> void:
	add_floor()
	var wall := add_platform(Vector3(-4, 1.2, 0), Vector3(2, 0, 0))
	var row: Array[FootholdCharacter3D] = []
	var crushes: Array[Object] = []
	for index: int in 4:
		row.append(add_character(Vector3(index, 0.01, 0)))
		row[-1].collision_mask = 3
		row[-1].crushed.connect(crushes.append)
	await frames(150)
	for index: int in 4:
		var one := row[index]
		var x := 3 + one.radius + one.skin + index * (2 * one.radius + one.skin)
		check_near(place_on(wall, one).x, x, 0.04, "the place of number %d" % index)
	check_equal(crushes, [], "what crushed them")


func test_an_attached_body_jumps_as_on_the_ground() -> void:
	var train := add_train(Vector3.ZERO, Vector3.ZERO)
	var mover := add_mover(Vector3(0, 0.05, 0))
	await frames(15)
	mover.foothold_attach_to(train)
	train.velocity = FAST
	await frames(5)
	mover.wish = Vector3(2, 0, 0)
	mover.jump = true
	await frames(30)
	check_equal(mover.foothold_get_attachment(), train, "the attachment")
	check_near(mover.foothold_get_frame_velocity(), FAST, CLOSE, "the frame's velocity")
	check_near(mover.get_last_motion().x, 2 * DT, 0.001, "its own motion")
	mover.position.z += 1
	await frames(40)
	check_near(place_on(train, mover), Vector3(2 * 70 * DT, 0, 1), CLOSE, "the place")
	mover.wish = Vector3.ZERO
	mover.jump = true
	await frames(10)
	mover.foothold_attach_to(null)
	check_near(mover.velocity.x, FAST.x, CLOSE, "the speed once freed in the air")


func test_frames_in_a_simulation() -> void:
	add_platform(Vector3.ZERO, Vector3.ZERO).set_meta("foothold_key", 7)
	var flyer := FootholdCharacter3D.new()
	flyer.key = 1
	flyer.flying = true
	add_child(flyer)
	var simulation := FootholdSimulation.new()
	simulation.load_level(FootholdWorld.of(self).export_level())
	simulation.load_characters(FootholdWorld.of(self).save_characters())
	check(simulation.attach_to(1, 7) and simulation.teleport_into(1, Vector3.UP, 7), "it boards")
	simulation.set_pose(7, FAST * DT + Vector3.DOWN * 0.25, Quaternion.IDENTITY, DT)
	simulation.tick(DT)
	check_near(simulation.get_state(1).position, Vector3.UP + FAST * DT, CLOSE, "the position")
	check_near(simulation.get_state(1).frame_velocity, FAST, CLOSE, "the frame's velocity")
	expect_in_log("no collider has the key 8")
	check(not simulation.attach_to(1, 8) and simulation.get_attachment(1) == 7, "it stays")
	check(simulation.attach_to(1, 0) and simulation.get_attachment(1) == 0, "it is freed")
