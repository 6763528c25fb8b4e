@tool
extends RefCounted
## Finds the calls that would miss Foothold.
##
## A FootholdBody3D has its own move_and_slide(), is_on_floor() and so on, but GDScript binds a call
## by the variable's declared type. Where that is CharacterBody3D, the engine's method runs.

## How a name leads to the type: it has it, or so has what indexing it or looping over it gives.
enum { ITSELF = 1, BY_INDEX = 2, BY_LOOP = 4 }

const ScriptTexts := preload("script_texts.gd")

const SHADOWED := (
	"move_and_slide|apply_floor_snap|is_on_(?:floor|wall|ceiling)(?:_only)?"
	+ "|get_floor_normal|get_floor_angle|get_wall_normal|get_last_motion|get_position_delta"
	+ "|get_real_velocity|get_platform_velocity|get_platform_angular_velocity"
	+ "|get_slide_collision_count|get_slide_collision|get_last_slide_collision"
)
## In these patterns NAME is an identifier, BRACKETS a pair with all that it holds, and ~ spaces.
const PARTS := {
	"NAME": r"(?<![\w\P{ASCII}])[\w\P{ASCII}]+",
	"BRACKETS": r"(?&brackets)",
	"TYPE": r"CharacterBody3D\b",
	"~": r"[ \t\r]*",
}
const BRACKETS := r"(?(DEFINE)(?<brackets>[(\[](?:[^()\[\]]++|(?&brackets))*+[)\]]))"
## A variable, a parameter or a function, up to its type.
const DECLARED := r"(?|\bfunc~(NAME)~BRACKETS~->|(NAME)~:)~"
const DECLARATIONS := {
	DECLARED + r"TYPE(?!\.)": ITSELF,
	DECLARED + r"Array~\[\s*TYPE": BY_INDEX | BY_LOOP,
	DECLARED + r"Dictionary~\[[^,\]]*,\s*TYPE": BY_INDEX,
	DECLARED + r"Dictionary~\[\s*TYPE": BY_LOOP,
	r"(NAME)~:~=.*\bas~TYPE": ITSELF,
	r"(NAME)~:~=~TYPE\.new\(": ITSELF,
}
## The end of an expression such as `game.enemies()[0]`: any dot, the last name, and any index.
const USE := r"(\.\s*)?(NAME)(?:(?=\()BRACKETS)?((?=\[)BRACKETS)?"
## A variable that takes its type from an expression: by inference, or as a loop's element.
const DERIVED := r"(?m)(?|(NAME)~:~=|\bfor~(NAME)~(in)\b)[^\n;]*?" + USE + r"~(?:[:;]|$)"
const CALL := r"(?:" + USE + r"|\bas~TYPE\s*\))\s*\.\s*(" + SHADOWED + r")~\("

var _patterns := {}
var _texts: ScriptTexts
## For each script, how each name that it can use without a dot leads to the type.
var _names_in := {}
## Another script's member is reached through a dot, so there any script's names count.
var _members := {}


## Prints each call as a link to its line.
static func print_report() -> void:
	var calls := find_calls("res://")
	for found: Dictionary in calls:
		print_rich("[url]%s:%d[/url] - %s()" % [found.path, found.line, found.method])
	print("Foothold: calls that go through the type CharacterBody3D: %d." % calls.size())
	if not calls.is_empty():
		print("Wherever the body may be a FootholdBody3D, use that type or none.")


## Each call has a path, a line and a method. A built-in script's path is as the editor shows it.
static func find_calls(folder: String) -> Array[Dictionary]:
	return new(folder)._calls()


func _init(folder: String) -> void:
	_texts = ScriptTexts.new(folder)
	for path: String in _texts.code:
		_names_in[path] = {}
		for pattern: String in DECLARATIONS:
			for found: RegExMatch in _search(pattern, path):
				_note(path, found.get_string(1), DECLARATIONS[pattern])
	# A name may take its type from one that a later script infers.
	var derived := {}
	for path: String in _texts.code:
		derived[path] = _search(DERIVED, path)
	var has_grown := true
	while has_grown:
		has_grown = false
		for path: String in derived:
			for found: RegExMatch in derived[path]:
				var ways := _ways_of(found, 3, path)
				if found.get_string(2):
					ways = ITSELF if ways & BY_LOOP else 0
				has_grown = _note(path, found.get_string(1), ways) or has_grown


func _calls() -> Array[Dictionary]:
	var calls: Array[Dictionary] = []
	for path: String in _texts.code:
		for found: RegExMatch in _search(CALL, path):
			if found.get_string(2).is_empty() or _ways_of(found, 1, path) & ITSELF:
				var line := _texts.line_at(path, found.get_end())
				calls.append({"path": path, "line": line, "method": found.get_string(4)})
	return calls


## How the USE whose groups begin at `group` leads to the type.
func _ways_of(found: RegExMatch, group: int, path: String) -> int:
	var name := found.get_string(group + 1)
	var ways: int = _members.get(name, 0)
	if ways and found.get_string(group).is_empty():
		ways = 0
		for script: String in _texts.with_bases(path):
			ways |= _names_in[script].get(name, 0)
	if found.get_string(group + 2):
		return ITSELF if ways & BY_INDEX else 0
	return ways


## Returns whether that is news.
func _note(path: String, name: String, ways: int) -> bool:
	var known: int = _names_in[path].get(name, 0)
	_names_in[path][name] = known | ways
	_members[name] = _members.get(name, 0) | ways
	return known | ways != known


func _search(pattern: String, path: String) -> Array[RegExMatch]:
	if not _patterns.has(pattern):
		_patterns[pattern] = RegEx.create_from_string(pattern.format(PARTS, "_") + BRACKETS)
	return _patterns[pattern].search_all(_texts.code[path])
