extends Node3D
## One script's moves, each made by a FootholdBody3D and, from the same state, by the stock node.
##
## Two free runs would soon part, and then say nothing. So the stock node is put where Foothold's is
## before every move. Near an edge or a limit a millimetre decides the outcome, so several stock
## nodes start a little apart, and Foothold must agree with one of them.

signal compared(move: Move)

const Move := preload("move.gd")
const Outcome := preload("outcome.gd")
const Pilot := preload("pilot.gd")
const APART := 0.002
const OFFSETS: Array[Vector3] = [
	Vector3.ZERO,
	Vector3(1, 0, 1),
	Vector3(1, 0, -1),
	Vector3(-1, 0, 1),
	Vector3(-1, 0, -1),
	Vector3.UP,
	Vector3.DOWN * 0.25
]

var ours := FootholdBody3D.new()
var _stocks: Array[CharacterBody3D] = []
var _pilot: Pilot
var _last: Outcome


func _init(seed_value: int) -> void:
	_pilot = Pilot.new(seed_value)
	ours.foothold_step_mode = 0
	ours.position = _pilot.start()
	_equip(ours)
	for _offset: Vector3 in OFFSETS:
		_stocks.append(CharacterBody3D.new())
		_equip(_stocks[-1])


func _physics_process(delta: float) -> void:
	var move := Move.new()
	move.body = ours
	move.delta = delta
	move.asked = _pilot.steer(ours, delta)
	var lift := Vector3.UP * _pilot.lift()
	move.is_lifted = lift and not ours.test_move(ours.transform, lift)
	if move.is_lifted:
		ours.position += lift
	move.ours = Outcome.new(ours, move.asked)
	move.before = _last if _last else move.ours
	_last = move.ours
	for index: int in OFFSETS.size():
		_stocks[index].position = move.ours.start + OFFSETS[index] * APART
		var outcome := Outcome.new(_stocks[index], move.asked)
		var fields := move.ours.differences(outcome, move.asked, delta)
		if index == 0 or fields.size() < move.fields.size():
			move.stock = outcome
			move.fields = fields
	compared.emit(move)
	_stocks.map(_catch_up)


## Gives a stock node Foothold's floor, from which its next move goes on.
func _catch_up(stock: CharacterBody3D) -> void:
	var is_same := stock.is_on_floor() == ours.is_on_floor()
	if is_same and stock.get_platform_velocity().is_equal_approx(ours.get_platform_velocity()):
		return
	stock.position = Vector3.UP * 100
	stock.velocity = Vector3.UP
	stock.move_and_slide()
	if ours.is_on_floor():
		stock.position = ours.position + Vector3.UP * 0.01
		stock.floor_snap_length = 0.1
		stock.floor_max_angle = PI / 2
		stock.apply_floor_snap()
		stock.floor_snap_length = ours.floor_snap_length
		stock.floor_max_angle = ours.floor_max_angle


func _equip(body: CharacterBody3D) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = _pilot.shape
	body.add_child(holder)
	body.collision_layer = 0
	for property: String in _pilot.settings:
		body.set(property, _pilot.settings[property])
	add_child(body)
