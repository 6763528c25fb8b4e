# gdlint: disable=max-public-methods
extends "res://case.gd"
## One movement script, with each base class, over the same ground at the same time.

const TOLERANCE := 0.05
## The two may reach a surface in neighbouring frames.
const FRAME_SLACK := 2

var stock: Node3D
var swapped: Node3D


## Lets both land at `feet`, with these properties.
func begin(feet: Vector3, settings := {}) -> void:
	stock = add_mover(feet + Vector3.UP * 0.05, "CharacterBody3D")
	swapped = add_mover(feet + Vector3.UP * 0.05)
	await play(settings, 15)


func play(settings: Dictionary, frame_count: int) -> void:
	for property: String in settings:
		stock.set(property, settings[property])
		swapped.set(property, settings[property])
	await frames(frame_count)


func compare(what := "") -> void:
	check_near(swapped.position, stock.position, TOLERANCE, what + " position")
	check_near(swapped.velocity, stock.velocity, 0.2, what + " velocity")
	for frame: int in stock.history.size():
		var near: Array = stock.history.slice(maxi(frame - FRAME_SLACK, 0), frame + FRAME_SLACK + 1)
		if swapped.history[frame] not in near:
			check(false, "%s flags are %s, not %s" % [what, runs_of(swapped), runs_of(stock)])
			break
	check_equal(swapped.history[-1], stock.history[-1], what + " last flags")


func runs_of(mover: Node3D) -> String:
	var text := ""
	for frame: int in mover.history.size():
		if frame == 0 or mover.history[frame] != mover.history[frame - 1]:
			text += "%d:%s " % [frame, mover.history[frame]]
	return text


func test_flat_ground_and_a_jump() -> void:
	add_floor()
	await begin(Vector3.ZERO)
	check_near(swapped.position.y, stock.position.y, 0.002, "resting height")
	await play({"wish": Vector3(4, 0, 1)}, 30)
	await play({"jump": true}, 20)
	compare("in the air:")
	await play({}, 60)
	compare()
	check_near(swapped.get_real_velocity(), stock.get_real_velocity(), 0.1, "real velocity")
	check_near(swapped.get_position_delta(), stock.get_position_delta(), 0.002, "position delta")
	check_near(swapped.get_last_motion(), stock.get_last_motion(), 0.002, "last motion")


## The engines disagree on the sign of the plane's distance.
func test_a_world_boundary_is_where_the_engine_has_it() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 0.5)
	add_solid(boundary, Vector3.ZERO)
	await begin(Vector3.UP)
	await play({}, 45)
	compare()


func test_up_a_slope() -> void:
	add_floor()
	add_ramp(Vector3(1, 0, 0), 25)
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(3, 0, 0)}, 120)
	compare()
	check_near(swapped.get_floor_normal(), stock.get_floor_normal(), 0.01, "floor normal")
	check_near(swapped.get_floor_angle(), deg_to_rad(25), 0.01, "floor angle")


## Here the stock body's own path differs between the engines by 1% of the distance,
## so the walk is short.
func test_across_a_slope_with_gravity_always_on() -> void:
	add_floor()
	add_ramp(Vector3(1, 0, 0), 30)
	await begin(Vector3.ZERO, {"always_falls": true})
	await play({"wish": Vector3(3, 0, 2)}, 50)
	compare("going up:")
	await play({"wish": Vector3.ZERO}, 60)
	compare("standing:")
	await play({"wish": Vector3(-2, 0, 1)}, 25)
	compare("going down:")


func test_constant_speed_on_a_slope() -> void:
	add_floor()
	add_ramp(Vector3(1, 0, 0), 30)
	await begin(Vector3.ZERO, {"floor_constant_speed": true})
	await play({"wish": Vector3(3, 0, 0)}, 120)
	compare("going up:")
	await play({"wish": Vector3(-3, 0, 0)}, 60)
	compare("going down:")


func test_sliding_down_a_slope() -> void:
	add_ramp(Vector3(-5, -5 * tan(deg_to_rad(20)), 0), 20)
	await begin(Vector3(0, 0.03, 0), {"always_falls": true})
	await play({"floor_stop_on_slope": false}, 180)
	check(stock.position.x < -0.1, "the stock body slides")
	compare()


