extends Node3D
## What every test has: checks, and ways to build a scene.
## The level is on layer 1 and characters on layer 2, so they do not meet unless a test says so.

const RADIUS := 0.4
const HEIGHT := 1.8
const DT := 1.0 / 60.0

var checks := 0
var failures: Array[String] = []


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		failures.append(what)


func check_equal(value: Variant, wanted: Variant, what: String) -> void:
	check(value == wanted, "%s is %s, not %s" % [what, value, wanted])


## For floats and vectors.
func check_near(value: Variant, wanted: Variant, tolerance: float, what: String) -> void:
	var error: float = (value - wanted).length() if value is Vector3 else absf(value - wanted)
	check(error <= tolerance, "%s is %s, not %s within %s" % [what, value, wanted, tolerance])


## The harness fails on any error or warning but those announced so, and if one of those is missing.
func expect_in_log(text: String) -> void:
	printerr("expect: ", text)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func capsule() -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = RADIUS
	shape.height = HEIGHT
	return shape


func give_shape(body: Node3D, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = at
	body.add_child(holder)
	return holder


## Adds `body`, or else a new static one, with one shape.
func add_solid(shape: Shape3D, at: Vector3, body: CollisionObject3D = null) -> CollisionObject3D:
	if body == null:
		body = StaticBody3D.new()
	give_shape(body, shape)
	body.position = at
	add_child(body)
	return body


## Its top is at y = 0.
func add_floor() -> StaticBody3D:
	return add_solid(box(Vector3(80, 1, 80)), Vector3(0, -0.5, 0))


## Its near face is at `x`.
func add_wall(x: float) -> StaticBody3D:
	return add_solid(box(Vector3(1, 4, 40)), Vector3(x + 0.5, 2, 0))


## Its top passes through `foot`, and rises along +X for 10 m of slope.
func add_ramp(foot: Vector3, degrees: float) -> StaticBody3D:
	var ramp := StaticBody3D.new()
	give_shape(ramp, box(Vector3(10, 1, 40)), Vector3(5, -0.5, 0))
	ramp.position = foot
	ramp.rotation_degrees.z = degrees
	add_child(ramp)
	return ramp


## Treads 0.35 m deep from `x`, and a long landing.
func add_stairs(x: float, rise: float, count: int) -> void:
	for step: int in count:
		add_solid(box(Vector3(20, rise, 4)), Vector3(x + 10 + 0.35 * step, rise * (step + 0.5), 0))


## A body that runs movement.gd with `base` as its base class. Its origin is at its feet.
func add_mover(feet: Vector3, base := "FootholdBody3D", shape: Shape3D = null) -> Node3D:
	var script := GDScript.new()
	var source := FileAccess.get_file_as_string("res://movement.gd")
	script.source_code = source.replace("extends CharacterBody3D", "extends " + base)
	script.reload()
	var mover: CharacterBody3D = script.new()
	give_shape(mover, shape if shape else capsule(), Vector3.UP * HEIGHT / 2)
	mover.collision_layer = 2
	mover.position = feet
	add_child(mover)
	return mover


## A body with no script, which the test moves itself.
func add_body(feet: Vector3) -> FootholdBody3D:
	var body := FootholdBody3D.new()
	give_shape(body, capsule(), Vector3.UP * HEIGHT / 2)
	body.collision_layer = 2
	body.position = feet
	add_child(body)
	return body


func add_character(feet: Vector3) -> FootholdCharacter3D:
	var character := FootholdCharacter3D.new()
	character.collision_layer = 2
	character.position = feet
	add_child(character)
	return character


## A platform that goes at `velocity` and turns about Y at `spin`. Its top is at `top`.
func add_platform(top: Vector3, velocity: Vector3, spin := 0.0) -> AnimatableBody3D:
	var platform: AnimatableBody3D = preload("res://platform.gd").new()
	platform.velocity = velocity
	platform.spin = spin
	return add_solid(box(Vector3(6, 0.5, 6)), top + Vector3.DOWN * 0.25, platform)
