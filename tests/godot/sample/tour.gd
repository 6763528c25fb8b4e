extends Node
## Plays the sample with its own controls. The harness adds this to a copy of it as an autoload,
## and exports that. After "--", a folder receives a picture of each stop.

var _failures := 0
var _passes := 0
var _player: FootholdBody3D


func _ready() -> void:
	await frames(20)
	await tour_side_by_side()
	await tap("next_scene")
	await frames(20)
	_player = get_tree().current_scene.get_node("Player")
	await tour_steps()
	await tap("record")
	await tour_movers()
	await _check_recording()
	await tour_obstacles()
	await tour_crowd()
	await tour_chase()
	await tour_assist()
	await tour_arena()
	await tour_train()
	await tour_ride()
	await tour_horde()
	await tour_course()
	print("%d passed, %d failed" % [_passes, _failures])
	get_tree().quit(1 if _failures else 0)


## The platform rests at the near bank every 360 frames, and at the far one 180 frames later.
func tour_side_by_side() -> void:
	var scene := get_tree().current_scene
	var stock: CharacterBody3D = scene.get_node("Stock")
	var ours: FootholdBody3D = scene.get_node("Foothold")
	check(stock.get_class() == "CharacterBody3D", "the sample opens on a stock body and ours")
	await picture("side-by-side-start")
	await hold(["move_forward"], 105)
	check(absf(ours.position.z + 6) < 0.02, "the seams cost ours nothing: %s" % ours.position)
	check(absf(stock.position.z + 6) < 0.5, "the stock body crosses them: %s" % stock.position)
	await tap("toggle_steps")
	await frames(220)
	await hold(["move_forward"], 27)
	await frames(155)
	for body: Node3D in [stock, ours]:
		check(absf(body.position.z + 11.2) < 0.1, "the platform carries one to %s" % body.position)
	await hold(["move_forward"], 90)
	var camera := Camera3D.new()
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	camera.fov = 45
	camera.look_at_from_position(Vector3(11.5, 8, -1), Vector3(0, 0, -10.5))
	scene.add_child(camera)
	camera.make_current()
	await picture("side-by-side")
	camera.free()
	await hold(["move_forward"], 30)
	check(absf(ours.position.y - 1.6) < 0.01 and scene.held_back[ours] == 0, "ours climbs")
	check(stock.position.y < 0.2 and scene.held_back[stock] > 1, "the first step stops the other")
	await tap("toggle_debug")
	await hold(["move_left"], 120)
	check(stock.position.y > -4, "one that falls off is put back")


func tour_steps() -> void:
	await hold(["move_forward"], 108)
	await picture_from("playground", Vector3(-0.45, 0.1, 0), 17)
	await hold(["move_forward"], 45)
	check(absf(_player.position.y - 2) < 0.01, "the stairs lead to the terrace")
	await tap("toggle_steps")
	await put(Vector3(0, 0, 0))
	await hold(["move_forward"], 60)
	check(_player.position.y < 0.2, "with steps off, they block")
	await tap("toggle_steps")
	await tap("toggle_debug")
	await hold(["move_forward"], 32)
	await picture_from("debug", Vector3(-0.3, 1.0, 0), 4)
	await tap("toggle_debug")
	for x: float in [-3.4, -6.4, -9.4]:
		await put(Vector3(x, 0, -0.2))
		await hold(["move_forward"], 110)
		check((_player.position.y > 1.99) == (x > -9), "only the green slopes are climbed")


func tour_movers() -> void:
	var lift: Node3D = get_tree().current_scene.get_node("Lift")
	await put(lift.position + Vector3.UP * 0.3)
	var highest := 0.0
	for _frame: int in 540:
		await frames(1)
		highest = maxf(highest, _player.position.y)
	check(absf(highest - 4.5) < 0.02, "the lift reaches the tower")
	await put(Vector3(10.5, 0.3, 0))
	await frames(120)
	var from_middle := (_player.position - Vector3(8.5, 0.25, 0)).length()
	check(_player.position.z < -1.5 and absf(from_middle - 2) < 0.02, "the turntable carries")


func _check_recording() -> void:
	await tap("record")
	var replay := FootholdSimulation.new()
	replay.open_replay(FileAccess.get_file_as_bytes(Recorder.path))
	DirAccess.remove_absolute(Recorder.path)
	check(replay.get_replay_state().last_tick > 600, "a key records the ride, and saves it")


func tour_obstacles() -> void:
	var crate: Node3D = get_tree().current_scene.get_node("Crate4")
	var crate_was := crate.position
	await put(Vector3(crate_was.x, 0, crate_was.z + 1.5))
	await hold(["move_forward"], 90)
	check(crate.position.distance_to(crate_was) > 1, "a crate is pushed")
	await put(Vector3(-10.5, 0, 5))
	await hold(["move_forward"], 30)
	check(_player.position.z > 4, "the crawl space is too low to walk into")
	await hold(["move_forward", "crouch"], 60)
	await frames(5)
	check(_player.position.z < 3 and _player.is_crouching(), "there is no standing up in it")
	await tap("toggle_wall_sliding")
	await put(Vector3(21, 0, 10))
	await hold(["move_forward", "move_right"], 60)
	check(_player.position.z > 9, "with wall sliding off, a wall stops it")


