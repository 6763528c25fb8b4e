extends Node3D
## A long dog to ride. It fits through the gate only nose first, and cannot turn round in it.

const Hud := preload("../hud/hud.gd")
const Player := preload("../player/player.gd")

const SPEED := 4.0

@onready var _dog: FootholdCharacter3D = $Dog
@onready var _player: Player = $Player
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_hud.show_help(["WASD / left stick: ride, or walk", "Space / A: jump on or off"])
	var coat := StandardMaterial3D.new()
	coat.albedo_color = Color(0.55, 0.32, 0.16)
	for index: int in _dog.shapes.size():
		var looks := MeshInstance3D.new()
		looks.mesh = BoxMesh.new()
		looks.mesh.size = _dog.shapes[index].size
		looks.material_override = coat
		looks.transform = _dog.shape_transforms[index]
		_dog.add_child(looks)


func _physics_process(delta: float) -> void:
	_player.is_riding = _player.foothold_get_floor() == _dog
	_dog.wish_velocity = _player.get_stick() * SPEED if _player.is_riding else Vector3.ZERO
	# Now, and not with the world's tick, so that its rider moves after it and is not a frame behind.
	_dog.tick(delta)


func _process(_delta: float) -> void:
	var readings := {
		"Riding": _hud.switch(_player.is_riding),
		"Dog": "%.1f m/s" % _dog.velocity.length(),
	}
	_hud.show_readings(readings)
