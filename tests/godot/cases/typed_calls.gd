extends "res://case.gd"
## The search for calls that go through the type CharacterBody3D. Those are marked "# found".

const TypedCallCheck := preload("res://addons/foothold/typed_call_check.gd")
const FOLDER := "res://.godot/typed_call_cases"

const STATE := """class_name State extends Node
var body: CharacterBody3D
var friends: Array[CharacterBody3D]
func target(within := Vector2(1, 2)) -> CharacterBody3D: return body
class Inner:
	var held: CharacterBody3D
"""
const CONTAINERS := """extends Node
var by_id: Dictionary[int, CharacterBody3D]
var scores : Dictionary[ CharacterBody3D, FootholdBody3D ]
var list: Array[CharacterBody3D]
var héros: CharacterBody3D
var mode: CharacterBody3D.MotionMode
func all() -> Array[CharacterBody3D]: return list
func ask(ids: Array, other: FootholdBody3D) -> void:
	by_id[ids[absi(0)]].is_on_floor()  # found
	by_id.get(0).is_on_floor()
	list.front().is_on_floor()
	all()[0].is_on_floor()  # found
	scores[other].is_on_floor()
	for id in by_id: id.is_on_floor()
	for scorer in scores: scorer.is_on_floor()  # found
	for one in all():
		var same := one
		same.is_on_wall()  # found
	var copy := self.by_id
	var first := copy[0]
	first.is_on_floor()  # found
	var untyped = list[0]
	untyped.is_on_floor()
	héros.is_on_floor()  # found
	héros \\
		.is_on_floor()  # found
	print('''héros.is_on_floor()
	''', (
		héros
		. get_floor_angle()  # found
	))
"""


func check_found(files: Dictionary, line_end := "\n") -> void:
	var folder := FOLDER.path_join(str(hash([files, line_end])))
	var wanted := []
	for file: String in files:
		var path := folder.path_join(file)
		var text: String = files[file]
		var lines := text.split("\n")
		if file.ends_with(".tscn"):
			var scene := '[gd_scene format=3]\n\n[sub_resource type="GDScript" id="own"] \n'
			text = scene + 'resource_name = "Own"\nscript/source = %s\n' % var_to_str(text)
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		FileAccess.open(path, FileAccess.WRITE).store_string(text.replace("\n", line_end))
		for line: int in lines.size():
			if lines[line].ends_with("# found"):
				wanted.append("%s:%d" % [file.replace(".tscn", ".tscn::own"), line + 1])
	var found := []
	for call: Dictionary in TypedCallCheck.find_calls(folder):
		found.append("%s:%d" % [call.path.trim_prefix(folder + "/"), call.line])
	found.sort()
	wanted.sort()
	check_equal(found, wanted, "the list")


func test_inherited_members() -> void:
	var use := "func ask():\n\tbody.is_on_floor()  # found\n"
	check_found(
		{
			"state.gd": STATE,
			"a/by_path.gd": "extends '../state.gd'\n" + use,
			"a/grandchild.gd": 'extends "by_path.gd"\n' + use,
			"by_class.gd": "extends State\nvar near := target()\n" + use.replace("body", "near"),
			"by_constant.gd": 'const Base := preload("state.gd")\nclass A extends Base:\n' + use,
			"by_inner.gd": "extends State.Inner\n" + use.replace("body", "held"),
			"by_loop.gd": "extends State\nfor it in friends:\n" + use.replace("body", "it"),
			"unrelated.gd": "extends Node\nvar body\nfunc ask(): body.is_on_floor()\n",
			"circle.gd": 'extends "circle.gd"\nfunc ask(): body.is_on_floor()\n',
		}
	)


func test_containers_and_other_spellings() -> void:
	for line_end: String in ["\n", "\r\n"]:
		check_found({"game.gd": CONTAINERS}, line_end)


func test_built_in_scripts() -> void:
	var child := 'extends "state.gd"\nprint("body.is_on_floor() \\" #")\nbody.is_on_wall()  # found'
	for line_end: String in ["\n", "\r\n"]:
		check_found({"state.gd": STATE, "a.tscn": child, "b.tscn": CONTAINERS}, line_end)
