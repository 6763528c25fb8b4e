extends FootholdBody3D
## An ordinary CharacterBody3D script, but for its first line and the calls that begin "foothold_".

const WALK_SPEED := 4.5
const RUN_SPEED := 8.0
const CRAWL_SPEED := 2.0
const JUMP_SPEED := 5.0
const FLOOR_ACCELERATION := 45.0
const AIR_ACCELERATION := 12.0
const STANDING_HEIGHT := 1.8
const CROUCHING_HEIGHT := 1.0

## The stick steers its mount, and not its own feet.
var is_riding := false

@onready var _capsule: CapsuleShape3D = $Shape.shape
@onready var _model: Node3D = $Model
@onready var _orbit: Node3D = $Orbit
@onready var _home := position


func _physics_process(delta: float) -> void:
	if Input.is_action_pressed("crouch"):
		_set_height(CROUCHING_HEIGHT)
	elif is_crouching() and foothold_has_room(_capsule.radius, STANDING_HEIGHT):
		_set_height(STANDING_HEIGHT)

	var wish := Vector3.ZERO if is_riding else get_stick() * _speed()
	var acceleration := FLOOR_ACCELERATION if is_on_floor() else AIR_ACCELERATION
	var level := velocity.slide(Vector3.UP).move_toward(wish, acceleration * delta)
	velocity = Vector3(level.x, velocity.y, level.z)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_action_just_pressed("jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()
	# It stays with a moving floor until it lands on another, so that it steers a jump relative to it.
	if is_on_floor():
		foothold_attach_to(foothold_get_floor() as AnimatableBody3D)

	_model.position.y = foothold_get_step_offset()
	_model.rotate_y(foothold_get_platform_yaw())
	if wish:
		_model.rotation.y = lerp_angle(_model.rotation.y, atan2(-wish.x, -wish.z), 14 * delta)
	if position.y < -20:
		put(_home, null)


## The way that the stick points, as the camera sees it.
func get_stick() -> Vector3:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	return Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, _orbit.rotation.y)


## Leaves it at rest on `platform`, or in the world if that is null.
func put(place: Vector3, platform: PhysicsBody3D) -> void:
	foothold_attach_to(platform)
	position = place
	velocity = Vector3.ZERO
	reset_physics_interpolation()


func is_crouching() -> bool:
	return _capsule.height < (STANDING_HEIGHT + CROUCHING_HEIGHT) / 2


func _speed() -> float:
	if is_crouching():
		return CRAWL_SPEED
	return RUN_SPEED if Input.is_action_pressed("run") else WALK_SPEED


func _set_height(height: float) -> void:
	if is_equal_approx(_capsule.height, height):
		return
	_capsule.height = height
	$Shape.position.y = height / 2
	$Model/Body.mesh.height = height
	$Model/Body.position.y = height / 2
	$Model/Visor.position.y = height - 0.38
