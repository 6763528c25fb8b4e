extends Node3D
## A walled yard, filled at random with the things that levels are made of.

const HALF := 9.0
const CELLS := 3
const KINDS := [
	"block", "block", "kerb", "ramp", "ramp", "round", "roof", "hill", "plank", "platform", "belt"
]

var _random := RandomNumberGenerator.new()
var _platforms: Array[Array] = []
var _time := 0.0


func _init(seed_value: int) -> void:
	_random.seed = seed_value
	_box("floor", Vector3(2 * HALF + 4, 1, 2 * HALF + 4), Vector3(0, -0.5, 0))
	for side: int in 4:
		var place := Vector3(0, 10, HALF + 1).rotated(Vector3.UP, side * PI / 2)
		_box("fence", Vector3(2 * HALF + 4, 20, 2), place).rotation.y = side * PI / 2
	_box("sky", Vector3(2 * HALF + 4, 2, 2 * HALF + 4), Vector3(0, 12, 0))
	for cell: int in CELLS * CELLS:
		@warning_ignore("integer_division")
		var place := Vector3(cell % CELLS - 1, 0, cell / CELLS - 1) * (2 * HALF / CELLS)
		var thing: Node3D = call("_add_" + KINDS[_random.randi() % KINDS.size()], place)
		thing.rotation.y = _random.randf() * TAU


func _physics_process(delta: float) -> void:
	_time += delta
	for platform: Array in _platforms:
		var place: Vector3 = platform[1] + platform[2] * sin(_time * platform[3])
		platform[0].transform = Transform3D(Basis(Vector3.UP, _time * platform[4]), place)


func _add_block(place: Vector3) -> Node3D:
	var size := Vector3(_between(1, 4), _between(0.3, 2.5), _between(1, 4))
	return _box("block", size, place + Vector3.UP * size.y / 2)


func _add_kerb(place: Vector3) -> Node3D:
	return _box("kerb", Vector3(4, 1, 4), place + Vector3.UP * (_between(0.02, 0.2) - 0.5))


func _add_ramp(place: Vector3) -> Node3D:
	var height := minf(3 * tan(deg_to_rad(_between(8, 70))), 6)
	var hull := ConvexPolygonShape3D.new()
	for z: float in [-2, 2]:
		var outline := [Vector2(-2, 0), Vector2(1, height), Vector2(2, height), Vector2(2, 0)]
		hull.points += PackedVector3Array(
			outline.map(func(at: Vector2) -> Vector3: return Vector3(at.x, at.y, z))
		)
	return _solid("ramp", hull, place)


func _add_round(place: Vector3) -> Node3D:
	var shape: Shape3D = SphereShape3D.new() if _random.randf() < 0.5 else CapsuleShape3D.new()
	shape.radius = _between(0.3, 2)
	return _solid("round", shape, place + Vector3.UP * _between(-0.7, 0.7) * shape.radius)


func _add_roof(place: Vector3) -> Node3D:
	var roof := _box("roof", Vector3(4, 0.4, 4), place + Vector3.UP * _between(2.2, 2.9))
	roof.rotation.z = 0.0 if _random.randf() < 0.5 else _between(0.1, 0.6)
	return roof


func _add_hill(place: Vector3) -> Node3D:
	var peak := Vector3(_between(-1, 1), _between(0.3, 2), _between(-1, 1))
	var faces := PackedVector3Array()
	for side: int in 6:
		var corner := Vector3.RIGHT.rotated(Vector3.UP, side * TAU / 6) * 2.8
		faces += PackedVector3Array([peak, corner.rotated(Vector3.UP, TAU / 6), corner])
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	return _solid("hill", mesh, place)


func _add_plank(place: Vector3) -> Node3D:
	var height := _between(0.03, 0.3)
	var plank := RigidBody3D.new()
	# Nothing moves it, so every run has the same scene.
	plank.gravity_scale = 0
	plank.collision_mask = 0
	return _box("plank", Vector3(3, height, 2), place + Vector3.UP * height / 2, plank)


func _add_platform(place: Vector3) -> Node3D:
	place.y = _between(-0.1, 0.4)
	var platform := _box("platform", Vector3(3, 0.4, 3), place, AnimatableBody3D.new())
	var sway := Vector3(_between(-1, 1), _between(0, 0.5), _between(-1, 1))
	_platforms.append([platform, place, sway, _between(0.5, 2), _between(-1, 1)])
	return platform


func _add_belt(place: Vector3) -> Node3D:
	var belt := _box("belt", Vector3(4, 1, 4), place + Vector3.DOWN * 0.47)
	belt.constant_linear_velocity = Vector3(_between(-3, 3), 0, _between(-3, 3))
	return belt


func _between(least: float, most: float) -> float:
	return _random.randf_range(least, most)


func _box(title: String, size: Vector3, place: Vector3, body: PhysicsBody3D = null) -> Node3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return _solid(title, shape, place, body)


func _solid(title: String, shape: Shape3D, place: Vector3, body: PhysicsBody3D = null) -> Node3D:
	body = body if body else StaticBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = shape
	# Jolt rounds corners by this much.
	shape.margin = 0
	body.add_child(holder)
	body.position = place
	body.name = title
	add_child(body, true)
	return body
