extends Node3D
## Records the game through any number of scenes. R starts, and R again saves.
## With `-- --record=FILE` on the command line it records from the start, and with `--seconds=10`
## after that it saves and quits by itself.

var path := "user://sample.fhrc"
## Null unless it is recording. Holding the world keeps it from one scene to the next.
var world: FootholdWorld


func _ready() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--record="):
			path = argument.trim_prefix("--record=")
			_start()
		elif argument.begins_with("--seconds="):
			var seconds := argument.trim_prefix("--seconds=").to_float()
			get_tree().create_timer(seconds).timeout.connect(save_and_quit)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("record"):
		return
	if world:
		_save()
	else:
		_start()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST and world:
		_save()


func save_and_quit() -> void:
	get_tree().quit(_save() if world else OK)


func _start() -> void:
	world = FootholdWorld.of(self)
	world.start_recording()


func _save() -> Error:
	world.stop_recording()
	var error := world.save_recording_to_file(path)
	world = null
	if error == OK:
		print("The recording is in ", ProjectSettings.globalize_path(path))
	else:
		push_error("Cannot write %s: %s" % [path, error_string(error)])
	return error
