extends AnimatableBody3D

var velocity := Vector3.ZERO
var spin := 0.0


func _physics_process(delta: float) -> void:
	transform = Transform3D(basis.rotated(Vector3.UP, spin * delta), position + velocity * delta)
