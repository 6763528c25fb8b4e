extends SceneTree
## Walks a FootholdBody3D up eight steps of 0.2 m.

var _hero := FootholdBody3D.new()
var _frames := 0


func _initialize() -> void:
	var tread := BoxShape3D.new()
	tread.size = Vector3(20, 0.2, 4)
	_add(StaticBody3D.new(), tread, Vector3(0, -0.1, 0))
	for step: int in 8:
		_add(StaticBody3D.new(), tread, Vector3(11 + 0.3 * step, 0.1 + 0.2 * step, 0))
	_add(_hero, CapsuleShape3D.new(), Vector3(0, 1, 0))


func _physics_process(delta: float) -> bool:
	_hero.velocity = Vector3(3, _hero.velocity.y - 9.8 * delta, 0)
	_hero.move_and_slide()
	_frames += 1
	if _frames == 120:
		print("climbed %.1f m" % (_hero.position.y - 1))
	return _frames == 120


func _add(body: PhysicsBody3D, shape: Shape3D, place: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = place
	root.add_child(body)
