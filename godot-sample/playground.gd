extends Node3D
## The playground's switches and readings.

const Hud := preload("hud/hud.gd")

@onready var _player: FootholdBody3D = $Player
@onready var _hud: Hud = $Hud


func _ready() -> void:
	(
		_hud
		. show_help(
			[
				"WASD / left stick: move",
				"Mouse, arrows / right stick: look",
				"Space / A: jump",
				"C / B: crouch",
				"Shift / RB: run",
				"1 2 3 / d-pad: switches",
			]
		)
	)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_debug"):
		_player.foothold_debug_draw = not _player.foothold_debug_draw
	elif event.is_action_pressed("toggle_steps"):
		_player.foothold_step_mode = FootholdWorld.STEP_OFF if _steps() else FootholdWorld.STEP_CAST
	elif event.is_action_pressed("toggle_wall_sliding"):
		_player.wall_min_slide_angle = PI / 2 if _slides() else 0.0


func _process(_delta: float) -> void:
	var ground := _player.foothold_get_floor() as Node
	var slope := rad_to_deg(_player.get_floor_angle())
	(
		_hud
		. show_readings(
			{
				"Floor": "%s, %.0f°" % [ground.name, slope] if ground else "none",
				"Wall": "yes" if _player.is_on_wall() else "no",
				"Speed": "%.1f m/s" % _player.velocity.length(),
				"Mirrored":
				"%d colliders" % _player.foothold_get_world().get_statistics().colliders,
				"1  Debug rays": _hud.switch(_player.foothold_debug_draw),
				"2  Steps": _hud.switch(_steps()),
				"3  Wall sliding": _hud.switch(_slides()),
			}
		)
	)


func _steps() -> bool:
	return _player.foothold_step_mode != FootholdWorld.STEP_OFF


func _slides() -> bool:
	return _player.wall_min_slide_angle == 0.0
