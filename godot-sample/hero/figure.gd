extends Node3D
## A jointed figure that is posed from its character's state, as an AnimationTree would be driven.
## A pose gives some joints their angles in radians. A limb swings forward about +X.

const HIP_HEIGHT := 0.92
const SHOULDER_HEIGHT := 1.42
## Metres that it goes in one cycle of its limbs.
const STRIDE := 2.6
const CLIMBING_STRIDE := 1.4
## How fast a pose blends in, per second.
const BLEND_RATE := 18.0
const SUIT := Color(1.0, 0.45, 0.16)
const TROUSERS := Color(0.16, 0.24, 0.42)
const SKIN := Color(0.96, 0.8, 0.66)
const DARK := Color(0.08, 0.12, 0.2)

var _joints := {}
var _pose := {}
var _hip_height := HIP_HEIGHT
var _phase := 0.0

@onready var _character: FootholdCharacter3D = get_parent()
@onready var _animations: AnimationPlayer = $"../Animations"


func _ready() -> void:
	_add_joint("hips", "", Vector3.UP * HIP_HEIGHT)
	_add_joint("chest", "hips", Vector3.ZERO)
	_add_joint("head", "chest", Vector3.UP * 0.6)
	_add_part("hips", Vector3.ZERO, 0.15, 0.3, TROUSERS)
	_add_part("chest", Vector3.UP * 0.32, 0.17, 0.58, SUIT)
	_add_part("head", Vector3.UP * 0.13, 0.125, 0.28, SKIN)
	_add_part("head", Vector3(0, 0.16, -0.09), 0.045, 0.21, DARK).rotation.z = PI / 2
	for side: int in [-1, 1]:
		_add_joint("arm%d" % side, "chest", Vector3(0.22 * side, SHOULDER_HEIGHT - HIP_HEIGHT, 0))
		_add_joint("elbow%d" % side, "arm%d" % side, Vector3.DOWN * 0.29)
		_add_joint("leg%d" % side, "hips", Vector3(0.1 * side, -0.02, 0))
		_add_joint("knee%d" % side, "leg%d" % side, Vector3.DOWN * 0.43)
		_add_part("arm%d" % side, Vector3.DOWN * 0.13, 0.06, 0.4, SUIT)
		_add_part("elbow%d" % side, Vector3.DOWN * 0.14, 0.05, 0.38, SKIN)
		_add_part("leg%d" % side, Vector3.DOWN * 0.21, 0.082, 0.56, TROUSERS)
		_add_part("knee%d" % side, Vector3.DOWN * 0.2, 0.068, 0.52, TROUSERS)
		_add_part("knee%d" % side, Vector3(0, -0.42, -0.05), 0.055, 0.26, DARK).rotation.x = PI / 2


func _process(delta: float) -> void:
	_pose = {}
	_hip_height = HIP_HEIGHT
	_choose_pose(_character.get_moves_state(), delta)
	var share := 1 - exp(-BLEND_RATE * delta)
	for joint: String in _joints:
		var wanted := Quaternion.from_euler(_pose.get(joint, Vector3.ZERO))
		_joints[joint].quaternion = _joints[joint].quaternion.slerp(wanted, share)
	_joints.hips.position.y = lerpf(_joints.hips.position.y, _hip_height, share)
	position.y = _character.get_state().step_offset


func _choose_pose(state: Dictionary, delta: float) -> void:
	# On the floor, in water and holding on, this leaves out the speed of a ship.
	var speed := _character.velocity.length()
	var stride := CLIMBING_STRIDE if state.mode == FootholdMoves.MODE_LADDER else STRIDE
	_phase += TAU * speed * delta / stride
	var hold := to_local(state.hold_position) - Vector3.UP * SHOULDER_HEIGHT
	var to_hold := fposmod(atan2(-hold.z, -hold.y), TAU)
	match state.mode:
		FootholdMoves.MODE_WALK when _animations.is_playing():
			_curl(_animations.current_animation_position / _animations.current_animation_length)
		FootholdMoves.MODE_WALK:
			_run(minf(speed / 6, 1.0), 1.0 if state.crouching else 0.0)
		FootholdMoves.MODE_WALL_RUN:
			_run(1.0, 0.0)
			_pose.hips = Vector3.FORWARD * 0.35 * global_basis.x.dot(state.hold_normal)
		FootholdMoves.MODE_LADDER:
			for side: int in [-1, 1]:
				var reach := side * sin(_phase)
				_limbs(
					side, 1.9 + 0.6 * reach, 0.7 - 0.4 * reach, 0.7 - 0.5 * reach, 1 - 0.6 * reach
				)
		FootholdMoves.MODE_SWIM:
			_swim(minf(speed / 2, 1.0))
		FootholdMoves.MODE_HANG:
			for side: int in [-1, 1]:
				_limbs(side, to_hold, 0.0, 0.25 + 0.15 * side * sin(3 * _phase), 0.5)
		FootholdMoves.MODE_MANTLE, FootholdMoves.MODE_VAULT:
			_climb_over(sin(PI * state.progress), to_hold, state.mode == FootholdMoves.MODE_VAULT)
		FootholdMoves.MODE_WALL_SLIDE:
			_limbs(-1, 2.4, 0.3, 0.9, 1.3)
			_limbs(1, 0.9, 1.2, 0.3, 0.6)
		_:
			_fall(state.motions > 0)


