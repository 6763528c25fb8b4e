extends CharacterBody3D
## An ordinary movement script. The tests run it with each base class.
## Its members have the names that scripts commonly use, none of which Foothold may take.

signal landed
signal jumped

const GRAVITY := 9.8

var wish := Vector3.ZERO
var jump := false
var jump_speed := 4.5
var step_height := 0.0
var mass := 1.0
var always_falls := false
## A letter for each flag, for each frame.
var history: Array[String] = []


func _physics_process(delta: float) -> void:
	var was_on_floor := is_on_floor()
	if motion_mode == MOTION_MODE_FLOATING:
		velocity = wish
	else:
		if always_falls or not was_on_floor:
			velocity -= up_direction * GRAVITY * delta
		if jump and was_on_floor:
			velocity += up_direction * jump_speed
			jump = false
			jumped.emit()
		if was_on_floor or wish:
			velocity = wish + velocity.project(up_direction)
	move_and_slide()
	if is_on_floor() and not was_on_floor:
		landed.emit()
	history.append(
		(
			("F" if is_on_floor() else "")
			+ ("W" if is_on_wall() else "")
			+ ("C" if is_on_ceiling() else "")
		)
	)
