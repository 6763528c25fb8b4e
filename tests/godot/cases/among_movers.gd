extends "res://stock_case.gd"
## A swapped body among things that scripts move, with the stock node as the control.


func test_an_enemy_whose_position_is_written_holds_it_off() -> void:
	add_floor()
	for kind: String in CLASSES:
		for speed: float in [1, 2, 5]:
			var enemy: Variant = add_of(kind, Vector3(2, 0, 0))
			enemy.collision_layer = 1
			var body: Variant = add_of(kind, Vector3.ZERO)
			for _frame: int in 60:
				await walk(body, Vector3(3, 0, 0), 1)
				enemy.position.x -= speed * DT
			var what := "%s's distance at %s m/s" % [kind, speed]
			check_near(enemy.position.x - body.position.x, 2 * RADIUS, 2 * speed * DT + 0.03, what)
			check(body.is_on_wall(), kind + " is on a wall")
			enemy.free()


func test_a_light_rigid_enemy_holds_it_off() -> void:
	add_floor()
	for kind: String in CLASSES:
		var enemy := RigidBody3D.new()
		enemy.gravity_scale = 0
		add_solid(box(Vector3(1, 1, 4)), Vector3(2, 1, 0), enemy)
		var body: Variant = add_of(kind, Vector3.ZERO)
		for _frame: int in 90:
			await walk(body, Vector3(3, 0, 0), 1)
			enemy.position.x -= 2 * DT
		check_near(enemy.position.x - body.position.x, 0.5 + RADIUS, 0.1, kind + "'s distance")
		enemy.free()


func test_a_lift_nudges_a_flat_top_clear_of_a_ledge() -> void:
	add_solid(box(Vector3(2, 1, 8)), Vector3(-2, 2.5, 0))
	for kind: String in CLASSES:
		for overlap: float in [0.01, 0.04, 0.15]:
			var lift := add_platform(Vector3(2, 0, 0), Vector3.ZERO)
			var body: Variant = add_of(
				kind, Vector3(-0.55 - overlap, 0, 0), box(Vector3.ONE * 0.9), 0.9
			)
			await walk(body, Vector3.ZERO, 5)
			lift.velocity = Vector3.UP * 2.5
			await walk(body, Vector3.ZERO, 90)
			var what := "%s, %s m under the ledge, at height" % [kind, overlap]
			check_near(body.position.y, lift.position.y + 0.25, 0.06, what)
			lift.free()


func test_a_rigid_body_that_a_script_turns_throws_no_one() -> void:
	add_floor()
	for kind: String in CLASSES:
		for degrees: float in [3, 30, 90]:
			var mob := add_solid(box(Vector3(3, 1, 3)), Vector3.UP / 2, RigidBody3D.new())
			var body: Variant = add_of(kind, Vector3(0.6, 1.01, 0))
			await walk(body, Vector3.ZERO, 20)
			for _frame: int in 3:
				mob.rotation_degrees.y += degrees
				await walk(body, Vector3.ZERO, 1)
			body.velocity.y = 5
			await get_tree().physics_frame
			body.move_and_slide()
			check_near(body.velocity, Vector3.UP * 5, 0.1, "%s's jump at %s" % [kind, degrees])
			mob.free()


func test_a_bounce_off_an_enemy_that_is_freed_goes_straight_up() -> void:
	add_floor()
	for kind: String in CLASSES:
		var mob: Variant = add_of(kind, Vector3.ZERO, box(Vector3(6, 1, 6)), 1.0)
		mob.collision_layer = 1
		var body: Variant = add_of(kind, Vector3(2, 1.05, 0))
		while not body.is_on_floor():
			await walk(body, Vector3.ZERO, 1)
			mob.velocity = Vector3(10, 0, 0)
			mob.move_and_slide()
		mob.free()
		await drive(body, Vector3.UP * 8, 1)
		check_near(body.velocity, Vector3.UP * 8, 0.01, kind + "'s bounce")


func test_a_static_floor_that_is_dropped_falls_away() -> void:
	var counts := []
	for kind: String in CLASSES:
		var deck := add_solid(box(Vector3(2, 1, 2)), Vector3.DOWN / 2)
		var body: Variant = add_of(kind, Vector3.ZERO)
		await walk(body, Vector3.ZERO, 5)
		var frame := 0
		while body.is_on_floor():
			frame += 1
			deck.position.y -= 15 * frame * DT * DT
			await walk(body, Vector3.ZERO, 1)
		counts.append(frame)
		deck.free()
	check_near(counts[1], counts[0], 2, "its frames on the floor")


## Games tell that a player is crushed in this way.
func test_crushed_it_is_on_the_floor_and_the_ceiling() -> void:
	add_floor()
	for kind: String in CLASSES:
		for shape: Shape3D in [capsule(), box(Vector3(0.8, HEIGHT, 0.8))]:
			for speed: float in [-1, 1]:
				var mover := add_platform(Vector3.UP * (0.1 if speed > 0 else 2.8), Vector3.ZERO)
				var roof := add_solid(box(Vector3(9, 1, 9)), Vector3.UP * 2.9)
				var body: Variant = add_of(kind, Vector3.UP * 0.1, shape)
				await walk(body, Vector3.ZERO, 15)
				mover.velocity = Vector3.UP * speed
				var pinned := 0
				for _frame: int in 40:
					await drive(body, Vector3.DOWN, 1)
					pinned += int(body.is_on_floor() and body.is_on_ceiling())
				# Jolt does not tell the stock node of a press that follows it down.
				if kind != CLASSES[0] or speed > 0:
					check(pinned >= 3, "%s, %s at %s: %d frames" % [kind, shape, speed, pinned])
				mover.free()
				roof.free()
