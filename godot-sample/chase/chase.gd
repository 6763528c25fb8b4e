extends Node3D
## The player runs among obstacles from a seeker that speeds up until it catches them.

const Hud := preload("../hud/hud.gd")
const RUN_SPEED := 6.0
const FEELER_NAMES: Array[String] = ["off", "smooth", "three rays"]
const AVOIDANCE_NAMES: Array[String] = ["off", "planned", "single cast"]

var is_caught := false

var _seconds := 0.0
var _earlier_collisions := 0

@onready var _hud: Hud = $Hud
@onready var _player: FootholdCharacter3D = $Player
@onready var _seeker: FootholdCharacter3D = $Seeker
@onready var _player_home := _player.position
@onready var _seeker_home := _seeker.position


func _ready() -> void:
	_hud.show_help(["WASD / left stick: run", "1: probes", "2: your feelers", "3: its avoidance"])
	_seeker.goal_reached.connect(_end)
	_start()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_debug"):
		_player.debug_draw = not _player.debug_draw
		_seeker.debug_draw = _player.debug_draw
	elif event.is_action_pressed("toggle_steps"):
		_player.steering.feeler_mode = (_player.steering.feeler_mode + 1) % FEELER_NAMES.size()
	elif event.is_action_pressed("toggle_wall_sliding"):
		_seeker.steering.avoid_mode = (_seeker.steering.avoid_mode + 1) % AVOIDANCE_NAMES.size()
	elif event.is_action_pressed("jump") and is_caught:
		_start()


func _physics_process(delta: float) -> void:
	if not is_caught:
		_seconds += delta
		var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
		_player.wish_velocity = Vector3(stick.x, 0, stick.y) * RUN_SPEED


func _process(_delta: float) -> void:
	var readings := {
		"Time": "%.1f s" % _seconds,
		"Seeker": "%.1f m/s" % _seeker.velocity.length(),
		"2  Feelers": FEELER_NAMES[_player.steering.feeler_mode],
		"3  Avoidance": AVOIDANCE_NAMES[_seeker.steering.avoid_mode],
	}
	_hud.show_readings(readings)
	$Hud/Collisions.text = "Collisions: %d" % collisions()


## The seeker's, in this game.
func collisions() -> int:
	return _seeker.get_steering_state().collisions - _earlier_collisions


func _start() -> void:
	is_caught = false
	_seconds = 0.0
	_earlier_collisions += collisions()
	_player.position = _player_home
	_seeker.position = _seeker_home
	_player.reset_physics_interpolation()
	_seeker.reset_physics_interpolation()
	_seeker.seek(_player)
	$Hud/Caught.hide()


func _end() -> void:
	is_caught = true
	_seeker.stop_steering()
	_player.wish_velocity = Vector3.ZERO
	$Hud/Caught.text = "Caught after %.1f s\nSpace / A: again" % _seconds
	$Hud/Caught.show()
