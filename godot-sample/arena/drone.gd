extends FootholdCharacter3D
## A crawler with the game's rules: energy, force fields and the sniper. None of them is Foothold's.

signal was_hit

const Drone := preload("drone.gd")

const LEVEL_LAYER := 1
const DRONE_LAYER := 2
## Each team's force fields are on a layer of their own.
const FIELD_LAYERS: Array[int] = [8, 16]
const COLORS: Array[Color] = [Color(0.2, 0.55, 1), Color(1, 0.25, 0.2)]

const FULL_ENERGY := 40.0
const ENERGY_PER_SECOND := 2.0
const FIELD_ENERGY := 5.0
const FIELD_SIZE := Vector3(3, 3, 0.1)
const MOST_FIELDS := 3
const BULLET_ENERGY := 10.0
const SNIPER_RANGE := 100.0
const RELOAD_SECONDS := 1.0
const REVEAL_SECONDS := 4.0
const SIGHT_RANGE := 12.0

@export_range(0, 1) var team := 0

var energy := FULL_ENERGY
var revealed_for := 0.0
var fields: Array[StaticBody3D] = []
var model := MeshInstance3D.new()

var _reload_left := 0.0


func _ready() -> void:
	crawling = true
	crawl_mask = LEVEL_LAYER
	collision_layer = DRONE_LAYER
	collision_mask = LEVEL_LAYER | DRONE_LAYER | FIELD_LAYERS[0] | FIELD_LAYERS[1]
	model.mesh = SphereMesh.new()
	model.mesh.radius = radius
	model.mesh.height = 1.4 * radius
	model.material_override = _paint(1)
	model.position.y = radius
	add_child(model)


func _physics_process(delta: float) -> void:
	energy = minf(energy + ENERGY_PER_SECOND * delta, FULL_ENERGY)
	revealed_for = maxf(revealed_for - delta, 0)
	_reload_left = maxf(_reload_left - delta, 0)
	model.basis = get_crawler_state().basis


func get_center() -> Vector3:
	return global_position + Vector3.UP * radius


## Whether it has been given away by a shot, or is near with no wall between.
func is_known_to(other: Drone) -> bool:
	var way := get_center() - other.get_center()
	return (
		revealed_for > 0
		or (
			way.length() < SIGHT_RANGE
			and get_foothold_world().cast_ray(other.get_center(), way, LEVEL_LAYER).is_empty()
		)
	)


## Fires without moving, through its own team's fields but not the enemy's.
func snipe(direction: Vector3) -> bool:
	if energy < BULLET_ENERGY or _reload_left > 0:
		return false
	energy -= BULLET_ENERGY
	_reload_left = RELOAD_SECONDS
	revealed_for = REVEAL_SECONDS
	var mask := LEVEL_LAYER | DRONE_LAYER | FIELD_LAYERS[1 - team]
	var way := direction.normalized() * SNIPER_RANGE
	var hit := get_foothold_world().cast_ray(get_center(), way, mask, 0, get_instance_id())
	_show_trail(hit.position if hit else get_center() + way)
	if hit and hit.collider is Drone:
		hit.collider.was_hit.emit()
	return true


## Puts a field across `direction`, a little way ahead. The oldest goes when there are too many.
func place_field(direction: Vector3) -> bool:
	if energy < FIELD_ENERGY:
		return false
	energy -= FIELD_ENERGY
	var field := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = FIELD_SIZE
	field.collision_layer = FIELD_LAYERS[team]
	field.transform = _facing(get_center() + direction.normalized() * 2, direction)
	field.add_child(collision)
	field.add_child(_glowing_box(FIELD_SIZE, 0.35))
	add_sibling(field)
	fields.append(field)
	if fields.size() > MOST_FIELDS:
		fields.pop_front().queue_free()
	return true


func _show_trail(end: Vector3) -> void:
	var way := end - get_center()
	var trail := _glowing_box(Vector3(0.04, 0.04, way.length()), 0.9)
	trail.transform = _facing(end - way / 2, way)
	add_sibling(trail)
	trail.create_tween().tween_callback(trail.queue_free).set_delay(0.4)


func _facing(place: Vector3, direction: Vector3) -> Transform3D:
	return Transform3D(Quaternion(Vector3.FORWARD, direction.normalized()), place)


func _glowing_box(size: Vector3, alpha: float) -> MeshInstance3D:
	var looks := MeshInstance3D.new()
	looks.mesh = BoxMesh.new()
	looks.mesh.size = size
	looks.material_override = _paint(alpha)
	return looks


func _paint(alpha: float) -> StandardMaterial3D:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = Color(COLORS[team], alpha)
	if alpha < 1:
		paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return paint
