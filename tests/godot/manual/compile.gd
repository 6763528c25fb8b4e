extends SceneTree
## Compiles the code blocks of the manual, which the harness puts in listings/.


func _initialize() -> void:
	var files := DirAccess.get_files_at("res://listings")
	var failed := 0
	for file: String in files:
		var script: GDScript = load("res://listings/" + file)
		failed += 0 if script and script.can_instantiate() else 1
	print("%d passed, %d failed" % [files.size() - failed, failed])
	quit(1 if failed else 0)
