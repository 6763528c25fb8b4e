@tool
extends CollisionShape3D
## Draws rails and rungs in its box. What makes it a ladder is the group "foothold_ladder".

const RUNG_SPACING := 0.3
const BAR := 0.05


func _ready() -> void:
	var size: Vector3 = shape.size
	for side: int in [-1, 1]:
		_add_bar(Vector3(BAR, size.y, size.z), Vector3(side * size.x / 2, 0, 0))
	for rung: int in int(size.y / RUNG_SPACING):
		_add_bar(Vector3(size.x, BAR, BAR), Vector3.UP * ((rung + 0.5) * RUNG_SPACING - size.y / 2))


func _add_bar(size: Vector3, at: Vector3) -> void:
	var bar := MeshInstance3D.new()
	bar.mesh = BoxMesh.new()
	bar.mesh.size = size
	bar.mesh.material = StandardMaterial3D.new()
	bar.mesh.material.albedo_color = Color(1.0, 0.85, 0.25)
	bar.position = at
	add_child(bar)
