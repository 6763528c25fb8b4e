extends "res://case.gd"
## Recording a world, and playing recordings in a simulation. The harness names the golden one.

const FILE := "user://recording_test.fhrc"


## Plays every tick, which checks every hash.
func replayed(bytes: PackedByteArray) -> FootholdSimulation:
	var replay := FootholdSimulation.new()
	check(replay.open_replay(bytes), "it opens")
	var state := replay.get_replay_state()
	for tick: int in range(state.tick, state.last_tick):
		replay.seek_replay(tick + 1)
	state = replay.get_replay_state()
	check(state.hashes > 0 and state.tick == state.last_tick, "it plays to the end: %s" % state)
	check(not state.diverged and not state.damaged, "it keeps to the recording: %s" % state)
	return replay


func test_the_golden_recording_gives_the_same_hashes() -> void:
	var replay := replayed(FileAccess.get_file_as_bytes(OS.get_environment("FOOTHOLD_RECORDING")))
	var last := String.num_uint64(replay.get_hash(), 16).lpad(16, "0")
	var verdict := "%d hashes, the last %s" % [replay.get_replay_state().hashes, last]
	check_equal(verdict, OS.get_environment("FOOTHOLD_RECORDING_VERDICT"), "the verdict")


func test_a_simulation_replays_what_nodes_and_the_mirror_did() -> void:
	add_floor()
	add_platform(Vector3(-4, 0.2, 0), Vector3(0.5, 0, 0), 0.3)
	add_mover(Vector3(-4, 0.3, 0)).wish = Vector3(3, 0, 0)
	var drone := add_mover(Vector3(0, 1, 3))
	drone.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	drone.wish = Vector3(3, 0, 1)
	add_character(Vector3(0, 0, -3)).wish_velocity = Vector3(3, 0, 0)
	var world := FootholdWorld.of(self)
	await frames(5)
	check(world.start_recording(0, 1024, 1) and world.is_recording(), "it records")
	var wall := add_wall(2)
	var snapshot := FootholdSnapshot.new()
	for frame: int in 120:
		await frames(1)
		match frame:
			30:
				world.save(snapshot)
			50:
				world.restore(snapshot)
			70:
				world.export_level()
			100:
				wall.free()
		world.label_recording(1000 + frame)
	var last := world.get_hash()
	world.stop_recording()
	await frames(5)
	check_equal(world.save_recording_to_file(FILE), OK, "the outcome of saving")
	var bytes := FileAccess.get_file_as_bytes(FILE)
	DirAccess.remove_absolute(FILE)
	check(bytes == world.save_recording() and not world.is_recording(), "it has stopped")
	var replay := replayed(bytes)
	check_equal([replay.get_hash(), replay.get_replay_state().label], [last, 1119], "the end")


func test_a_simulation_records_itself_and_seeks_back() -> void:
	add_floor()
	var character := FootholdCharacter3D.new()
	character.key = 7
	add_child(character)
	var server := FootholdSimulation.new()
	server.load_level(FootholdWorld.of(self).export_level())
	server.load_characters(FootholdWorld.of(self).save_characters())
	server.start_recording()
	server.set_input(7, Vector3.RIGHT, false)
	var places: Array[Vector3] = []
	for tick: int in 150:
		server.tick(DT)
		places.append(server.get_state(7).position)
	var replay := replayed(server.save_recording())
	check(server.is_recording() and replay.seek_replay(40), "it goes on, and the replay goes back")
	check_equal(replay.get_state(7).position, places[39], "the place after 40 ticks")
	check_equal(replay.get_replay_state().label, null, "the label")


func test_what_cannot_be_recorded_saved_or_played_is_refused() -> void:
	var world := FootholdSimulation.new()
	expect_in_log("seconds")
	check(not world.start_recording(-1), "a negative length")
	expect_in_log("not being recorded")
	check_equal(world.save_recording_to_file(FILE), ERR_UNAVAILABLE, "saving nothing")
	check(not FileAccess.file_exists(FILE), "that makes no file")
	expect_in_log("bytes")
	check(not world.open_replay(PackedByteArray([1, 2, 3])), "bytes that are no recording")
	world.start_recording()
	check(world.save_recording_to_file("user://no/such/folder.fhrc") != OK, "a missing folder")
