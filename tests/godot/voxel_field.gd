extends Node3D
## A floor of half-metre cubes in square chunks, in the physics server only, that keeps changing.

const CUBE := 0.5
const CHUNK := 10

var _cube := BoxShape3D.new()
var _chunks: Array[RID] = []
var _changes := 0


## The chunks are laid in rows of ten along +X, so the first row is the same for any count.
func _init(shape_count: int) -> void:
	_cube.size = Vector3.ONE * CUBE
	for chunk: int in shape_count / (CHUNK * CHUNK):
		var body := PhysicsServer3D.body_create()
		PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
		for index: int in CHUNK * CHUNK:
			PhysicsServer3D.body_add_shape(body, _cube.get_rid(), _place(index, 0))
		var corner := Vector3(chunk % 10, 0, floori(chunk / 10.0)) * CHUNK * CUBE
		var pose := Transform3D(Basis.IDENTITY, corner)
		PhysicsServer3D.body_set_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM, pose)
		_chunks.append(body)


func _enter_tree() -> void:
	for body: RID in _chunks:
		PhysicsServer3D.body_set_space(body, get_world_3d().space)


func _exit_tree() -> void:
	for body: RID in _chunks:
		PhysicsServer3D.free_rid(body)


## In each frame one cube in every tenth chunk rises or sinks by 5 cm.
func _physics_process(_delta: float) -> void:
	_changes += 1
	var index := _changes * 37 % (CHUNK * CHUNK)
	for chunk: int in range(_changes % 10, _chunks.size(), 10):
		var place := _place(index, 0.05 * (_changes % 3 - 1))
		PhysicsServer3D.body_set_shape_transform(_chunks[chunk], index, place)


func _place(index: int, lift: float) -> Transform3D:
	var cell := Vector3(index % CHUNK, -0.5, floori(float(index) / CHUNK))
	return Transform3D(Basis.IDENTITY, cell * CUBE + Vector3.UP * lift)
