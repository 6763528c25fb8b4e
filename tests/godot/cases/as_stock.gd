extends "res://stock_case.gd"
## What games need of a swapped body with its steps on, with the stock node as the control.


func test_a_level_dash_clears_a_gap() -> void:
	add_solid(box(Vector3(4, 1, 4)), Vector3(0, -0.5, 0))
	add_solid(box(Vector3(20, 1, 4)), Vector3(16, -0.5, 0))
	for speed: float in [9, 12, 20, 40]:
		for start: int in 8:
			var body: Variant = add_of("FootholdBody3D", Vector3.LEFT * speed * DT * start / 8)
			await walk(body, Vector3.ZERO, 3)
			await drive(body, Vector3.RIGHT * speed, ceili(9 / speed / DT))
			check(body.position.x > 8, "at %s m/s it ends at %s" % [speed, body.position])
			body.free()


func test_a_rising_move_is_not_snapped() -> void:
	add_solid(box(Vector3(4, 1, 4)), Vector3(0, -0.5, 0))
	for kind: String in CLASSES:
		var body: Variant = add_of(kind, Vector3.ZERO)
		await walk(body, Vector3.ZERO, 5)
		await drive(body, Vector3(1, 0.3, 0), 10)
		check_near(body.position.y, 0.05, 0.003, kind + "'s height")


func test_a_body_that_is_lifted_snaps_back_from_within_its_snap_length() -> void:
	var platform := add_platform(Vector3.ZERO, Vector3(1, 0, 0))
	for kind: String in CLASSES:
		for lift: float in [0.02, 0.09, 0.35]:
			var body: Variant = add_of(kind, platform.position + Vector3.UP * 0.25)
			await walk(body, Vector3.ZERO, 8)
			if body is FootholdBody3D:
				body.foothold_landed.connect(func(_speed: float) -> void: check(false, "it landed"))
			var x: float = body.position.x
			body.position.y += lift
			await walk(body, Vector3.ZERO, 1)
			var what := "%s, lifted by %s," % [kind, lift]
			check_equal(body.is_on_floor(), lift < 0.1, what + " on the floor")
			check_near(body.position.x - x, DT, 0.002, what + " was carried by")
			body.free()


func test_a_round_base_rolls_over_a_rigid_plank_and_stops_at_a_crate() -> void:
	add_floor()
	for height: float in [0.03, 0.1, 0.25]:
		var plank := RigidBody3D.new()
		add_solid(box(Vector3(1, height, 2)), Vector3(2, height / 2, 0), plank)
		for kind: String in CLASSES:
			var body: Variant = add_of(kind, Vector3.ZERO)
			await walk(body, Vector3(3, 0, 0), 80)
			check_equal(body.position.x > 3, height < 0.2, "%s past %s m" % [kind, height])
		plank.free()


func test_the_default_step_is_at_most_a_third_of_the_body() -> void:
	add_floor()
	for row: Array in [
		[0.25, 0.28, false], [0.25, 0.08, true], [0.6, 0.22, false], [0.9, 0.29, true]
	]:
		var step := add_solid(box(Vector3(4, row[1], 4)), Vector3(3, row[1] / 2, 0))
		var small := capsule()
		small.radius = 0.08
		small.height = row[0]
		for shape: Shape3D in [small, box(Vector3(0.2, row[0], 0.2))]:
			var body: Variant = add_of("FootholdBody3D", Vector3.ZERO, shape, row[0])
			await walk(body, Vector3(2, 0, 0), 45)
			check_equal(body.position.y > 0.05, row[2], "%s climbs, with %s," % [shape, row])
			body.foothold_step_height = 0.31
			await walk(body, Vector3(2, 0, 0), 15)
			check_near(body.position.y, row[1], 0.005, "its height with a step height that is set")
		step.free()


