extends RefCounted
## What a script can see of one move.

## Metres, metres per second and radians within which two outcomes agree. The engines rest up to
## 2 mm from where the margin says, and find a hit only to a share of the move.
const NEAR := 0.003
const NEAR_SHARE := 0.02
const SAME_SPEED := 0.05
const SAME_NORMAL := 0.03

var start: Vector3
var moved: Vector3
var velocity: Vector3
var on_floor: bool
var on_wall: bool
var on_ceiling: bool
var floor_normal: Vector3
var wall_normal: Vector3
var platform_velocity: Vector3
var contacts: Array[Dictionary] = []
## The names of the colliders met as walls or ceilings.
var obstacles := {}


## Makes the move. `body` has no type, so that each class gets its own methods.
func _init(body: Variant, asked: Vector3) -> void:
	start = body.position
	body.velocity = asked
	body.move_and_slide()
	moved = body.position - start
	velocity = body.velocity
	on_floor = body.is_on_floor()
	on_wall = body.is_on_wall()
	on_ceiling = body.is_on_ceiling()
	floor_normal = body.get_floor_normal() if on_floor else Vector3.ZERO
	wall_normal = body.get_wall_normal() if on_wall else Vector3.ZERO
	platform_velocity = body.get_platform_velocity() if on_floor else Vector3.ZERO
	for index: int in body.get_slide_collision_count():
		var collision: Variant = body.get_slide_collision(index)
		for contact: int in collision.get_collision_count():
			var title: String = collision.get_collider(contact).name
			var is_floor: bool = (
				not body.motion_mode and collision.get_angle(contact) <= body.floor_max_angle + 0.01
			)
			(
				contacts
				. append(
					{
						"name": title,
						"at": collision.get_position(contact),
						"normal": collision.get_normal(contact),
						"is_floor": is_floor,
						"is_moving": collision.get_collider_velocity(contact) != Vector3.ZERO,
					}
				)
			)
			if not is_floor:
				obstacles[title] = true


## The names of the fields in which `other` differs.
func differences(other: RefCounted, asked: Vector3, delta: float) -> PackedStringArray:
	var tolerances := {
		"moved": NEAR + NEAR_SHARE * asked.length() * delta,
		"velocity": SAME_SPEED + NEAR_SHARE * asked.length(),
		"platform_velocity": 4 * SAME_SPEED,
		"floor_normal": SAME_NORMAL,
		"wall_normal": SAME_NORMAL,
	}
	var found := PackedStringArray()
	for field: String in ["on_floor", "on_wall", "on_ceiling", "obstacles"]:
		if get(field) != other.get(field):
			found.append(field)
	for field: String in tolerances:
		if get(field).distance_to(other.get(field)) > tolerances[field]:
			found.append(field)
	return found


func _to_string() -> String:
	var flags := "F".left(int(on_floor)) + "W".left(int(on_wall)) + "C".left(int(on_ceiling))
	var met := contacts.map(func(it: Dictionary) -> String: return "%s%.2v" % [it.name, it.normal])
	return (
		"%-3s moved %.4v velocity %.2v floor %.2v %s"
		% [flags, moved, velocity, floor_normal, " ".join(met)]
	)
