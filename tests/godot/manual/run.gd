extends SceneTree
## Runs the code blocks of the manual, which the harness puts in listings/. Each goes into a fresh
## level, and has its functions called. An error in the log fails the run.

const Surroundings := preload("surroundings.gd")


func _initialize() -> void:
	await physics_frame
	var files := DirAccess.get_files_at("res://listings")
	var failed := 0
	for file: String in files:
		var script: GDScript = load("res://listings/" + file)
		if script and script.can_instantiate():
			await _play(script)
		else:
			failed += 1
	print("%d passed, %d failed" % [files.size() - failed, failed])
	quit(1 if failed else 0)


func _play(script: GDScript) -> void:
	var listing: Node = script.new()
	var level: Surroundings = listing if listing is Surroundings else Surroundings.new()
	root.add_child(level)
	if listing != level:
		if "navmesh" in script.source_code:
			listing.set("navmesh", level.navmesh)
		if listing is RigidBody3D:
			var assist := FootholdAssist3D.new()
			assist.name = "Assist"
			listing.add_child(assist)
			var holder := CollisionShape3D.new()
			holder.shape = CapsuleShape3D.new()
			listing.add_child(holder)
		level.add_child(listing)
	await physics_frame
	for method: Dictionary in script.get_script_method_list():
		var title: String = method.name
		var arguments: Array = method.args
		if not title.begins_with("_"):
			listing.callv(title, arguments.map(_argument.bind(level)))
	for _frame: int in 10:
		await physics_frame
	level.free()


func _argument(wanted: Dictionary, level: Surroundings) -> Variant:
	if wanted.type != TYPE_OBJECT:
		return {TYPE_VECTOR3: Vector3(-2, 0, 2)}.get(wanted.type, type_convert(1, wanted.type))
	for node: Node in [level.hero] + level.get_children():
		if node.is_class(wanted["class_name"]):
			return node
	return ClassDB.instantiate(wanted["class_name"])
