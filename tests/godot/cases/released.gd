extends "res://case.gd"
## Scripts and scenes that were made with a release keep working.

const Surface := preload("res://released/surface.gd")


func test_every_released_member_is_unchanged() -> void:
	var now := Surface.lines()
	for line: String in _lines("surface.txt"):
		check(line in now, "released, and no longer so: " + line)


func test_released_scenes_open_with_every_value() -> void:
	for file: String in DirAccess.get_files_at("res://released"):
		if file.get_extension() == "tscn":
			_check_scene(file)


## The values to expect are read from the file's text, since Godot skips those that it cannot set.
func _check_scene(file: String) -> void:
	var path := "res://released/" + file
	var top: Node = load(path).instantiate()
	var object: Object
	for line: String in _lines(file):
		var words := line.split('"')
		if line.begins_with("[node"):
			object = top.find_child(words[1])
		elif line.begins_with("[sub_resource"):
			object = load("%s::%s" % [path, words[3]])
		elif not line.begins_with("["):
			var property := line.get_slice(" = ", 0)
			var saved := line.get_slice(" = ", 1)
			var what := "%s: %s.%s" % [file, object.get_class(), property]
			var value: Variant = object.get(property)
			if saved.begins_with("SubResource"):
				check_equal(value, load("%s::%s" % [path, words[1]]), what)
			else:
				check_equal(var_to_str(value), saved, what)
	top.free()


func _lines(file: String) -> PackedStringArray:
	return FileAccess.get_file_as_string("res://released/" + file).split("\n", false)