func test_a_body_that_is_tweened_carries_its_rider() -> void:
	for kind: String in CLASSES:
		for mode: Tween.TweenProcessMode in [Tween.TWEEN_PROCESS_PHYSICS, Tween.TWEEN_PROCESS_IDLE]:
			var mount: Variant = add_of(kind, Vector3.DOWN, box(Vector3(3, 1, 3)), 1.0)
			mount.collision_layer = 1
			var rider: Variant = add_of(kind, Vector3(0.5, 0.01, 0))
			await walk(rider, Vector3.ZERO, 10)
			var tween := create_tween().set_process_mode(mode)
			tween.tween_property(mount, "position", Vector3(3, 0, -2), 1.0)
			await walk(rider, Vector3.ZERO, 30)
			check_near(rider.get_platform_velocity(), Vector3(3, 1, -2), 0.1, kind + "'s floor")
			await walk(rider, Vector3.ZERO, 40)
			check_near(rider.position, Vector3(3.5, 1, -2), 0.07, kind + "'s rider")
			check_near(rider.get_platform_velocity(), Vector3.ZERO, 0.01, "a stopped mount's speed")
			if mount is FootholdBody3D:
				mount.position.x += 10
				await walk(rider, Vector3.ZERO, 3)
				check_near(rider.position.x, 3.5, 0.07, "a rider whose mount is teleported")
			mount.free()
			rider.free()


func test_a_standing_body_feels_a_gravity_area() -> void:
	add_floor()
	for kind: String in CLASSES:
		var body: Variant = add_of(kind, Vector3.ZERO)
		await walk(body, Vector3.ZERO, 60)
		var area := Area3D.new()
		area.collision_mask = 2
		area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
		area.gravity = 2
		add_solid(box(Vector3.ONE * 10), Vector3.ZERO, area)
		await walk(body, Vector3.ZERO, 5)
		check_near(body.get_gravity(), Vector3.DOWN * 2, 0.001, kind + "'s gravity")
		area.free()


func test_a_ceiling_that_comes_down_gives_a_jump_its_speed() -> void:
	for kind: String in CLASSES:
		var press := add_platform(Vector3.UP * (HEIGHT + 1.5), Vector3.DOWN * 5)
		var body: Variant = add_of(kind, Vector3.ZERO)
		while not body.is_on_ceiling() and press.position.y > 0:
			await drive(body, Vector3.UP * 2, 1)
		check_near(body.velocity.y, -5.0, 0.01, kind + "'s speed")
		press.free()


func test_it_stays_on_a_wall_that_it_rests_against() -> void:
	add_wall(1)
	for kind: String in CLASSES:
		for shape: Shape3D in [capsule(), box(Vector3(0.8, HEIGHT, 0.8))]:
			var body: Variant = add_of(kind, Vector3.UP, shape)
			await drive(body, Vector3(3, 0, 0), 20)
			await drive(body, Vector3.ZERO, 10)
			check(body.is_on_wall_only(), kind + " clings")
			check_near(body.get_wall_normal(), Vector3.LEFT, 0.01, "the wall's normal")
			await drive(body, Vector3(-1, 0, 0), 2)
			check(not body.is_on_wall(), kind + " has let go")


func test_a_wall_that_pushes_it_is_a_slide_collision() -> void:
	add_floor()
	for kind: String in CLASSES:
		for shape: Shape3D in [capsule(), box(Vector3(0.8, HEIGHT, 0.8))]:
			var wall := add_platform(Vector3(-4, 1.2, 0), Vector3(2, 0, 0))
			var body: Variant = add_of(kind, Vector3.ZERO, shape)
			var met := 0
			for _frame: int in 60:
				await walk(body, Vector3.ZERO, 1)
				for index: int in body.get_slide_collision_count():
					met += int(body.get_slide_collision(index).get_collider() == wall)
			check(met > 20 or (met > 0 and kind == CLASSES[0]), "%s met it %d times" % [kind, met])
			wall.free()


func test_a_restore_puts_it_back_on_the_wall_that_it_rested_against() -> void:
	add_wall(1)
	var body: Variant = add_of("FootholdBody3D", Vector3.UP)
	await drive(body, Vector3(3, 0, 0), 20)
	await drive(body, Vector3.ZERO, 3)
	var snapshot := FootholdSnapshot.new()
	FootholdWorld.of(self).save(snapshot)
	await drive(body, Vector3(-3, 0, 0), 10)
	FootholdWorld.of(self).restore(snapshot)
	await drive(body, Vector3.ZERO, 3)
	check(body.is_on_wall_only(), "it clings again")
