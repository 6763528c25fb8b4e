extends CanvasLayer
## Shows a scene's readings and keys, and goes on to the next scene.

const SCENES: Array[String] = [
	"res://side_by_side/side_by_side.tscn",
	"res://playground.tscn",
	"res://crowd/crowd.tscn",
	"res://chase/chase.tscn",
	"res://assist/assist.tscn",
	"res://arena/arena.tscn",
	"res://train/train.tscn",
	"res://ride/ride.tscn",
	"res://horde/horde.tscn",
	"res://course/course.tscn",
]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("next_scene"):
		var next := (SCENES.find(owner.scene_file_path) + 1) % SCENES.size()
		get_tree().change_scene_to_file(SCENES[next])


func show_help(entries: Array[String]) -> void:
	$Help.text = "      ".join(entries + ["R: record", "Tab / Back: next scene"])


func show_readings(readings: Dictionary) -> void:
	if Recorder.world:
		readings = readings.merged({"R  Recording": switch(true)})
	var text := "[table=2]"
	for title: String in readings:
		text += "[cell][color=#9db4d6]%s[/color][/cell][cell]%s[/cell]" % [title, readings[title]]
	$Readings.text = text + "[/table]"


func switch(is_on: bool) -> String:
	return "[color=#7fe09a]on[/color]" if is_on else "[color=#ff9a8a]off[/color]"
