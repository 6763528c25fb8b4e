extends "res://case.gd"
## What runs into a FootholdCharacter3D, or hangs from it.


func add_missile(at: Vector3, size: float, mass: float, speed: float) -> RigidBody3D:
	var missile := RigidBody3D.new()
	missile.mass = mass
	missile.collision_mask = 2
	missile.gravity_scale = 0
	missile.continuous_cd = speed > 20
	missile.linear_velocity = Vector3(speed, 0, 0)
	missile.contact_monitor = true
	missile.max_contacts_reported = 4
	return add_solid(box(Vector3.ONE * size), at, missile)


func test_a_bullet_is_signalled_and_drags_no_one() -> void:
	add_floor()
	for has_body: bool in [false, true]:
		for speed: float in [3.0, 10.0, 25.0]:
			for height: float in [0.1, 1.0, 1.6]:
				var enemy := add_character(Vector3.UP * 0.01)
				enemy.engine_body = has_body
				var bullet := add_missile(Vector3(-1.5, height, 0), 0.1, 0.01, speed)
				var told: Array[Node] = []
				bullet.body_entered.connect(told.append)
				var note := func(other: Node, _at: Vector3, _normal: Vector3) -> void:
					told.append(other)
				enemy.contact_began.connect(note)
				await frames(50)
				var shot := "at %s m/s and %s m, with engine_body %s" % [speed, height, has_body]
				check_near(enemy.position, Vector3.UP * 0.01, 0.001, "its place " + shot)
				# One that bounces off may tumble against it again.
				var hits := told.count(bullet)
				check(hits == 1 or has_body and hits > 1, "%d signals %s" % [hits, shot])
				check_equal(enemy in told, has_body, "the bullet's signal " + shot)
				enemy.free()
				bullet.free()


func test_a_boulder_pushes_it_or_stops_at_its_engine_body() -> void:
	add_floor()
	for has_body: bool in [false, true]:
		var enemy := add_character(Vector3.UP * 0.01)
		enemy.engine_body = has_body
		var boulder := add_missile(Vector3(-2, 1, 0), 1, 500, 3)
		await frames(90)
		check_near(enemy.position.x, boulder.position.x + 0.81, 0.1, "its x")
		check(has_body or enemy.position.x > 0.5, "it is pushed to %s" % enemy.position)
		enemy.free()
		boulder.free()


func test_a_child_on_its_layer_does_not_push_it() -> void:
	add_floor()
	var enemies: Array[FootholdCharacter3D] = []
	for type: String in ["StaticBody3D", "AnimatableBody3D", "CharacterBody3D", "CSGBox3D"]:
		var enemy := add_character(Vector3(0, 0.01, 3 * enemies.size()))
		enemy.collision_layer = 1
		enemy.engine_body = enemies.size() % 2 == 0
		var arm := Node3D.new()
		var child: Node3D = ClassDB.instantiate(type)
		child.position = Vector3(0.3, 1, 0)
		if child is CSGBox3D:
			child.use_collision = true
		else:
			child.set("sync_to_physics", false)
			give_shape(child, box(Vector3.ONE))
		arm.add_child(child)
		enemy.add_child(arm)
		enemy.instant_velocity = true
		enemies.append(enemy)
	await frames(40)
	for enemy: FootholdCharacter3D in enemies:
		check_near(enemy.position.x, 0, 0.001, "x with %s" % enemy.get_child(0).get_child(0))
		enemy.wish_velocity = Vector3(3, 0, 0)
	await frames(40)
	for enemy: FootholdCharacter3D in enemies:
		check_near(enemy.position.x, 2, 0.001, "x after a walk")


func test_a_crate_is_no_obstacle_while_it_is_carried() -> void:
	add_floor()
	var enemy := add_character(Vector3.UP * 0.01)
	enemy.instant_velocity = true
	enemy.wish_velocity = Vector3(3, 0, 0)
	var crate := add_solid(box(Vector3.ONE), Vector3(1, 1, 0))
	await frames(20)
	crate.reparent(enemy)
	await frames(40)
	check_near(enemy.position.x, 0.19 + 2, 0.06, "x with the crate in hand")
	crate.reparent(self)
	await frames(20)
	check(enemy.is_on_wall(), "the crate blocks once it is put down")
