extends Node3D
## A horde finds its way to the player through doors, up stairs and off the gallery.

const Hud := preload("../hud/hud.gd")
const COUNT := 100
const ROW := 20

var _enemies: Array[FootholdCharacter3D] = []

@onready var _hud: Hud = $Hud
@onready var _navmesh: FootholdNavmesh3D = $Navmesh
@onready var _player: Node3D = $Player
@onready var _doors: Array[FootholdNavArea3D] = [$FrontDoor, $HallDoor]


func _ready() -> void:
	_hud.show_help(["WASD: run", "Space: jump", "E: doors", "1: the mesh and the paths"])
	var steering := FootholdSteering.new()
	steering.speed = 3.5
	var body := CapsuleMesh.new()
	body.radius = 0.3
	body.height = 1.8
	body.radial_segments = 12
	body.material = StandardMaterial3D.new()
	body.material.albedo_color = Color(0.35, 0.7, 0.25)
	for index: int in COUNT:
		var model := MeshInstance3D.new()
		model.mesh = body
		model.position.y = body.height / 2
		var enemy := FootholdCharacter3D.new()
		enemy.add_child(model)
		enemy.position = Vector3(index % ROW - ROW / 2.0, 0, 13 + floorf(float(index) / ROW))
		enemy.collision_layer = 2
		enemy.collision_mask = 7
		enemy.emit_signals = false
		enemy.steering = steering
		enemy.navmesh = _navmesh
		add_child(enemy)
		enemy.arrive(_player)
		_enemies.append(enemy)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("toggle_debug"):
		_navmesh.debug_draw = not _navmesh.debug_draw
	elif event.is_action_pressed("place_field"):
		for door: FootholdNavArea3D in _doors:
			door.closed = not door.closed


func _process(_delta: float) -> void:
	var readings := {
		"Baked": "%d%%" % (100 * _navmesh.get_progress()),
		"Arrived": "%d of %d" % [count_arrived(), COUNT],
		"E  Doors": "closed" if _doors[0].closed else "open",
	}
	_hud.show_readings(readings)


## Those who are at the player, or at the crowd round them.
func count_arrived() -> int:
	var has_arrived := func(enemy: FootholdCharacter3D) -> bool:
		return enemy.get_steering_status() == FootholdSteering.STATUS_ARRIVED
	return _enemies.filter(has_arrived).size()