func test_a_steep_slope_is_a_wall() -> void:
	add_floor()
	add_ramp(Vector3(1, 0, 0), 35)
	await begin(Vector3.ZERO, {"floor_max_angle": deg_to_rad(30), "always_falls": true})
	await play({"wish": Vector3(3, 0, 0)}, 60)
	check_near(swapped.position, stock.position, TOLERANCE, "position")
	check(swapped.is_on_floor() and swapped.is_on_wall(), "it is on the floor and the wall")


func test_along_a_wall_into_a_corner() -> void:
	add_floor()
	add_wall(2)
	add_solid(box(Vector3(10, 4, 1)), Vector3(0, 2, 5.5))
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(3, 0, 3)}, 60)
	compare("along the wall:")
	check_near(swapped.get_wall_normal(), Vector3.LEFT, 0.01, "wall normal")
	await play({}, 60)
	compare("in the corner:")


func test_nearly_head_on_into_a_wall() -> void:
	add_floor()
	add_wall(2)
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(4, 0, 0.7)}, 90)
	compare()
	await play({"wall_min_slide_angle": 0.0}, 60)
	compare("with no least angle:")


func test_a_jump_along_a_wall() -> void:
	add_floor()
	add_wall(1)
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(2, 0, 2)}, 30)
	await play({"jump": true}, 25)
	compare("in the air:")
	await play({}, 50)
	compare()


func test_a_jump_into_a_ceiling() -> void:
	add_floor()
	add_solid(box(Vector3(20, 1, 20)), Vector3(0, HEIGHT + 0.9, 0))
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(2, 0, 0), "jump": true}, 60)
	check("C" in swapped.history, "it met the ceiling")
	compare()


func test_a_jump_into_a_slanted_ceiling() -> void:
	add_floor()
	add_solid(box(Vector3(6, 1, 60)), Vector3(0, HEIGHT + 1, 0)).rotation_degrees.z = 20
	for slides: bool in [true, false]:
		await begin(Vector3(0, 0, 10 * int(slides)), {"slide_on_ceiling": slides})
		await play({"jump": true}, 15)
		check("C" in swapped.history, "it met the ceiling")
		compare("with slide_on_ceiling %s:" % slides)


func test_a_wall_that_does_not_block_the_velocity() -> void:
	add_floor()
	add_wall(2)
	await begin(Vector3.ZERO, {"floor_block_on_wall": false})
	await play({"wish": Vector3(3, 0, 3)}, 60)
	compare()


func test_no_snapping_at_a_crest() -> void:
	add_solid(box(Vector3(4, 1, 4)), Vector3(0, -0.5, 0))
	add_ramp(Vector3(2, 0, 0), -30)
	await begin(Vector3.ZERO, {"floor_snap_length": 0.0})
	await play({"wish": Vector3(5, 0, 0)}, 45)
	check(not swapped.is_on_floor() and not stock.is_on_floor(), "both have taken off")
	check_near(swapped.position, stock.position, -FRAME_SLACK * stock.velocity.y * DT, "position")


func test_a_wall_that_carries() -> void:
	var wall := add_platform(Vector3(3.5, 1.2, 0), Vector3.ZERO)
	wall.get_child(0).shape.size.y = 40
	await begin(Vector3.ZERO, {"platform_wall_layers": 1, "wish": Vector3(1, 0, 0)})
	wall.velocity = Vector3(0, 0, 1)
	await play({}, 40)
	check(stock.position.z > 0.5, "the stock body is carried")
	compare()


func test_off_a_ledge() -> void:
	add_floor()
	add_solid(box(Vector3(4, 2, 4)), Vector3(0, 1, 0))
	await begin(Vector3(0, 2, 0))
	await play({"wish": Vector3(4, 0, 0)}, 100)
	check_near(swapped.position, stock.position, TOLERANCE, "position")
	check(swapped.is_on_floor_only() and "" in swapped.history.slice(30), "it fell and landed")


func test_a_lift() -> void:
	var lift := add_platform(Vector3.ZERO, Vector3.ZERO)
	await begin(Vector3.ZERO)
	lift.velocity = Vector3(0, 1.5, 0)
	await play({"wish": Vector3(0.5, 0, 0)}, 60)
	compare("going up:")
	check_near(swapped.get_platform_velocity(), lift.velocity, 0.01, "platform velocity")
	lift.velocity = Vector3(0, -1.5, 0)
	await play({}, 60)
	compare("going down:")
	lift.velocity = Vector3.ZERO
	await play({}, 5)
	check_near(swapped.get_platform_velocity(), Vector3.ZERO, 0.01, "a stopped lift's velocity")


