extends Node
## Plays the sample's course from end to end with its own controls, as a child of the tour.

var _hero: FootholdCharacter3D
var _camera := Camera3D.new()
## A place to head for, in the space of `_frame`; or null for no stick.
var _target: Variant
var _frame: Node3D
var _heard: Array[String] = []

@onready var _tour: Node = get_parent()


func play(course: Node3D) -> void:
	_hero = course.get_node("Hero")
	_frame = course
	_camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_camera.fov = 45
	course.add_child(_camera)
	_camera.make_current()
	_hero.air_jumped.connect(func(_left: int) -> void: _heard.append("air jump"))
	_hero.wall_jumped.connect(
		func(_wall: Object, _out: Vector3) -> void: _heard.append("wall jump")
	)
	await play_ground()
	await play_towers()
	await play_throws()
	await play_sea(course.get_node("Ship"))


func _physics_process(_delta: float) -> void:
	var way := Vector3.ZERO
	if _target != null:
		way = (_frame.to_global(_target) - _hero.position).slide(Vector3.UP).normalized()
	var pushes := {"right": way.x, "left": -way.x, "back": way.z, "forward": -way.z}
	for direction: String in pushes:
		Input.action_press("move_" + direction, maxf(pushes[direction], 0.0))


func play_ground() -> void:
	await _tour.hold(["roll"] as Array[String], 16)
	await picture("roll")
	await _tour.frames(40)
	check(absf(_hero.position.z) < 0.25, "root motion takes it the animation's 3 m")
	_target = Vector3(0, 0, -200)
	await pass_z(-3.45)
	await jump_into(FootholdMoves.MODE_VAULT, "vault", 12)
	await pass_z(-7)
	Input.action_press("crouch")
	await pass_z(-9)
	Input.action_release("crouch")
	await pass_z(-10)
	check(_hero.is_crouching(), "it stays down under the roof")
	await picture("crouch", Vector3(4, 0.1, 0.5))
	await pass_z(-15.5)
	check(not _hero.is_crouching(), "and stands up beyond")
	check(absf(_hero.velocity.z + 0.4 * _hero.speed) < 0.01, "mud slows it")
	await pass_z(-19)
	_target = null
	await _tour.frames(12)
	check(_hero.velocity.z < -2, "it slides on ice")
	_target = Vector3(0, 0, -200)


func play_towers() -> void:
	await pass_z(-23.6)
	await jump_into(FootholdMoves.MODE_MANTLE, "mantle", 14)
	await pass_z(-27.6)
	await jump_into(FootholdMoves.MODE_HANG, "hang", 20)
	await jump_into(FootholdMoves.MODE_MANTLE)
	await reach(FootholdMoves.MODE_WALK)
	await go_to(Vector3(1.4, 0, -30))
	_target = Vector3(8, 0, -200)
	Input.action_press("run")
	await pass_z(-33.5)
	await picture("sprint", Vector3(-4, 0.8, 1))
	check(absf(_hero.velocity.length() - 1.6 * _hero.speed) < 0.05, "it sprints")
	await pass_z(-35.5)
	await jump_into(FootholdMoves.MODE_WALL_RUN)
	await pass_z(-40)
	await picture("wall-run", Vector3(-3, 0.8, 4))
	await pass_z(-43)
	Input.action_release("run")
	_target = Vector3(0, 0, -50)
	await press("jump", 10)
	await picture("wall-jump", Vector3(-4, 0.8, 3))
	await reach(FootholdMoves.MODE_WALK)
	check(_heard == ["wall jump"] and _hero.position.y > 3.9, "a wall jump takes it across")
	_target = Vector3(0, 0, -200)
	await pass_z(-51.7)
	await press("jump", 45)
	await press("jump", 12)
	await picture("air-jump")
	await _tour.frames(20)
	await press("dash", 6)
	await picture("dash")
	await reach(FootholdMoves.MODE_WALK)
	check("air jump" in _heard and _hero.position.y > 3.9, "an air jump and a dash clear 10 m")
	await pass_z(-65.7)
	await jump_into(FootholdMoves.MODE_WALL_SLIDE, "wall-slide", 30)
	check(absf(_hero.velocity.y + _hero.moves.wall_slide_speed) < 0.01, "it slides slowly")


