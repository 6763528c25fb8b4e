extends FootholdCharacter3D
## A third-person player with every move. To use it in a game, copy this folder and
## player/orbit_camera.gd, and add its actions to the input map. The moves are set in `moves`.

## The tags of its layered motions.
enum Tag { DASH = 1, ROLL, GRAPPLE }

@export var speed := 4.5
@export var dash_length := 4.0
@export var dash_time := 0.2
## It pulls itself to the nearest node in the group "hooks" within this many metres.
@export var grapple_range := 14.0
@export var grapple_speed := 14.0

var _can_dash := true

@onready var _orbit: Node3D = $Orbit
@onready var _animations: AnimationPlayer = $Animations
@onready var _home := position


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	wish_velocity = Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, _orbit.rotation.y) * speed
	jump = Input.is_action_pressed("jump")
	crouch_held = Input.is_action_pressed("crouch")
	sprint_held = Input.is_action_pressed("run")

	_can_dash = _can_dash or get_move_mode() != FootholdMoves.MODE_FALL
	if Input.is_action_just_pressed("dash") and _can_dash:
		_can_dash = false
		var heading := wish_velocity.normalized() if wish_velocity else -global_basis.z
		add_motion(FootholdMoves.MOTION_DASH, heading * dash_length, dash_time, Tag.DASH)
	if Input.is_action_just_pressed("grapple"):
		_grapple()
	if Input.is_action_just_pressed("roll") and is_on_floor():
		_animations.play("roll")
	elif _animations.is_playing():
		var way := global_basis * _animations.get_root_motion_position()
		add_motion(FootholdMoves.MOTION_ROOT, way, delta, Tag.ROLL)
	if position.y < -20:
		put(_home)


func put(place: Vector3) -> void:
	stop_motion()
	position = place
	velocity = Vector3.ZERO
	reset_physics_interpolation()


func is_crouching() -> bool:
	return get_moves_state().crouching


func _grapple() -> void:
	var nearest: Node3D
	var least := grapple_range
	for hook: Node3D in get_tree().get_nodes_in_group("hooks"):
		var distance := global_position.distance_to(hook.global_position)
		if distance < least:
			nearest = hook
			least = distance
	if nearest:
		add_motion_to(nearest, least / grapple_speed, Vector3.DOWN * height, Tag.GRAPPLE)