func test_a_turntable() -> void:
	var table := add_platform(Vector3.ZERO, Vector3.ZERO)
	await begin(Vector3(2, 0, 0))
	table.spin = 0.8
	await play({}, 90)
	compare()
	check_near(swapped.get_platform_angular_velocity(), Vector3(0, 0.8, 0), 0.02, "spin")
	check_near(swapped.foothold_get_platform_yaw(), 0.8 * DT, 0.001, "yaw")


func test_a_conveyor() -> void:
	add_floor().constant_linear_velocity = Vector3(2, 0, 0)
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(0, 0, 1)}, 60)
	check(stock.position.x > 2, "the stock body is carried")
	compare()


func test_leaving_a_platform() -> void:
	for rule: int in 3:
		var platform := add_platform(Vector3(0, 0, 20 * rule), Vector3.ZERO)
		await begin(Vector3(0, 0, 20 * rule), {"platform_on_leave": rule})
		platform.velocity = Vector3(2, -0.5, 0)
		await play({}, 20)
		await play({"jump": true}, 30)
		compare("with rule %d:" % rule)


func test_leaving_a_fast_platform() -> void:
	for rule: int in 3:
		var platform := add_platform(Vector3(0, 0, 20 * rule), Vector3.ZERO)
		await begin(Vector3(0, 0, 20 * rule), {"platform_on_leave": rule})
		platform.velocity = Vector3(30, 0, 0)
		await play({}, 20)
		await play({"jump": true}, 30)
		compare("with rule %d:" % rule)
		await play({"wish": Vector3(2, 0, 0)}, 10)
		compare("steering, with rule %d:" % rule)


func test_a_platform_on_a_layer_that_does_not_carry() -> void:
	var platform := add_platform(Vector3.ZERO, Vector3.ZERO)
	await begin(Vector3.ZERO, {"platform_floor_layers": 4})
	platform.velocity = Vector3(1, 0, 0)
	await play({}, 60)
	check_near(swapped.position.x, 0.0, 0.01, "x")
	compare()


func test_a_moving_wall_pushes() -> void:
	add_floor()
	var wall := add_platform(Vector3(-4, 1.2, 0), Vector3.ZERO)
	await begin(Vector3.ZERO)
	wall.velocity = Vector3(1, 0, 0)
	await play({}, 120)
	check_near(swapped.position, stock.position, TOLERANCE, "position")


func test_floating() -> void:
	add_floor()
	add_wall(2)
	await begin(Vector3(0, 1, 0), {"motion_mode": CharacterBody3D.MOTION_MODE_FLOATING})
	await play({"wish": Vector3(3, 0.5, 2)}, 70)
	compare("along a wall:")
	await play({"wish": Vector3(-1, -3, 1)}, 70)
	compare("along the floor:")
	await play({"wish": Vector3(0.3, -3, 0)}, 30)
	compare("head-on:")


func test_up_is_down() -> void:
	add_solid(box(Vector3(40, 1, 40)), Vector3(0, HEIGHT + 0.6, 0))
	await begin(Vector3.ZERO, {"up_direction": Vector3.DOWN})
	await play({"wish": Vector3(2, 0, 0), "jump": true}, 80)
	check(swapped.is_on_floor(), "it stands on the roof")
	compare()


func test_a_locked_axis() -> void:
	add_floor()
	add_wall(2).rotation_degrees.y = 30
	await begin(Vector3.ZERO, {"axis_lock_linear_z": true})
	await play({"wish": Vector3(3, 0, 2)}, 90)
	check_equal(swapped.position.z, 0.0, "z")
	check_near(swapped.position, stock.position, TOLERANCE, "position")


func test_only_foothold_climbs_stairs() -> void:
	add_floor()
	add_stairs(1, 0.25, 8)
	await begin(Vector3.ZERO)
	await play({"wish": Vector3(3, 0, 0)}, 120)
	check_near(swapped.position, Vector3(6, 2, 0), 0.1, "the swapped body's position")
	check(stock.position.x < 1 and stock.position.y < 0.25, "the stock body is at the bottom")
	await play({"wish": Vector3(-3, 0, 0)}, 120)
	check_near(swapped.position.y, 0.0, 0.01, "its height after coming down")
	check(swapped.history.slice(15).all("F".match), "it is on the floor alone: " + runs_of(swapped))