func play_throws() -> void:
	await pass_z(-71)
	_target = Vector3(3, 0, -71)
	await until(func() -> bool: return _hero.get_moves_state().motions > 0, "the bumper hits it")
	_target = null
	await _tour.frames(45)
	check(_hero.position.x < 0.6, "and knocks it back")
	await go_to(Vector3(0, 0, -71))
	_target = Vector3(0, 0, -200)
	await until(func() -> bool: return _hero.position.y > 4, "the pad launches it")
	await picture("launch", Vector3(6, 0.5, 1))
	await pass_z(-78)


func play_sea(ship: Node3D) -> void:
	await reach(FootholdMoves.MODE_SWIM)
	_target = null
	await _tour.frames(180)
	check(absf(_hero.position.y + 0.6 + 0.75 * 1.8) < 0.05, "it floats with its head out")
	check(absf(_hero.velocity.x - 0.4) < 0.01, "and drifts")
	await press("crouch", 30)
	check(_hero.get_moves_state().underwater, "it dives")
	await _tour.frames(150)
	_frame = ship
	_target = Vector3(0, 0, 2.5)
	await _tour.frames(50)
	await picture("swim", Vector3(4, 2, 3))
	await reach(FootholdMoves.MODE_LADDER)
	_target = Vector3(0, 0, -20)
	await reach(FootholdMoves.MODE_WALK)
	check(_hero.get_state().floor == ship, "the net leads to the deck")
	await go_to(Vector3(3, 0, 1.5))
	_target = Vector3(3, 0, -20)
	await reach(FootholdMoves.MODE_LADDER)
	await _tour.frames(45)
	await picture("ladder", Vector3(3.5, 0.5, 3))
	_target = null
	await _tour.frames(2)
	var rung := ship.to_local(_hero.position)
	await _tour.frames(120)
	await picture("ship", Vector3(7, 2, 15))
	check(ship.to_local(_hero.position).distance_to(rung) < 0.05, "the ladder carries it")
	_target = Vector3(3, 0, -20)
	await reach(FootholdMoves.MODE_WALK)
	_target = null
	check(absf(ship.to_local(_hero.position).y - 6.2) < 0.05, "it steps off into the nest")
	await press("jump", 20)
	await press("grapple", 20)
	await picture("grapple", Vector3(0, 1, 8))
	await reach(FootholdMoves.MODE_WALK)
	check(ship.to_local(_hero.position).distance_to(Vector3(-5, 3.2, 0)) < 1, "it grapples")
	_frame = ship.get_parent()
	_target = Vector3(0, 0, -200)
	await reach(FootholdMoves.MODE_SWIM)
	await reach(FootholdMoves.MODE_MANTLE)
	await reach(FootholdMoves.MODE_WALK)
	check(_hero.get_state().floor.name == "Island", "it climbs out at the bank")
	_target = null


func check(holds: bool, what: String) -> void:
	_tour.check(holds, "%s (%s, %s)" % [what, _hero.position, _hero.velocity])


func until(holds: Callable, what: String) -> void:
	for _frame_index: int in 900:
		if holds.call():
			break
		await _tour.frames(1)
	check(holds.call(), what)


func pass_z(z: float) -> void:
	await until(func() -> bool: return _hero.position.z < z, "it passes z = %s" % z)


func go_to(place: Vector3) -> void:
	_target = place
	var is_there := func() -> bool:
		return (_frame.to_local(_hero.position) - place).slide(Vector3.UP).length() < 0.15
	await until(is_there, "it gets to %s" % place)


func reach(mode: int) -> void:
	await until(func() -> bool: return _hero.get_move_mode() == mode, "it takes mode %d" % mode)


func press(action: String, frame_count: int) -> void:
	await _tour.hold([action] as Array[String], frame_count)
	await _tour.frames(2)


## With a title, it takes a picture that many frames into the mode.
func jump_into(mode: int, title := "", frame_count := 2) -> void:
	Input.action_press("jump")
	await reach(mode)
	await _tour.frames(frame_count)
	Input.action_release("jump")
	await _tour.frames(2)
	if title:
		await picture(title)


func picture(title: String, from := Vector3(4.5, 0.7, 2)) -> void:
	var middle := _hero.position + Vector3.UP
	_camera.look_at_from_position(middle + from, middle)
	await _tour.picture("move-" + title)
