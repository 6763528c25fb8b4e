@tool
extends "block.gd"
## A lift or a turntable: an ordinary AnimatableBody3D that knows nothing of Foothold.

## It goes this far and back, and rests at each end.
@export var travel := Vector3.ZERO
@export var period := 9.0
## Radians per second.
@export var spin := 0.0

var _time := 0.0

@onready var _home := position


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	_time += delta
	var share := smoothstep(0.15, 0.85, pingpong(2 * _time / period, 1.0))
	transform = Transform3D(Basis(Vector3.UP, spin * _time), _home + travel * share)