func tour_crowd() -> void:
	await tap("next_scene")
	await frames(100)
	await picture("crowd")
	var crowd := get_tree().current_scene.find_children("", "FootholdCharacter3D", false, false)
	var walking := crowd.filter(
		func(one: FootholdCharacter3D) -> bool:
			return one.is_on_floor() and one.velocity.length() > 1
	)
	check(crowd.size() == 2000 and walking.size() > 1900, "%d of a crowd walk" % walking.size())


## The player runs laps until the seeker is fast enough.
func tour_chase() -> void:
	await tap("next_scene")
	await frames(5)
	var game := get_tree().current_scene
	var lap: Array[String] = ["move_right", "move_forward", "move_left", "move_back"]
	await tap("toggle_debug")
	var legs := 0
	while not game.is_caught and legs < 20:
		await hold([lap[legs % 4]], 140 if legs % 2 else 270)
		if legs == 0:
			await picture("chase")
			await tap("toggle_debug")
		legs += 1
	await picture("caught")
	check(game.is_caught and legs > 1, "the seeker catches the player, after %d legs" % legs)
	check(game.get_node("Hud/Collisions").text == "Collisions: 0", "and runs into nothing")
	await tap("toggle_wall_sliding")
	await tap("toggle_wall_sliding")
	await tap("jump")
	await frames(400)
	check(not game.is_caught and game.collisions() > 0, "without avoidance it collides")


func tour_assist() -> void:
	await tap("next_scene")
	await frames(5)
	var body: RigidBody3D = get_tree().current_scene.get_node("Player")
	await hold(["move_forward"], 150)
	await picture("assist")
	await hold(["move_forward"], 150)
	check(absf(body.position.y - 1.5) < 0.05, "the rigid body gets to %s" % body.position)
	await tap("toggle_steps")
	await hold(["jump"], 2)
	await hold(["move_forward"], 300)
	check(absf(body.position.z + 14.1) < 0.1, "without the lift it stops at %s" % body.position)


func tour_arena() -> void:
	await tap("next_scene")
	await frames(3)
	var arena := get_tree().current_scene
	var graph: FootholdSurfaceGraph = arena.get_node("Graph")
	await graph.updated
	await tap("jump")
	await hold(["move_left"], 200)
	check(arena.player.get_center().y > 3 and arena.player.is_on_floor(), "a wall is crawled up")
	await picture("arena_wall")
	await tap("crouch")
	await frames(90)
	await tap("place_field")
	await tap("toggle_debug")
	await frames(30)
	await picture("arena_graph")
	await tap("toggle_debug")
	for _frame: int in 3600:
		if arena.times_caught == 0:
			await frames(1)
	check(arena.times_caught > 0, "the bot finds and catches a player who stays put")
	arena.set_physics_process(false)
	await tour_sniper(arena)


## The two are 30 m apart, which is farther than they can launch or see.
func tour_sniper(arena: Node3D) -> void:
	var player: FootholdCharacter3D = arena.player
	var bot: FootholdCharacter3D = arena.bot
	var start := Vector3(0, 0.01, 15)
	player.fields.pop_front().free()
	player.position = start
	player.energy = 35
	await frames(2)
	check(not player.is_known_to(bot), "a distant player is hidden")
	var aim := player.aim(Vector3.FORWARD)
	check(aim.outcome == FootholdSurfaceGraph.AIM_OUT_OF_RANGE, "the bot is past launch range")
	var energy: float = player.energy
	check(player.snipe(Vector3.FORWARD) and arena.bots_shot == 1, "the sniper reaches it")
	check(is_equal_approx(player.energy, energy - 10), "a bullet costs 10 energy")
	check(player.is_known_to(bot), "a shot reveals the shooter at once")
	check(not player.snipe(Vector3.FORWARD), "it must reload")
	player.place_field(Vector3.FORWARD)
	await frames(70)
	check(player.position.distance_to(start) < 0.001, "the shooter has not moved")
	check(player.snipe(Vector3.FORWARD) and arena.bots_shot == 2, "its own field lets it through")
	bot.place_field(Vector3.BACK)
	await frames(70)
	check(player.snipe(Vector3.FORWARD) and arena.bots_shot == 2, "the enemy's field stops it")
	await frames(70)
	player.energy = 9
	check(not player.snipe(Vector3.FORWARD) and player.energy == 9, "it needs the energy")
	await frames(180)
	check(not player.is_known_to(bot), "the shooter is hidden again")


