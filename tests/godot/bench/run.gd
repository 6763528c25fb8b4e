extends SceneTree
## Times move_and_slide() from GDScript. The two classes take turns in every frame of one run.
## Foothold does all its mirroring inside those calls, so the times include it.

const Case := preload("res://case.gd")
const VoxelField := preload("res://voxel_field.gd")
const BASES: Array[String] = ["CharacterBody3D", "FootholdBody3D"]
const WARM_UP := 30
## The mirror's work repeats after this many frames.
const CYCLE := 32
const REPEATS := 9
const CROWD_REPEATS := 21
## Bodies that are timed together: few enough that the system seldom interrupts them.
const BATCH := 25


func _initialize() -> void:
	await physics_frame
	print("\n", ProjectSettings.get_setting("physics/3d/physics_engine"), ": µs for each call")
	print("| Level | Bodies | CharacterBody3D | FootholdBody3D | Ratio | Distance, against stock |")
	print("| --- | --- | --- | --- | --- | --- |")
	for count: int in [500, 50, 1]:
		await compare("200 boxes", add_boxes, count)
	for count: int in [500, 1]:
		await compare("hills, one mesh of 80,000 triangles", add_hills, count)
	if is_chosen("cubes"):
		await compare_level_sizes()
	if is_chosen("crowd"):
		await compare_crowds()
	quit()


## Words after "--" choose rows, as in `-- boxes:500`.
func is_chosen(row: String) -> bool:
	var words := Array(OS.get_cmdline_user_args())
	return words.is_empty() or row in words


func add_boxes(level: Case) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	level.add_solid(level.box(Vector3(140, 1, 140)), Vector3(0, -0.5, 0))
	for _box: int in 200:
		var at := Vector3(random.randf_range(-50, 50), 1, random.randf_range(-50, 50))
		level.add_solid(level.box(Vector3(2, 2, 2)), at).rotation.y = random.randf() * TAU


func add_hills(level: Case) -> void:
	var plane := PlaneMesh.new()
	plane.size = Vector2(140, 140)
	plane.subdivide_width = 199
	plane.subdivide_depth = 199
	var faces := plane.get_faces()
	for index: int in faces.size():
		faces[index].y = sin(faces[index].x * 0.3) * sin(faces[index].z * 0.2) * 0.5 - 0.5
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	level.add_solid(mesh, Vector3.ZERO)


func script_for(base: String) -> GDScript:
	var script := GDScript.new()
	var source := FileAccess.get_file_as_string("res://bench/runner.gd")
	script.source_code = source.replace("CharacterBody3D", base)
	script.reload()
	return script


## Returns the script, its bodies, and those in batches of the type that the script takes.
func add_team(level: Case, base: String, places: Array[Vector3]) -> Dictionary:
	var script := script_for(base)
	var bodies := Array([], TYPE_OBJECT, base, null)
	for place: Vector3 in places:
		var body: CharacterBody3D = script.new()
		level.give_shape(body, level.capsule(), Vector3.UP * level.HEIGHT / 2)
		body.collision_layer = 2
		body.position = place
		body.heading = bodies.size()
		level.add_child(body)
		bodies.append(body)
	var batches := range(0, bodies.size(), BATCH).map(
		func(first: int) -> Array: return bodies.slice(first, first + BATCH)
	)
	return {"script": script, "bodies": bodies, "batches": batches, "samples": {}}


func compare(title: String, build: Callable, count: int) -> void:
	if not is_chosen("%s:%d" % [build.get_method().trim_prefix("add_"), count]):
		return
	var level := Case.new()
	root.add_child(level)
	build.call(level)
	await physics_frame
	var random := RandomNumberGenerator.new()
	random.seed = 2
	var places: Array[Vector3] = []
	var room := PhysicsShapeQueryParameters3D.new()
	room.shape = level.capsule()
	while places.size() < count:
		var place := Vector3(random.randf_range(-45, 45), 0.1, random.randf_range(-45, 45))
		room.transform.origin = place + Vector3.UP
		if root.world_3d.direct_space_state.intersect_shape(room).is_empty():
			places.append(place)
	var teams: Array[Dictionary] = []
	for base: String in BASES:
		teams.append(add_team(level, base, places))
	print_row(title, teams, await race(teams))
	level.free()