func _run(effort: float, crouch: float) -> void:
	_hip_height -= 0.42 * crouch + 0.06 * effort * absf(sin(_phase))
	_pose.chest = Vector3.LEFT * (0.25 * effort + 0.85 * crouch)
	_pose.head = -0.7 * _pose.chest
	for side: int in [-1, 1]:
		var swing := side * sin(_phase) * effort
		var lift := maxf(side * cos(_phase), 0.0) * effort
		var knee := 1.3 * lift + 0.3 * effort + 2.0 * crouch
		_limbs(side, 0.9 * (crouch - swing), 0.2 + 1.2 * effort, 0.9 * swing + 1.3 * crouch, knee)


func _swim(effort: float) -> void:
	_hip_height += 0.3 * effort
	_pose.hips = Vector3.LEFT * 1.25 * effort
	_pose.head = Vector3.RIGHT * 0.8 * effort
	for side: int in [-1, 1]:
		var stroke := PI / 2 * side - _phase if effort > 0.5 else 0.8
		_limbs(side, stroke, 0.3, 0.3 * side * sin(2 * _phase), 0.4)


func _climb_over(tuck: float, to_hold: float, is_vault: bool) -> void:
	_hip_height -= 0.4 * tuck
	_pose.chest = Vector3.LEFT * 0.7 * tuck
	_pose.hips = Vector3.BACK * (0.7 * tuck if is_vault else 0.0)
	for side: int in [-1, 1]:
		var lift := tuck * (1.0 if is_vault or side > 0 else 0.3)
		_limbs(side, to_hold + 0.7 * tuck, 0.2, 1.6 * lift, 1.8 * lift)


func _fall(is_thrown: bool) -> void:
	var rise := clampf(_character.velocity.y / 5, -1.0, 1.0)
	_pose.hips = Vector3.LEFT * (0.6 if is_thrown else 0.1)
	_limbs(-1, -0.9 if is_thrown else 1.3 - 0.5 * rise, 0.6, -0.3, 0.8)
	_limbs(1, -0.9 if is_thrown else -0.6, 0.6, 0.8 + 0.4 * rise, 1.1 + 0.4 * rise)


func _curl(progress: float) -> void:
	_hip_height = 0.5 + 0.3 * sin(PI * progress)
	_pose.hips = Vector3.LEFT * TAU * progress
	_pose.chest = Vector3.LEFT * 0.9
	for side: int in [-1, 1]:
		_limbs(side, 1.0, 1.4, 1.7, 2.3)


## `side` is -1 for its left, and 1 for its right.
func _limbs(side: int, arm: float, elbow: float, leg: float, knee: float) -> void:
	_pose["arm%d" % side] = Vector3(arm, 0, 0.12 * side)
	_pose["elbow%d" % side] = Vector3.RIGHT * elbow
	_pose["leg%d" % side] = Vector3.RIGHT * leg
	_pose["knee%d" % side] = Vector3.LEFT * knee


func _add_joint(joint: String, parent: String, at: Vector3) -> void:
	_joints[joint] = Node3D.new()
	_joints[joint].position = at
	# It is posed in every drawn frame, and only its character is interpolated.
	_joints[joint].physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_joints.get(parent, self).add_child(_joints[joint])


func _add_part(joint: String, at: Vector3, radius: float, length: float, color: Color) -> Node3D:
	var part := MeshInstance3D.new()
	part.mesh = CapsuleMesh.new()
	part.mesh.radius = radius
	part.mesh.height = length
	part.mesh.radial_segments = 16
	part.mesh.material = StandardMaterial3D.new()
	part.mesh.material.albedo_color = color
	part.position = at
	_joints[joint].add_child(part)
	return part
