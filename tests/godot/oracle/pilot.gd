extends RefCounted
## A random movement script, of one of the usual kinds, with a random shape and settings.

const GRAVITY := 9.8

var shape: Shape3D
var settings := {}

var _random := RandomNumberGenerator.new()
var _always_falls: bool
## Zero sets the velocity at once.
var _acceleration: float
var _wish := Vector3.ZERO
var _is_dashing := false
var _frames_left := 0


func _init(seed_value: int) -> void:
	_random.seed = seed_value
	_always_falls = _chance(0.5)
	_acceleration = _one_of([0.0, 15.0, 60.0])
	shape = (
		_one_of([CapsuleShape3D, CapsuleShape3D, SphereShape3D, CylinderShape3D, BoxShape3D]).new()
	)
	shape.margin = 0
	var radius := _random.randf_range(0.25, 0.5)
	if shape is BoxShape3D:
		shape.size = Vector3(2 * radius, 1.8, 0.6)
	else:
		shape.radius = radius
		shape.set("height", 1.8)
	var others := {
		"floor_stop_on_slope": false,
		"floor_constant_speed": true,
		"floor_block_on_wall": false,
		"slide_on_ceiling": false,
		"floor_snap_length": _one_of([0.0, 0.03, 0.5]),
		"floor_max_angle": deg_to_rad(_random.randf_range(25, 65)),
		"wall_min_slide_angle": deg_to_rad(_one_of([0, 30])),
		"platform_on_leave": _one_of([1, 2]),
		"motion_mode": CharacterBody3D.MOTION_MODE_FLOATING,
	}
	for property: String in others:
		if _chance(0.15):
			settings[property] = others[property]


## The velocity that it gives `body` for the next move.
func steer(body: FootholdBody3D, delta: float) -> Vector3:
	_frames_left -= 1
	if _frames_left <= 0:
		_choose()
	if _is_dashing:
		return _wish
	if body.motion_mode == CharacterBody3D.MOTION_MODE_FLOATING:
		return _wish + Vector3.UP * sin(_wish.x * 7) * 2
	var level := body.velocity.slide(Vector3.UP)
	level = level.move_toward(_wish, _acceleration * delta) if _acceleration else _wish
	var climb := body.velocity.y
	if _always_falls or not body.is_on_floor():
		climb -= GRAVITY * delta
	if body.is_on_floor() and _chance(0.015):
		climb = _random.randf_range(3, 6)
	return level + Vector3.UP * climb


## Metres by which it writes the position before the next move, as stair-stepping scripts do.
func lift() -> float:
	return _random.randf_range(0.02, 0.15) if _chance(0.005) else 0.0


func start() -> Vector3:
	return Vector3(_random.randf_range(-8, 8), 7.5, _random.randf_range(-8, 8))


func _choose() -> void:
	_is_dashing = _chance(0.15)
	_frames_left = _random.randi_range(5, 15) if _is_dashing else _random.randi_range(15, 70)
	var speed := _random.randf_range(10, 30) if _is_dashing else _random.randf_range(1, 8)
	_wish = Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * speed
	if _chance(0.15):
		_wish = Vector3.ZERO


func _chance(share: float) -> bool:
	return _random.randf() < share


func _one_of(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
