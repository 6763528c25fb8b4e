extends "res://case.gd"
## Two rooms either side of a wall along x = 0, with a near door at z = 0 and a far one at z = 8.

const WEST := Vector3(-5, 0, 0)
const EAST := Vector3(5, 0, 0)
const DOOR := Vector3(0, 1.5, 0)
const DOOR_SIZE := Vector3(0.4, 3, 2)
## By the far door, whose near post is at z = 7.
const LEAST_DETOUR := 2 * sqrt(5 * 5 + 7 * 7)


func add_rooms(under: Node3D = self) -> void:
	var blocks := [
		[Vector3(20, 1, 20), Vector3(0, -0.5, 0)],
		[Vector3(0.4, 3, 9), Vector3(0, 1.5, -5.5)],
		[Vector3(0.4, 3, 6), Vector3(0, 1.5, 4)],
		[Vector3(0.4, 3, 1), Vector3(0, 1.5, 9.5)],
	]
	for block: Array in blocks:
		if under == self:
			add_solid(box(block[0]), block[1])
		else:
			give_shape(under, box(block[0]), block[1])


func add_navmesh(under: Node3D = self) -> FootholdNavmesh3D:
	var mesh := FootholdNavmesh3D.new()
	mesh.size = Vector3(24, 10, 24)
	mesh.budget = 20000
	under.add_child(mesh)
	return mesh


func add_area(at: Vector3, size: Vector3, under: Node3D = self) -> FootholdNavArea3D:
	var area := FootholdNavArea3D.new()
	area.position = at
	area.size = size
	under.add_child(area, true)
	return area


func add_link(start: Vector3, end: Vector3, kind: int) -> FootholdNavLink3D:
	var link := FootholdNavLink3D.new()
	link.position = start
	link.end_position = end - start
	link.kind = kind
	add_child(link, true)
	return link


func add_agent(feet: Vector3, mesh: FootholdNavmesh3D) -> FootholdCharacter3D:
	var agent := add_character(feet)
	agent.navmesh = mesh
	return agent


func check_way(mesh: FootholdNavmesh3D, is_straight: bool, what: String) -> void:
	var path := mesh.find_path(mesh.to_global(WEST), mesh.to_global(EAST))
	check_equal(path.outcome, FootholdNavmesh3D.SEARCH_FOUND, what + ": the outcome")
	var wanted := 10.0 if is_straight else LEAST_DETOUR + 0.7
	check_near(path.length, wanted, 0.05 if is_straight else 0.7, what + ": the way's length")


## Returns whether it arrived within that many frames.
func arrival(agent: FootholdCharacter3D, frame_count: int) -> bool:
	for _frame: int in frame_count:
		await frames(1)
		if agent.get_steering_status() == FootholdSteering.STATUS_ARRIVED:
			return true
	return false
