extends Node3D
## Crawl and launch round a room, while a bot hunts you over the surface graph.

const Drone := preload("drone.gd")

const SPEED := 4.0
const RADIANS_PER_PIXEL := 0.003
const RADIANS_PER_SECOND := 2.5
const THINK_SECONDS := 0.5
const CATCH_DISTANCE := 0.75

var times_caught := 0
var bots_shot := 0

var _think_in := 0.0
var _dice := RandomNumberGenerator.new()

@onready var player: Drone = $Player
@onready var bot: Drone = $Bot
@onready var _graph: FootholdSurfaceGraph = $Graph
@onready var _eye: SpringArm3D = $Head/Eye
@onready var _bot_start := bot.position


func _ready() -> void:
	_dice.seed = 1
	bot.was_hit.connect(_on_bot_hit)
	$Hud.show_help(
		(
			[
				"WASD: crawl",
				"Click, then mouse: look",
				"Space: launch",
				"C: let go",
				"E: force field",
				"F: sniper",
				"1: graph"
			]
			as Array[String]
		)
	)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(event.screen_relative * RADIANS_PER_PIXEL)
	elif event.is_action_pressed("jump"):
		player.launch(_looking())
	elif event.is_action_pressed("crouch"):
		player.let_go()
	elif event.is_action_pressed("place_field"):
		player.place_field(_looking())
	elif event.is_action_pressed("snipe"):
		player.snipe(_looking())
	elif event.is_action_pressed("toggle_debug"):
		_graph.debug_draw = not _graph.debug_draw
		bot.debug_draw = _graph.debug_draw


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_turn(stick * RADIANS_PER_SECOND * delta)
	# The input is carried across edges, so it is given in the head's own axes.
	var move := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	player.wish_velocity = Vector3(move.x, 0, move.y).rotated(Vector3.UP, _eye.rotation.y) * SPEED
	$Head.transform = Transform3D(player.model.basis, player.get_center())

	var aim := player.aim(_looking())
	$Marker.visible = aim.outcome == FootholdSurfaceGraph.AIM_CLEAR
	$Marker.position = aim.center
	_hunt(delta)
	_show_readings()


## The bot goes where it knows the player to be, and otherwise searches the room.
func _hunt(delta: float) -> void:
	if bot.get_center().distance_to(player.get_center()) < CATCH_DISTANCE:
		times_caught += 1
		_send_bot_home()
	_think_in -= delta
	if _think_in > 0:
		return
	_think_in = THINK_SECONDS
	if player.is_known_to(bot):
		bot.follow_path(_graph, player.get_center(), {})
		if player.revealed_for > Drone.REVEAL_SECONDS - THINK_SECONDS:
			bot.place_field(player.get_center() - bot.get_center())
	elif bot.get_crawler_state().follow_status != FootholdSurfaceGraph.FOLLOW_MOVING:
		var points := _graph.get_points()
		if points:
			bot.follow_path(_graph, points[_dice.randi_range(0, points.size() - 1)], {})


func _on_bot_hit() -> void:
	bots_shot += 1
	_send_bot_home()


func _send_bot_home() -> void:
	bot.stop_following()
	bot.position = _bot_start


func _looking() -> Vector3:
	return -_eye.global_basis.z


func _turn(radians: Vector2) -> void:
	_eye.rotation.y -= radians.x
	_eye.rotation.x = clampf(_eye.rotation.x - radians.y, -0.6, 1.5)


func _show_readings() -> void:
	var readings := {
		"Energy": int(player.energy),
		"The bot": "is hunting you" if player.is_known_to(bot) else "is searching",
		"Caught": times_caught,
		"Bots shot": bots_shot,
		"Graph": "%d%%" % (100 * _graph.get_progress()),
	}
	$Hud.show_readings(readings)
