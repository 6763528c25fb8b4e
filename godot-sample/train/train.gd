extends Node3D
## A train that shuttles along Z. Its cars are ordinary AnimatableBody3Ds.

const Block := preload("../level/block.gd")
const Hud := preload("../hud/hud.gd")
const Player := preload("../player/player.gd")

const SPEED := 30.0
const ACCELERATION := 6.0
## Metres from the middle of the line at which it brakes, to go back.
const TURN := 400.0
const POST_SPACING := 20

var velocity := Vector3.FORWARD * SPEED

var _heading := Vector3.FORWARD

@onready var _car: AnimatableBody3D = $Cars/Car1
@onready var _player: Player = $Player
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_hud.show_help(["WASD / left stick: move", "Space / A: jump", "Shift / RB: run"])
	for z: int in range(-540, 541, POST_SPACING):
		for x: float in [-5, 5]:
			var post := StaticBody3D.new()
			post.set_script(Block)
			post.size = Vector3(0.4, 5, 0.4)
			post.position = Vector3(x, 2.5, z)
			add_child(post)
	_board()


func _physics_process(delta: float) -> void:
	if _car.position.dot(_heading) > TURN:
		_heading = -_heading
	velocity = velocity.move_toward(_heading * SPEED, ACCELERATION * delta)
	for part: AnimatableBody3D in $Cars.get_children():
		part.position += velocity * delta
	if _player.is_on_floor() and _player.position.y < _car.position.y:
		_board()


func _process(_delta: float) -> void:
	var readings := {
		"Train": "%.1f m/s" % velocity.length(),
		"You, on it": "%.1f m/s" % _player.velocity.length(),
	}
	_hud.show_readings(readings)


func _board() -> void:
	_player.put(_car.position + Vector3.UP, _car)
