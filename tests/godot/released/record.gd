extends SceneTree
## Records a release in the folder named after "--": adds its new members to surface.txt, and saves
## a scene with every property off its default, unless this version has one.

const Surface := preload("res://released/surface.gd")

var _changed := 0


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var lines := FileAccess.get_file_as_string("res://released/surface.txt").split("\n", false)
	for line: String in Surface.lines():
		if line not in lines:
			lines.append(line)
	lines.sort()
	var list := FileAccess.open(folder.path_join("surface.txt"), FileAccess.WRITE)
	list.store_line("\n".join(lines))
	var path := folder.path_join(FootholdWorld.get_version() + ".tscn")
	quit(OK if FileAccess.file_exists(path) else _save_scene(path))


func _save_scene(path: String) -> Error:
	var top := Node3D.new()
	top.name = "Released"
	for type: String in Surface.classes():
		if ClassDB.is_parent_class(type, "Node"):
			var node: Node = _off_defaults(type)
			node.name = type
			top.add_child(node)
			node.owner = top
	var scene := PackedScene.new()
	scene.pack(top)
	top.free()
	return ResourceSaver.save(scene, path)


func _off_defaults(type: String) -> Object:
	var object: Object = ClassDB.instantiate(type)
	for property: Dictionary in Surface.properties(type):
		if property.usage & PROPERTY_USAGE_STORAGE:
			object.set(property.name, _other_value(property, object.get(property.name)))
	return object


## No two numbers move by the same amount, so properties that have swapped places are noticed.
func _other_value(property: Dictionary, default: Variant) -> Variant:
	_changed += 1
	var nudge := _changed / 4096.0
	match property.type:
		TYPE_BOOL:
			return not default
		TYPE_INT:
			return default + 1 if property.hint == PROPERTY_HINT_ENUM else default % 8 + _changed
		TYPE_FLOAT:
			return default + (nudge if default < 2.0 else -nudge)
		TYPE_VECTOR3:
			return default + Vector3(1, 2, 3) * nudge
	return _off_defaults(property["class_name"])
