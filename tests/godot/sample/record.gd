extends SceneTree
## Plays two of the sample's scenes for the recording that every platform verifies. The sample's own
## recorder saves it, to the file after `-- --record=`. It is short, for the sake of emulators.

const HASH_INTERVAL := 15

var _player: FootholdBody3D


func _initialize() -> void:
	await physics_frame
	var recorder := root.get_node("Recorder")
	recorder.world.start_recording(0, 8192, HASH_INTERVAL)

	await _open("res://playground.tscn")
	var lift: Node3D = current_scene.get_node("Lift")
	var crate: Node3D = current_scene.get_node("Crate4")
	var crate_was := crate.position
	await _walk(Vector3(0, 0, 0), 60)
	var has_climbed := _player.position.y > 0.2
	await _walk(crate.position * Vector3(1, 0, 1) + Vector3.BACK * 1.5, 45)
	var has_pushed := crate.position.distance_to(crate_was) > 0.2
	await _stand(lift.position + Vector3.UP * 0.3, 45)
	var has_ridden := _player.get_platform_velocity() != Vector3.ZERO
	await _stand(Vector3(10.5, 0.3, 0), 45)

	await _open("res://horde/horde.tscn")
	current_scene.get_node("Navmesh").update()
	await _frames(45)
	current_scene.get_node("FrontDoor").closed = true
	await _frames(45)
	var is_walking := func(enemy: FootholdCharacter3D) -> bool: return enemy.velocity.length() > 1
	var enemies := current_scene.find_children("", "FootholdCharacter3D", false, false)

	var seen := [has_climbed, has_pushed, has_ridden, enemies.any(is_walking)]
	print("Steps, a push, a ride and a chase: ", seen)
	if false in seen:
		quit(1)
	else:
		recorder.save_and_quit()


func _open(scene: String) -> void:
	change_scene_to_file(scene)
	await _frames(3)
	_player = current_scene.get_node("Player")


func _stand(place: Vector3, count: int) -> void:
	_player.put(place, null)
	await _frames(count)


func _walk(from: Vector3, count: int) -> void:
	Input.action_press("move_forward")
	await _stand(from, count)
	Input.action_release("move_forward")


func _frames(count: int) -> void:
	for _frame: int in count:
		await physics_frame
