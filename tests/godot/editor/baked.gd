extends SceneTree
## Plays the scene that the plugin baked and saved.


func _initialize() -> void:
	await physics_frame
	var level: Node = load("res://level.tscn").instantiate()
	root.add_child(level)
	var mesh: FootholdNavmesh3D = level.get_node("FootholdNavmesh3D")
	var checks := {
		"the door blocks": mesh.cast_ray(Vector3.ZERO, Vector3(0, 0, -5)).blocked,
		"not where it was first put": not mesh.cast_ray(Vector3.ZERO, Vector3(0, 0, 5)).blocked,
		"the CSG blocks": mesh.cast_ray(Vector3.ZERO, Vector3(5, 0, 0)).blocked,
		"the area is there": mesh.find_nearest(Vector3(-3, 0, 2)).area != null,
	}
	for _frame: int in 30:
		await physics_frame
	checks["nothing is baked again"] = mesh.get_progress() == 1 and mesh.to_bytes() == mesh.baked
	var failures := checks.keys().filter(func(what: String) -> bool: return not checks[what])
	for what: String in failures:
		print("FAILED: ", what)
	print("%d passed, %d failed" % [checks.size() - failures.size(), failures.size()])
	quit(1 if failures else 0)