func compare_level_sizes() -> void:
	var viewports: Array[SubViewport] = []
	var teams: Array[Dictionary] = []
	for shape_count: int in [1000, 100_000]:
		var level := Case.new()
		viewports.append(SubViewport.new())
		viewports[-1].own_world_3d = true
		viewports[-1].add_child(level)
		root.add_child(viewports[-1])
		level.add_child(VoxelField.new(shape_count))
		for base: String in BASES:
			teams.append(add_team(level, base, [Vector3(1, 0.1, 2)]))
			teams[-1].bodies[0].turn_rate = 0.0
	var times := await race(teams)
	print_row("1,000 changing cubes", teams.slice(0, 2), times.slice(0, 2))
	print_row("100,000 changing cubes", teams.slice(2), times.slice(2))
	for viewport: SubViewport in viewports:
		viewport.free()


## Whole frames, with the engine's step. The crowd has engine bodies in every other round.
func compare_crowds() -> void:
	print("\n| 2,000 characters | ms for a frame | With engine_body | Ratio |")
	print("| --- | --- | --- | --- |")
	for mask: int in [1, 3]:
		var level := Case.new()
		root.add_child(level)
		add_boxes(level)
		var crowd: Array[FootholdCharacter3D] = []
		for index: int in 2000:
			crowd.append(level.add_character(Vector3(index % 45 * 2 - 45, 2.1, index / 22.5 - 45)))
			crowd[-1].collision_mask = mask
		var samples: Array[Array] = [[], []]
		for turn: int in 2 * CROWD_REPEATS:
			for character: FootholdCharacter3D in crowd:
				character.engine_body = turn % 2 == 1
			samples[turn % 2].append(await time_frames(crowd))
		var times: Array[float] = []
		for repeats: Array in samples:
			repeats.sort()
			times.append(repeats[CROWD_REPEATS >> 1])
		var title := "Passing through each other" if mask == 1 else "Blocking each other"
		print("| %s | %.1f | %.1f | %.2f |" % [title, times[0], times[1], times[1] / times[0]])
		level.free()


## The mean milliseconds of a frame, over one cycle in which each walks its own way.
func time_frames(crowd: Array[FootholdCharacter3D]) -> float:
	for index: int in crowd.size():
		var heading := index + Engine.get_physics_frames() * 0.03
		crowd[index].wish_velocity = Vector3(cos(heading), 0, sin(heading)) * 4
	var start := 0.0
	for frame: int in range(-(WARM_UP >> 1), CYCLE):
		if frame == 0:
			start = processor_time()
		await physics_frame
	return (processor_time() - start) / CYCLE


## Milliseconds that all threads have run for, since the system interrupts most frames this long.
## Where it does not say, the clock's.
func processor_time() -> float:
	if not FileAccess.file_exists("/proc/self/schedstat"):
		return Time.get_ticks_usec() / 1e3
	var total := 0.0
	for thread: String in DirAccess.get_directories_at("/proc/self/task"):
		var file := FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
		total += file.get_line().get_slice(" ", 0).to_int() / 1e6
	return total


## The mean time of one call for each team. A batch's time in each frame of the cycle is the
## median of its repeats, which sheds interruptions and keeps the work that comes round regularly.
func race(teams: Array[Dictionary]) -> Array[float]:
	for frame: int in range(-WARM_UP, CYCLE * REPEATS):
		await physics_frame
		for turn: int in teams.size():
			var team := teams[posmod(frame + turn, teams.size())]
			for body: Node in team.bodies:
				body.steer(1.0 / 60.0)
			for batch: int in team.batches.size():
				var time: int = team.script.time_moves(team.batches[batch])
				if frame >= 0:
					team.samples.get_or_add(Vector2i(frame % CYCLE, batch), []).append(time)
	var times: Array[float] = []
	for team: Dictionary in teams:
		var total := 0.0
		for repeats: Array in team.samples.values():
			repeats.sort()
			total += repeats[REPEATS >> 1]
		times.append(total / CYCLE / team.bodies.size())
	return times


func print_row(title: String, teams: Array[Dictionary], times: Array[float]) -> void:
	var share := distance_of(teams[1]) / distance_of(teams[0])
	var row := [title, teams[0].bodies.size(), times[0], times[1], times[0] / times[1], share * 100]
	print("| %s | %d | %.1f | %.1f | %.1f | %.0f%% |" % row)


func distance_of(team: Dictionary) -> float:
	return team.bodies.reduce(
		func(sum: float, body: Node) -> float: return sum + body.distance, 0.0
	)
