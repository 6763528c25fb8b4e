extends Node3D
## Moves and frees a body that the physics server does not know to have a node.

var body := PhysicsServer3D.body_create()
var _shape: Shape3D


func _init(shape: Shape3D) -> void:
	_shape = shape
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape.get_rid())
	set_notify_transform(true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_WORLD or what == NOTIFICATION_TRANSFORM_CHANGED:
		PhysicsServer3D.body_set_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM, global_transform)
		PhysicsServer3D.body_set_space(body, get_world_3d().space)
	elif what == NOTIFICATION_PREDELETE:
		PhysicsServer3D.free_rid(body)
