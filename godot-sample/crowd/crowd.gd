extends Node3D
## 2,000 characters that circle over steps, round pillars and against each other, in one batch tick.

const Hud := preload("../hud/hud.gd")
const COUNT := 2000
const INNER_RADIUS := 7.0
const OUTER_RADIUS := 44.0
## Spreads points evenly over a disc.
const GOLDEN_ANGLE := 2.399963

var _characters: Array[FootholdCharacter3D] = []
var _lanes: PackedFloat32Array = []

@onready var _hud: Hud = $Hud
@onready var _bodies := MultiMesh.new()


func _ready() -> void:
	_hud.show_help(["Arrows / right stick: turn", "Space / A: jump", "2 / d-pad up: steps"])
	_prepare_bodies()
	for index: int in COUNT:
		var lane := sqrt(lerpf(INNER_RADIUS ** 2, OUTER_RADIUS ** 2, float(index) / COUNT))
		var character := FootholdCharacter3D.new()
		character.collision_layer = 2
		character.collision_mask = 3
		character.emit_signals = false
		character.position = Vector3(lane, 1.4, 0).rotated(Vector3.UP, index * GOLDEN_ANGLE)
		add_child(character)
		_characters.append(character)
		_lanes.append(lane)
		_bodies.set_instance_color(index, Color.from_hsv(lane / 60 + 0.9, 0.7, 1.0))
	FootholdWorld.of(self).threads = mini(OS.get_processor_count(), 4)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_steps"):
		var mode := FootholdWorld.STEP_OFF if _characters[0].step_mode else FootholdWorld.STEP_CAST
		for character: FootholdCharacter3D in _characters:
			character.step_mode = mode


func _physics_process(_delta: float) -> void:
	var jump := Input.is_action_pressed("jump")
	for index: int in COUNT:
		var character := _characters[index]
		var outward := Vector3(character.position.x, 0, character.position.z)
		var to_lane := clampf(_lanes[index] - outward.length(), -1.5, 1.5)
		outward = outward.normalized()
		character.wish_velocity = Vector3.UP.cross(outward) * 3.0 + outward * to_lane
		character.jump = jump


func _process(delta: float) -> void:
	$Pivot.rotate_y(-Input.get_axis("look_left", "look_right") * delta)
	for index: int in COUNT:
		var middle := _characters[index].position + Vector3.UP * 0.9
		_bodies.set_instance_transform(index, Transform3D(Basis.IDENTITY, middle))
	(
		_hud
		. show_readings(
			{
				"Characters": COUNT,
				"Physics frame":
				"%.1f ms" % (Performance.get_monitor(Performance.TIME_PHYSICS_PROCESS) * 1e3),
				"2  Steps": _hud.switch(_characters[0].step_mode != FootholdWorld.STEP_OFF),
			}
		)
	)


func _prepare_bodies() -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	capsule.radial_segments = 10
	capsule.rings = 2
	capsule.material = StandardMaterial3D.new()
	capsule.material.vertex_color_use_as_albedo = true
	_bodies.mesh = capsule
	_bodies.transform_format = MultiMesh.TRANSFORM_3D
	_bodies.use_colors = true
	_bodies.instance_count = COUNT
	$Bodies.multimesh = _bodies
