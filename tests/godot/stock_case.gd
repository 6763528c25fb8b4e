extends "res://case.gd"
## For tests that run each class in turn, so that a wrong expectation fails for the stock node.

const CLASSES: Array[String] = ["CharacterBody3D", "FootholdBody3D"]


func add_of(kind: String, feet: Vector3, shape: Shape3D = null, height := HEIGHT) -> Variant:
	var body: CharacterBody3D = ClassDB.instantiate(kind)
	give_shape(body, shape if shape else capsule(), Vector3.UP * height / 2)
	body.collision_layer = 2
	body.position = feet + Vector3.UP * 0.001
	add_child(body)
	return body


func walk(body: Variant, wish: Vector3, count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame
		var fall: float = 0.0 if body.is_on_floor() else body.get_gravity().y * DT
		body.velocity = wish + Vector3.UP * (body.velocity.y + fall)
		body.move_and_slide()


func drive(body: Variant, velocity: Vector3, count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame
		body.velocity = velocity
		body.move_and_slide()
