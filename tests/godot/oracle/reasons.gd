extends RefCounted
## Why a move may differ from the stock node's. Each reason is a row in docs/godot-swap.md.
##
## A reason is a situation, found from the scene or from what the stock node did, and the fields
## that may differ there. Any other difference is a fault.

const Move := preload("move.gd")
const Outcome := preload("outcome.gd")
const FLOOR := ["on_floor", "floor_normal", "platform_velocity"]
const WALL := ["on_wall", "on_ceiling", "wall_normal", "obstacles"]
const MOTION := ["moved", "velocity"]
## The height of a normal above which a wall leans.
const LEANING := 0.02

static var fields_of := {
	"_is_within_the_margin": FLOOR + WALL + ["velocity"],
	"_is_at_an_edge": FLOOR + WALL + MOTION,
	"_meets_a_new_slope": FLOOR + ["moved"],
	"_is_in_a_corner": FLOOR + WALL + MOTION,
	"_is_at_the_end_of_a_wall": WALL + MOTION,
	"_is_at_a_leaning_wall": FLOOR + MOTION + ["wall_normal"],
	"_is_on_a_turntable": ["platform_velocity"],
	"_is_between_moving_and_still": WALL + ["moved", "platform_velocity"],
	"_stock_stops_dead": MOTION,
	"_stock_stops_short": ["moved"],
	"_stock_hangs_on_a_wall": ["moved"],
	"_stock_leaps": FLOOR + WALL + MOTION,
	"_stock_goes_through_a_wall": WALL + MOTION,
	"_stock_speeds_along_a_wall": ["moved"],
}

var _move: Move
var _contacts: Array[Dictionary]
## The contacts that are no floor.
var _walls: Array[Dictionary]


func _init(move: Move) -> void:
	_move = move
	_contacts = move.ours.contacts + move.stock.contacts
	_walls = _contacts.filter(func(contact: Dictionary) -> bool: return not contact.is_floor)


## The reasons that between them cover every field that differs, or none.
func find() -> PackedStringArray:
	var left := Array(_move.fields)
	var used := PackedStringArray()
	for reason: String in fields_of:
		var rest := left.filter(func(field: String) -> bool: return field not in fields_of[reason])
		if rest.size() < left.size() and call(reason):
			left = rest
			used.append(reason)
	return used if left.is_empty() else PackedStringArray()


## Both end in one place, and one has met a surface that the move hardly goes into.
func _is_within_the_margin() -> bool:
	var ours := _move.ours
	var stock := _move.stock
	if "moved" in _move.fields or (ours.on_floor == stock.on_floor and _walls.is_empty()):
		return false
	var free := _move.asked * _move.delta
	var slack := 2 * Outcome.NEAR + Outcome.NEAR_SHARE * free.length()
	var is_slight := func(normal: Vector3) -> bool: return (ours.moved - free).dot(normal) < slack
	if ours.on_floor != stock.on_floor:
		return is_slight.call(ours.floor_normal + stock.floor_normal)
	return _walls.all(func(wall: Dictionary) -> bool: return is_slight.call(wall.normal))


## The floor that either began or ended on is no flat face: an edge, a curve or a crease.
func _is_at_an_edge() -> bool:
	if _is_pulled_down():
		return false
	return not _floors(_move.before.contacts + _contacts).all(_is_on_a_face)


## In this one move it lands on a slope, or passes from one face to another.
func _meets_a_new_slope() -> bool:
	var first := (
		_move.before.floor_normal if _move.before.on_floor and not _move.is_lifted else Vector3.UP
	)
	var is_new := func(it: Dictionary) -> bool: return it.normal.distance_to(first) > 0.01
	return _floors(_contacts).any(is_new) and not _is_pulled_down()


func _is_in_a_corner() -> bool:
	return _walls.any(func(wall: Dictionary) -> bool: return _differs(wall, _walls[0]))


## It is turned for the whole move by a wall that ends within that.
func _is_at_the_end_of_a_wall() -> bool:
	return not _walls.all(_is_at_a_long_wall)


func _is_at_a_leaning_wall() -> bool:
	return _walls.any(func(wall: Dictionary) -> bool: return absf(wall.normal.y) > LEANING)


