extends CharacterBody3D
## The benchmark's body, with each base class. It runs in a wide circle.

var heading := 0.0
var turn_rate := 0.4
var distance := 0.0


func steer(delta: float) -> void:
	heading += turn_rate * delta
	var fall := 0.0 if is_on_floor() else velocity.y - 9.8 * delta
	velocity = Vector3(4 * cos(heading), fall, 4 * sin(heading))
	distance += get_real_velocity().length() * delta


## Returns the microseconds taken by one move_and_slide() of each of `bodies`.
static func time_moves(bodies: Array[CharacterBody3D]) -> int:
	var start := Time.get_ticks_usec()
	for body: CharacterBody3D in bodies:
		body.move_and_slide()
	return Time.get_ticks_usec() - start
