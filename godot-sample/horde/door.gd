extends FootholdNavArea3D
## A door that rises from the floor. Paths avoid it as soon as it is `closed`, with no baking.
## So its leaf is on a layer that the mesh leaves out.

const TRAVEL := 2.65
const SPEED := 3.0

@onready var _leaf: Node3D = $Leaf
@onready var _open_height := _leaf.position.y


func _physics_process(delta: float) -> void:
	var height := _open_height + (TRAVEL if closed else 0.0)
	_leaf.position.y = move_toward(_leaf.position.y, height, SPEED * delta)