## The cars are 14 m long and 2 m apart. The player starts in the middle of the last.
func tour_train() -> void:
	await tap("next_scene")
	await frames(30)
	var train := get_tree().current_scene
	var car: Node3D = train.get_node("Cars/Car1")
	_player = train.get_node("Player")
	Input.action_press("move_forward")
	await frames(80)
	await hold(["jump"], 1)
	var start := _player.position - car.position
	await frames(30)
	await picture_from("train", Vector3(-0.3, 0.6, 0), 9)
	for _frame: int in 90:
		if not _player.is_on_floor():
			await frames(1)
	Input.action_release("move_forward")
	var flown := _player.position - car.position - start
	var length: float = _player.WALK_SPEED * 2 * _player.JUMP_SPEED / 9.8
	check(train.velocity.length() == train.SPEED, "the train is at full speed")
	check(flown.distance_to(Vector3.FORWARD * length) < 0.15, "a jump on it covers %s" % flown)
	check(_player.foothold_get_floor() == train.get_node("Cars/Car2"), "and clears the gap")
	await hold(["move_right"], 45)
	await frames(60)
	check(_player.foothold_get_floor() == car, "one who falls off is put back")


## The gate is 1.6 m wide, at z = -8. The dog is 4.1 m long.
func tour_ride() -> void:
	await tap("next_scene")
	await frames(30)
	var dog: FootholdCharacter3D = get_tree().current_scene.get_node("Dog")
	_player = get_tree().current_scene.get_node("Player")
	await hold(["move_forward"], 92)
	await picture_from("ride", Vector3(-0.25, 0.9, 0), 7)
	await hold(["move_forward"], 28)
	await hold(["move_right"], 20)
	check(absf(dog.rotation_degrees.y) < 30, "in the gate it turns to %s" % dog.rotation_degrees)
	await hold(["move_forward"], 120)
	await hold(["move_right"], 60)
	check(dog.position.z < -12 and dog.basis.z.x < -0.999, "beyond the gate it turns")
	check(dog.to_local(_player.position).distance_to(Vector3.UP) < 0.03, "its rider is still on it")


## The player stands on the gallery, and then in the yard with the doors closed.
func tour_horde() -> void:
	await tap("next_scene")
	await frames(5)
	var game := get_tree().current_scene
	_player = game.get_node("Player")
	var camera := Camera3D.new()
	camera.fov = 45
	camera.look_at_from_position(Vector3(9, 30, 26), Vector3(0, 0, 2))
	game.add_child(camera)
	camera.make_current()
	await frames(330)
	await picture("horde")
	await tap("toggle_debug")
	await picture("navmesh")
	await tap("toggle_debug")
	await _gather(game, "come upstairs")
	await tap("place_field")
	await put(Vector3(0, 0, 15))
	await _gather(game, "get round the closed doors")
	await picture("horde-outside")


func _gather(game: Node, what: String) -> void:
	for _second: int in 90:
		await frames(60)
		if game.count_arrived() == game.COUNT:
			break
	var is_near := func(enemy: Node3D) -> bool:
		var offset := enemy.position - _player.position
		return offset.length() < 10 and absf(offset.y) < 0.1
	var near := game.find_children("", "FootholdCharacter3D", false, false).filter(is_near).size()
	check(near == game.COUNT and game.count_arrived() == near, "%d of the horde %s" % [near, what])


func tour_course() -> void:
	await tap("next_scene")
	await frames(20)
	var run: Node = preload("course_run.gd").new()
	add_child(run)
	await run.play(get_tree().current_scene)


func check(holds: bool, what: String) -> void:
	_passes += 1 if holds else 0
	_failures += 0 if holds else 1
	if not holds:
		print(
			"FAILED: ", what, ", with the player at ", _player.position if _player else Vector3.INF
		)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame


func put(place: Vector3) -> void:
	_player.put(place, null)
	await frames(10)


func hold(actions: Array[String], frame_count: int) -> void:
	for action: String in actions:
		Input.action_press(action)
	await frames(frame_count)
	for action: String in actions:
		Input.action_release(action)


func tap(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)
	await frames(2)


func picture_from(title: String, turn: Vector3, distance: float) -> void:
	var orbit: SpringArm3D = _player.get_node("Orbit")
	var camera: Camera3D = orbit.get_node("Camera")
	var usual := orbit.rotation
	orbit.rotation = turn
	camera.position.z = distance
	await picture(title)
	orbit.rotation = usual


## Nothing else is rendered, because that is slow without a graphics card.
func picture(title: String) -> void:
	for folder: String in OS.get_cmdline_user_args():
		get_viewport().get_camera_3d().force_update_transform()
		RenderingServer.force_draw()
		RenderingServer.force_draw()
		var image := get_viewport().get_texture().get_image()
		image.save_jpg(folder.path_join("godot-%s.jpg" % title), 0.9)
	await frames(1)
