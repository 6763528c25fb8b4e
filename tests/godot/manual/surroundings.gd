extends Node3D
## A small level, with what a block of statements may take as given.

var hero := FootholdCharacter3D.new()
var body := StaticBody3D.new()
var area := Area3D.new()
var target := Marker3D.new()
var navmesh := FootholdNavmesh3D.new()
var animations := AnimationTree.new()
var delta := 1.0 / 60.0


func _ready() -> void:
	var ground := StaticBody3D.new()
	_add_box(ground, Vector3(12, 1, 12), Vector3.DOWN * 0.5)
	_add_box(body, Vector3(2, 1.5, 2), Vector3(0, 0.75, -1.5))
	_add_box(area, Vector3(2, 2, 2), Vector3.ZERO)
	hero.moves = FootholdMoves.new()
	target.position = Vector3(3, 0, 3)
	navmesh.size = Vector3(8, 4, 8)
	for node: Node in [hero, target, navmesh, animations]:
		add_child(node)
	navmesh.update()


func _add_box(holder: CollisionObject3D, size: Vector3, at: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var shape := CollisionShape3D.new()
	shape.shape = box
	holder.position = at
	holder.add_child(shape)
	add_child(holder)
