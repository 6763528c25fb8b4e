extends SpringArm3D
## Follows the player's model, which is smoothed over steps. Click to look with the mouse.

const RADIANS_PER_PIXEL := 0.003
const RADIANS_PER_SECOND := 2.5

var _eye_height := 1.5

@onready var _model: Node3D = $"../Model"


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(event.screen_relative * RADIANS_PER_PIXEL)


func _process(delta: float) -> void:
	var stick := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_turn(stick * RADIANS_PER_SECOND * delta)
	_eye_height = move_toward(_eye_height, 0.8 if get_parent().is_crouching() else 1.5, 4 * delta)
	# Godot 4.3 does not interpolate in 3D.
	var interpolated := &"get_global_transform_interpolated"
	var pose: Transform3D = (
		_model.call(interpolated) if _model.has_method(interpolated) else _model.global_transform
	)
	position = pose.origin + Vector3.UP * _eye_height


func _turn(radians: Vector2) -> void:
	rotation.y -= radians.x
	rotation.x = clampf(rotation.x - radians.y, -1.3, 0.5)
