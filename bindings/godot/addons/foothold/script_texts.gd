@tool
extends RefCounted
## The GDScript in a folder, as text. Loading it would run its static code, and fail on any error.

## Stands for a line break that ends no statement: one in a string, or after a backslash.
const INNER_BREAK := "\r"
const STRING := r'"""[\s\S]*?"""|"(?:\\[\s\S]|[^"\\])*+"'
const BUILT_IN := (
	r'(?m)^\[sub_resource type="GDScript" id="?([^"\]]+)"?\](?:(?!\n\[)[\s\S])*?'
	+ r'^script/source\s*=\s*"((?:\\[\s\S]|[^"\\])*+)"'
)

## By path, with no strings or comments.
var code := {}

## For each script, the paths and class names that it or its inner classes extend.
var _bases := {}
## The path of the script that declares each class.
var _classes := {}
var _not_code := RegEx.create_from_string("%s|%s|#.*|\\\\\\n" % [STRING, STRING.replace('"', "'")])
var _built_in := RegEx.create_from_string(BUILT_IN)
var _escape := RegEx.create_from_string(r'\\(["\\])')
var _extends := RegEx.create_from_string(r"""\bextends[ \t]*(?:["']([^"'\n]+)|([^\s:;#]+))""")
var _class := RegEx.create_from_string(r"\bclass_name[ \t]+([^\s:;]+)")
var _preload := RegEx.create_from_string(
	r"""\bconst[ \t]+([^\s:=]+)[^=\n]*=\s*preload\(\s*["']([^"'\n]+)"""
)


func _init(folder: String) -> void:
	_read_folder(folder)


## The script at `path`, and all that it inherits from.
func with_bases(path: String) -> Array[String]:
	var scripts: Array[String] = [path]
	for script: String in scripts:
		for base: String in _bases[script]:
			base = _classes.get(base, base)
			if code.has(base) and base not in scripts:
				scripts.append(base)
	return scripts


## The line in the file of a place in its code.
func line_at(path: String, place: int) -> int:
	return code[path].count("\n", 0, place) + code[path].count(INNER_BREAK, 0, place) + 1


func _read_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension().to_lower() == "gd":
			_add(path, _text_of(path))
		elif file.get_extension().to_lower() in ["tscn", "tres"]:
			for found: RegExMatch in _built_in.search_all(_text_of(path)):
				var source := _escape.sub(found.get_string(2), "$1", true)
				_add("%s::%s" % [path, found.get_string(1)], source)
	for child: String in DirAccess.get_directories_at(folder):
		if not FileAccess.file_exists(folder.path_join(child).path_join(".gdignore")):
			_read_folder(folder.path_join(child))


func _text_of(path: String) -> String:
	return FileAccess.get_file_as_string(path).replace("\r", "")


func _add(path: String, source: String) -> void:
	code[path] = _code_of(source)
	for found: RegExMatch in _class.search_all(code[path]):
		_classes[found.get_string(1)] = path
	var constants := {}
	for found: RegExMatch in _preload.search_all(source):
		constants[found.get_string(1)] = found.get_string(2)
	_bases[path] = []
	for found: RegExMatch in _extends.search_all(source):
		# An inner class counts as its script.
		var outer := found.get_string(2).get_slice(".", 0)
		var file: String = constants.get(outer, found.get_string(1))
		_bases[path].append(_resolve(file, path) if file else outer)


func _resolve(file: String, user: String) -> String:
	if file.begins_with("uid://"):
		var id := ResourceUID.text_to_id(file)
		return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else file
	return (
		(file if file.is_absolute_path() else user.get_base_dir().path_join(file)).simplify_path()
	)


func _code_of(source: String) -> String:
	var pieces := PackedStringArray()
	var end := 0
	for found: RegExMatch in _not_code.search_all(source):
		pieces.append(source.substr(end, found.get_start() - end))
		pieces.append(INNER_BREAK.repeat(found.get_string().count("\n")))
		end = found.get_end()
	return "".join(pieces) + source.substr(end)
