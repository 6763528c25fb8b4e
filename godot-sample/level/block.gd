@tool
extends PhysicsBody3D
## Gives any kind of body a box or a cylinder, to see and to collide with.

@export var size := Vector3.ONE:
	set(value):
		size = value
		_build()
@export var color := Color.WHITE:
	set(value):
		color = value
		_build()
@export var is_round := false:
	set(value):
		is_round = value
		_build()

var _looks: MeshInstance3D
var _collision: CollisionShape3D


func _ready() -> void:
	_looks = MeshInstance3D.new()
	_collision = CollisionShape3D.new()
	_build()
	add_child(_looks)
	add_child(_collision)


func _build() -> void:
	if _looks == null:
		return
	if is_round:
		var mesh := CylinderMesh.new()
		var shape := CylinderShape3D.new()
		shape.radius = size.x / 2
		shape.height = size.y
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
		_looks.mesh = mesh
		_collision.shape = shape
	else:
		_looks.mesh = BoxMesh.new()
		_looks.mesh.size = size
		_collision.shape = BoxShape3D.new()
		_collision.shape.size = size
	var material := ShaderMaterial.new()
	material.shader = preload("grid.gdshader")
	material.set_shader_parameter("color", color)
	_looks.material_override = material
