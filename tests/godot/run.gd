extends SceneTree
## Runs every test_ method of every script in cases/, each in a fresh node.
## Words after "--" choose tests by a part of their names.

const Case := preload("res://case.gd")


func _initialize() -> void:
	await physics_frame
	var wanted := Array(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	print("engine: ", root.world_3d.direct_space_state.get_class())
	for file: String in DirAccess.get_files_at("res://cases"):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load("res://cases/" + file)
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s %s" % [file.get_basename(), method.name]
			if not method.name.begins_with("test_") or (wanted and not wanted.any(title.contains)):
				continue
			var failures := await _run(script, method.name)
			for failure: String in failures:
				print("FAILED: %s: %s" % [title, failure])
			failed += 1 if failures else 0
			passed += 0 if failures else 1
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed else 0)


func _run(script: GDScript, method: String) -> Array[String]:
	var case: Case = script.new()
	case.name = "Case"
	root.add_child(case)
	await case.call(method)
	var failures := case.failures
	if case.checks == 0:
		failures.append("it checked nothing")
	await physics_frame
	case.free()
	await physics_frame
	return failures
