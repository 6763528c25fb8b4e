extends Node3D
## A RigidBody3D that is pushed past a post, through doors and up stairs, with and without help.

const Hud := preload("../hud/hud.gd")
const SPEED := 4.5
const ACCELERATION := 40.0
const STEP_HEIGHT := 0.35
const FEELER_NAMES: Array[String] = ["off", "smooth", "three rays"]

@onready var _hud: Hud = $Hud
@onready var _body: RigidBody3D = $Player
@onready var _assist: FootholdAssist3D = $Player/Assist
@onready var _home := _body.position


func _ready() -> void:
	_hud.show_help(["Just hold W", "Space / A: back to the start", "2: step lift", "3: feelers"])


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_steps"):
		_assist.step_height = 0.0 if _assist.step_height > 0 else STEP_HEIGHT
	elif event.is_action_pressed("toggle_wall_sliding"):
		_assist.steering.feeler_mode = (_assist.steering.feeler_mode + 1) % FEELER_NAMES.size()


func _physics_process(delta: float) -> void:
	if Input.is_action_pressed("jump") or _body.position.y < -20:
		_body.position = _home
		_body.linear_velocity = Vector3.ZERO
		_body.reset_physics_interpolation()
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var wish := _assist.assist(Vector3(stick.x, 0, stick.y) * SPEED, delta)
	var shortfall := (wish - _body.linear_velocity).slide(Vector3.UP)
	_body.apply_central_force((shortfall / delta).limit_length(ACCELERATION) * _body.mass)


func _process(_delta: float) -> void:
	var readings := {
		"Player": "a RigidBody3D",
		"2  Step lift": _hud.switch(_assist.step_height > 0),
		"3  Feelers": FEELER_NAMES[_assist.steering.feeler_mode],
	}
	_hud.show_readings(readings)
