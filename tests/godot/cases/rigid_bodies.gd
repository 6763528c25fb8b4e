extends "res://case.gd"
## The engine's rigid bodies are pushed only when a character is set to.


func add_crate(at: Vector3, mass: float, size := Vector3.ONE) -> RigidBody3D:
	var crate := RigidBody3D.new()
	crate.mass = mass
	crate.collision_mask = 3
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = 0.4
	return add_solid(box(size), at + Vector3.UP * size.y / 2, crate)


func test_by_default_it_pushes_nothing() -> void:
	add_floor()
	var crate := add_crate(Vector3(2, 0, 0), 1)
	var mover := add_mover(Vector3.ZERO)
	mover.wish = Vector3(3, 0, 0)
	await frames(90)
	check_near(crate.position.x, 2.0, 0.01, "the crate's x")
	check_near(mover.position.x, 1.5 - RADIUS, 0.01, "x")


## Friction holds 0.4 of a crate's weight, and the push is 300 N.
func test_it_pushes_what_its_force_can_move() -> void:
	add_floor()
	var light := add_crate(Vector3(2, 0, 0), 20)
	var heavy := add_crate(Vector3(2, 0, 3), 200)
	var other := add_crate(Vector3(2, 0, 6), 20)
	await frames(60)
	for z: float in [0.0, 3.0]:
		var mover := add_mover(Vector3(0, 0, z))
		mover.foothold_push_bodies = true
		mover.wish = Vector3(2, 0, 0)
	var character := add_character(Vector3(0, 0, 6))
	character.push_bodies = true
	character.wish_velocity = Vector3(2, 0, 0)
	await frames(150)
	# The walk alone is 5 m, of which 1.1 m is before the crate.
	for crate: RigidBody3D in [light, other]:
		check(
			crate.position.x > 4.5 and crate.position.x < 6.2, "a crate is at %s" % crate.position
		)
	check_near(heavy.position.x, 2.0, 0.05, "the heavy crate's x")


func test_a_script_that_accelerates_keeps_up_with_what_it_pushes() -> void:
	add_floor()
	add_crate(Vector3(1, 0, 0), 20)
	var body := add_body(Vector3.ZERO)
	body.foothold_push_bodies = true
	for _frame: int in 120:
		await frames(1)
		body.velocity = body.velocity.move_toward(Vector3(2, 0, 0), 20 * DT) + Vector3.DOWN
		body.move_and_slide()
	check_near(body.velocity.x, 2.0, 0.35, "the speed, which one frame raises by a third")


func test_its_weight_tips_a_seesaw() -> void:
	add_floor()
	add_solid(box(Vector3(0.2, 0.5, 2)), Vector3(0, 0.25, 0))
	var plank := add_crate(Vector3(0, 0.5, 0), 40, Vector3(4, 0.1, 1))
	plank.collision_mask = 1
	var mover := add_mover(Vector3(1.5, 0.65, 0))
	await frames(60)
	check_near(plank.rotation.z, 0.0, 0.01, "the tilt under a body that does not push")
	mover.foothold_push_bodies = true
	await frames(90)
	check_near(plank.rotation.z, -asin(0.5 / 1.9), 0.03, "the tilt with one end on the floor")
	check_equal(mover.foothold_get_floor(), plank, "the floor")


func test_its_weight_follows_the_gravity_of_the_space() -> void:
	var raft := add_crate(Vector3(0, -1, 0), 1000, Vector3(8, 1, 8))
	raft.gravity_scale = 0
	raft.collision_mask = 0
	var mover := add_mover(Vector3.ZERO)
	mover.foothold_push_bodies = true
	var space := get_world_3d().space
	var usual: float = PhysicsServer3D.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 0.0)
	await frames(20)
	check_near(raft.position.y, -0.5, 0.002, "the raft's height with no gravity")
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, usual)
	await frames(30)
	check(raft.position.y < -0.52, "the raft sinks under its rider")


func test_it_steps_onto_one_only_in_the_group() -> void:
	add_floor()
	var pallet := add_crate(Vector3(4, 0, 0), 500, Vector3(4, 0.25, 4))
	var mover := add_mover(Vector3.ZERO)
	mover.wish = Vector3(3, 0, 0)
	await frames(60)
	check(mover.position.x < 2, "it is blocked")
	pallet.add_to_group("foothold_steppable")
	await frames(30)
	check_equal(mover.foothold_get_floor(), pallet, "the floor")
	pallet.freeze = true
	await frames(5)
	check_equal(mover.foothold_get_floor(), pallet, "the floor once it is frozen")