func _is_on_a_turntable() -> bool:
	return _move.body.get_platform_angular_velocity() != Vector3.ZERO


## A wall and the floor go different ways.
func _is_between_moving_and_still() -> bool:
	var is_moving_wall := func(it: Dictionary) -> bool: return it.is_moving and not it.is_floor
	return (_walls and _is_carried()) or (_walls + _move.before.contacts).any(is_moving_wall)


## It has met one wall twice, and taken that for a corner.
func _stock_stops_dead() -> bool:
	return _move.stock.on_wall and _move.stock.velocity.is_zero_approx()


## It takes back a short move that ends at a wall.
func _stock_stops_short() -> bool:
	var gap := _move.stock.moved - _move.ours.moved
	var normal := _move.stock.wall_normal
	return (
		_move.stock.on_wall
		and gap.length() < 20 * _move.body.safe_margin + Outcome.NEAR
		and gap.dot(normal) > 0.9 * gap.length()
	)


## Beside a wall it is not snapped down a slope.
func _stock_hangs_on_a_wall() -> bool:
	var gap := _move.stock.moved - _move.ours.moved
	return _move.stock.on_wall and _move.ours.on_floor and gap.y > 0.9 * gap.length()


## It goes further or higher than it was sent, or back.
func _stock_leaps() -> bool:
	var moved := _move.stock.moved
	var sent := _move.asked * _move.delta
	var unsnapped := Vector3(moved.x, maxf(moved.y, minf(sent.y, 0)), moved.z)
	var is_further := unsnapped.length() > sent.length() + Outcome.NEAR
	var is_back := moved.dot(sent) < -Outcome.NEAR * sent.length()
	var is_higher := not _move.stock.on_floor and moved.y > maxf(sent.y, 0) + Outcome.NEAR
	return (is_further or is_back or is_higher) and not _is_carried()


## Godot Physics lets a flat side creep into a wall.
func _stock_goes_through_a_wall() -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = _move.body.get_child(0).shape
	for share: float in [0.1, 0.3, 0.6, 1.0]:
		query.transform.origin = _move.stock.start + _move.stock.moved * share
		for hit: Dictionary in _move.body.get_world_3d().direct_space_state.intersect_shape(query):
			var normal := _move.ours.wall_normal
			var is_ours := _move.ours.obstacles.has(String(hit.collider.name))
			if is_ours and _move.stock.velocity.dot(normal) < _move.ours.velocity.dot(normal) - 0.1:
				return true
	return false


func _stock_speeds_along_a_wall() -> bool:
	return _move.body.floor_constant_speed and _move.stock.on_floor and _move.stock.on_wall


## Further than the stock node can ever be.
func _is_pulled_down() -> bool:
	var reach := _move.body.floor_snap_length + maxf(0, -_move.asked.y * _move.delta) + Outcome.NEAR
	return _move.ours.moved.y < -reach and not _is_carried()


func _is_carried() -> bool:
	return (
		_move.before.platform_velocity != Vector3.ZERO
		or _move.ours.platform_velocity != Vector3.ZERO
	)


func _floors(contacts: Array) -> Array:
	return contacts.filter(func(contact: Dictionary) -> bool: return contact.is_floor)


func _differs(a: Dictionary, b: Dictionary) -> bool:
	return a.name != b.name or a.normal.distance_to(b.normal) > Outcome.SAME_NORMAL


func _is_on_a_face(contact: Dictionary) -> bool:
	var across: Vector3 = contact.normal.cross(Vector3.RIGHT).normalized() * 0.01
	for side: int in 4:
		if not _face_at(contact.at + across.rotated(contact.normal, side * PI / 2), contact.normal):
			return false
	return true


func _is_at_a_long_wall(wall: Dictionary) -> bool:
	var along: Vector3 = wall.normal.cross(Vector3.UP).normalized() * 0.01
	# The touch may be at the wall's top or its foot.
	for place: Vector3 in [wall.at + Vector3.UP * 0.002, wall.at + Vector3.DOWN * 0.002]:
		if _face_at(place + along, wall.normal) != _face_at(place - along, wall.normal):
			return false
	return true


func _face_at(place: Vector3, normal: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(place + normal * 0.01, place - normal * 0.01)
	var hit := _move.body.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit and hit.normal.distance_to(normal) < 0.01
