@tool
extends RefCounted
## Finds the calls that would miss Foothold.
##
## A FootholdBody3D has its own move_and_slide(), is_on_floor() and so on, but GDScript binds a call
## by the variable's declared type. Where that is CharacterBody3D, the engine's method runs.

const SHADOWED := (
	"move_and_slide|apply_floor_snap|is_on_(?:floor|wall|ceiling)(?:_only)?"
	+ "|get_floor_normal|get_floor_angle|get_wall_normal|get_last_motion|get_position_delta"
	+ "|get_real_velocity|get_platform_velocity|get_platform_angular_velocity"
	+ "|get_slide_collision_count|get_slide_collision|get_last_slide_collision"
)
const TYPE := "CharacterBody3D\\b"
## Each finds a name that is given a type; %s stands for the type.
const DECLARATIONS: Array[String] = [
	"(\\w+)[ \\t]*:[ \\t]*(?:Array\\[)?%s",
	"(\\w+)[ \\t]*:=[^\\n]*\\bas[ \\t]+%s",
	"(\\w+)[ \\t]*:=[ \\t]*%s\\.new\\(",
	"func[ \\t]+(\\w+)[ \\t]*\\([^)]*\\)[ \\t]*->[ \\t]*%s",
]
## A variable that takes its type from another name: by inference, or as a loop's element.
const DERIVED := "(?m)(\\w+)[ \\t]*(?::=|[ \\t]in[ \\t])[ \\t]*(?:\\w+\\.)*(\\w+)%s?:?[ \\t]*$"
const CALL_OR_INDEX := "(?:\\([^()\\n]*\\)|\\[[^\\[\\]\\n]*\\])"
const STRING_OR_COMMENT := r'"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|' + r"'(?:\\.|[^'\\\n])*'|#.*"


## Prints each call as a link to its line.
static func print_report() -> void:
	var calls := find_calls("res://")
	for found: Dictionary in calls:
		print_rich("[url]%s:%d[/url] - %s()" % [found.path, found.line, found.method])
	print("Foothold: calls that go through the type CharacterBody3D: %d." % calls.size())
	if not calls.is_empty():
		print("Wherever the body may be a FootholdBody3D, use that type or none.")


## Each call has a path, a line and a method.
static func find_calls(folder: String) -> Array[Dictionary]:
	var sources := {}
	_read_scripts(folder, sources)
	var names_in := {}
	# Another script's member is reached through a dot, so there any script's names count.
	var members := {}
	for path: String in sources:
		names_in[path] = _typed_names(sources[path])
		members.merge(names_in[path])
	var call := RegEx.create_from_string(
		"(?:(\\.)?(\\w+)%s?|\\bas[ \\t]+%s[ \\t]*\\))\\.(%s)\\(" % [CALL_OR_INDEX, TYPE, SHADOWED]
	)
	var calls: Array[Dictionary] = []
	for path: String in sources:
		var source: String = sources[path]
		for found: RegExMatch in call.search_all(source):
			var names: Dictionary = members if found.get_string(1) else names_in[path]
			if found.get_string(2).is_empty() or names.has(found.get_string(2)):
				var line := source.count("\n", 0, found.get_end()) + 1
				calls.append({"path": path, "line": line, "method": found.get_string(3)})
	return calls


static func _typed_names(source: String) -> Dictionary:
	var names := {}
	for pattern: String in DECLARATIONS:
		for found: RegExMatch in RegEx.create_from_string(pattern % TYPE).search_all(source):
			names[found.get_string(1)] = true
	for found: RegExMatch in RegEx.create_from_string(DERIVED % CALL_OR_INDEX).search_all(source):
		if names.has(found.get_string(2)):
			names[found.get_string(1)] = true
	return names


static func _read_scripts(folder: String, sources: Dictionary) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var path := folder.path_join(file)
			sources[path] = _code_of(FileAccess.get_file_as_string(path))
	for child: String in DirAccess.get_directories_at(folder):
		if not FileAccess.file_exists(folder.path_join(child).path_join(".gdignore")):
			_read_scripts(folder.path_join(child), sources)


## Takes out strings and comments, and keeps their line breaks.
static func _code_of(source: String) -> String:
	var code := ""
	var end := 0
	for found: RegExMatch in RegEx.create_from_string(STRING_OR_COMMENT).search_all(source):
		code += source.substr(end, found.get_start() - end)
		code += "\n".repeat(found.get_string().count("\n"))
		end = found.get_end()
	return code + source.substr(end)
