extends AnimatableBody3D
## Sails to and fro, rolling a little. It knows nothing of Foothold.

@export var travel := 8.0
@export var period := 30.0

var _time := 0.0

@onready var _home := position


func _physics_process(delta: float) -> void:
	_time += delta
	var sway := Basis.from_euler(Vector3(0.03 * sin(_time), 0.1 * sin(0.3 * _time), 0))
	transform = Transform3D(sway, _home + Vector3.RIGHT * travel * sin(TAU * _time / period))
