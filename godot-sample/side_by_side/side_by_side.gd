extends Node3D
## A stock body and Foothold's, with default settings, moved by one function and the same input.

const Hud := preload("../hud/hud.gd")

const SPEED := 4.0
const JUMP_SPEED := 4.5
## Where along a lane each switch puts them: before the seams, the platform and the stairs.
const STATIONS := {"toggle_debug": 1.0, "toggle_steps": -6.0, "toggle_wall_sliding": -13.0}
## Metres from the middle to each lane.
const LANE := 2.25

## For each body, the seconds for which it made less than half its speed since it was put somewhere.
var held_back := {}

var _station := 1.0

@onready var _bodies: Array[Node3D] = [$Stock, $Foothold]
@onready var _camera: Camera3D = $Camera
@onready var _hud: Hud = $Hud


func _ready() -> void:
	(
		_hud
		. show_help(
			[
				"WASD / left stick: move both",
				"Space / A: jump",
				"1 2 3 / d-pad: go to the seams, platform, stairs",
			]
		)
	)
	_put_both()


func _unhandled_input(event: InputEvent) -> void:
	for action: String in STATIONS:
		if event.is_action_pressed(action):
			_station = STATIONS[action]
			_put_both()


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var wish := Vector3(stick.x, 0, stick.y) * SPEED
	for body: Node3D in _bodies:
		_move(body, wish, Input.is_action_just_pressed("jump"), delta)
		if body.is_on_wall() and body.velocity.slide(Vector3.UP).length() < wish.length() / 2:
			held_back[body] += delta
		if body.position.y < -4:
			_put_both()
	$Foothold/Model.position.y = $Foothold.foothold_get_step_offset()
	_camera.position = _camera.position.lerp(_view(), 4 * delta)


func _process(_delta: float) -> void:
	var readings := {}
	for body: Node3D in _bodies:
		var values := [
			body.get_real_velocity().length(),
			"on the floor" if body.is_on_floor() else "in the air",
			held_back[body],
		]
		readings[body.get_class()] = "%.1f m/s, %s, held back for %.1f s" % values
	_hud.show_readings(readings)


## If `body` were typed as a CharacterBody3D, these calls would reach the engine's methods for both.
func _move(body: Node3D, wish: Vector3, jumps: bool, delta: float) -> void:
	body.velocity = Vector3(wish.x, body.velocity.y, wish.z)
	if not body.is_on_floor():
		body.velocity += body.get_gravity() * delta
	elif jumps:
		body.velocity.y = JUMP_SPEED
	body.move_and_slide()


func _put_both() -> void:
	for body: Node3D in _bodies:
		body.position = Vector3(LANE if body is FootholdBody3D else -LANE, 0.05, _station)
		body.velocity = Vector3.ZERO
		body.reset_physics_interpolation()
		held_back[body] = 0.0
	_camera.position = _view()
	_camera.reset_physics_interpolation()


## It stays behind whichever is last.
func _view() -> Vector3:
	var middle := (_bodies[0].position + _bodies[1].position) / 2
	return Vector3(middle.x, middle.y + 6, maxf(_bodies[0].position.z, _bodies[1].position.z) + 7)
