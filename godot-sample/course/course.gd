extends Node3D
## A course that uses every move. Ladders, water, ice and mud are only groups and metadata.

const Hud := preload("../hud/hud.gd")
const MODE_NAMES: Array[String] = [
	"",
	"walk",
	"fall",
	"fly",
	"crawl",
	"ladder",
	"swim",
	"mantle",
	"vault",
	"hang",
	"wall slide",
	"wall run",
]
const PAD_VELOCITY := Vector3(0, 10, -4)
const BUMP_SPEED := 10.0
const BUMP_TIME := 0.5

@onready var _hud: Hud = $Hud
@onready var _hero: FootholdCharacter3D = $Hero


func _ready() -> void:
	_hud.show_help(
		["WASD", "Space: jump", "Shift: sprint", "C: crouch", "E: dash", "F: roll", "Q: grapple"]
	)
	_hero.area_entered.connect(_on_area_entered)


func _process(_delta: float) -> void:
	var readings := {
		"Mode": MODE_NAMES[_hero.get_move_mode()],
		"Speed": "%.1f m/s" % _hero.velocity.length(),
		"Air jumps": _hero.get_moves_state().air_jumps_left,
	}
	_hud.show_readings(readings)


func _on_area_entered(area: Node3D) -> void:
	if area == $Pad:
		_hero.add_motion(FootholdMoves.MOTION_LAUNCH, PAD_VELOCITY)
	elif area == $Bumper:
		var away := (_hero.position - area.position).slide(Vector3.UP).normalized()
		_hero.add_motion(FootholdMoves.MOTION_KNOCKBACK, away * BUMP_SPEED, BUMP_TIME)
