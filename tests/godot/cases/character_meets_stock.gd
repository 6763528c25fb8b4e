extends "res://stock_case.gd"
## A FootholdCharacter3D's engine body and the engine's own bodies must not drive each other on.


func test_a_stock_player_does_not_push_it() -> void:
	add_floor()
	var prism := ConvexPolygonShape3D.new()
	prism.points = PackedVector3Array(
		range(8).map(AABB(Vector3(-0.3, -0.9, -0.3), Vector3(0.6, 1.8, 0.6)).get_endpoint)
	)
	for shape: Shape3D in [null, box(Vector3(0.6, 1.8, 0.6)), prism]:
		for start: Vector3 in [Vector3(0.05, 2.2, 0), Vector3(-2, 0, 0)]:
			var enemy := add_character(Vector3.ZERO)
			enemy.engine_body = true
			enemy.collision_mask = 3
			if shape:
				enemy.shapes = [shape]
				enemy.shape_transforms = [Transform3D(Basis.IDENTITY, Vector3.UP * 0.9)]
			var player: Variant = add_of("CharacterBody3D", start)
			player.collision_mask = 3
			await walk(player, Vector3.ZERO if start.y else Vector3(6, 0, 0), 120)
			check(player.is_on_floor() and player.position.x < 0.1, "the player has met it")
			check_near(enemy.position, Vector3.UP * 0.01, 0.02, "%s, met from %s," % [shape, start])
			enemy.free()
			player.free()


func test_a_ball_that_rolls_under_its_fall_does_not_launch_it() -> void:
	add_floor()
	for radius: float in [0.05, 0.1, 0.25]:
		for start: int in 8:
			var enemy := add_character(Vector3.UP * 0.6)
			enemy.engine_body = true
			var ball := RigidBody3D.new()
			ball.mass = 0.4
			ball.collision_mask = 3
			ball.linear_velocity = Vector3(-8, 0, 0)
			ball.angular_velocity = Vector3(0, 0, 8 / radius)
			var sphere := SphereShape3D.new()
			sphere.radius = radius
			add_solid(sphere, Vector3(1.7 + start * 0.15, radius, 0.03), ball)
			var fastest := 0.0
			for _frame: int in 50:
				await frames(1)
				fastest = maxf(fastest, enemy.velocity.length())
			# A free fall reaches 3.4 m/s.
			check(fastest < 4, "%s m/s, at radius %s and start %d" % [fastest, radius, start])
			enemy.free()
			ball.free()
