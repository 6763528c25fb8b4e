extends "res://case.gd"
## With engine_body, Godot's rays, areas and bodies meet a FootholdCharacter3D.

## The default capsule's, and how high its lowest point rests.
const OWN_RADIUS := 0.3
const SKIN := 0.01


func add_enemy(feet := Vector3.ZERO) -> FootholdCharacter3D:
	var enemy := add_character(feet + Vector3.UP * SKIN)
	enemy.engine_body = true
	return enemy


func ray(from: Vector3, to: Vector3, exclude: Array[RID] = []) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, 2, exclude)
	return get_world_3d().direct_space_state.intersect_ray(query)


## Where a ray along +X first meets a character, less the skin that its body takes in; or INF.
func near_side(y := 1.0, z := 0.0) -> float:
	return ray(Vector3(-30, y, z), Vector3(30, y, z)).get("position", Vector3.INF).x + SKIN


func top(x := 0.0) -> float:
	return ray(Vector3(x, 9, 0), Vector3(x, -1, 0)).get("position", Vector3.INF).y - SKIN


## Logs 1 for each body that enters, and -1 for each that leaves.
func add_area(at: Vector3, entries: Array[int]) -> Area3D:
	var area := Area3D.new()
	area.collision_mask = 2
	area.body_entered.connect(func(_body: Node) -> void: entries.append(1))
	area.body_exited.connect(func(_body: Node) -> void: entries.append(-1))
	return add_solid(box(Vector3(4, 4, 4)), at, area)


func add_crate(at: Vector3, mass: float, size := Vector3.ONE) -> RigidBody3D:
	var crate := RigidBody3D.new()
	crate.mass = mass
	crate.collision_mask = 3
	crate.can_sleep = false
	return add_solid(box(size), at, crate)


func test_it_is_off_until_it_is_set() -> void:
	add_floor()
	var enemy := add_character(Vector3.ZERO)
	var rid := enemy.get_rid()
	for is_on: bool in [false, true, false, true]:
		if is_on or enemy.engine_body:
			enemy.engine_body = is_on
		await frames(2)
		check_equal(near_side() < INF, is_on, "whether a ray meets it")
	check_equal(ray(Vector3(-3, 1, 0), Vector3(3, 1, 0)).rid, rid, "its RID")
	check_equal(ray(Vector3(-3, 1, 0), Vector3(3, 1, 0), [rid]), {}, "a ray that excludes it")


func test_casts_report_the_node_where_it_is() -> void:
	add_floor()
	var enemy := add_enemy()
	var line := RayCast3D.new()
	var sweep := ShapeCast3D.new()
	sweep.shape = SphereShape3D.new()
	for cast: Node3D in [line, sweep]:
		cast.position = Vector3(-5, 1, 0)
		cast.target_position = Vector3(30, 0, 0)
		cast.collision_mask = 2
		add_child(cast)
	for speed: float in [0.0, 3.0, 20.0]:
		enemy.wish_velocity = Vector3(speed, 0, 0)
		await frames(20)
		check_near(near_side(), enemy.position.x - OWN_RADIUS, 0.002, "its side at %s" % speed)
		check_equal(line.get_collider(), enemy, "the RayCast3D's collider")
		check_equal(sweep.get_collider(0), enemy, "the ShapeCast3D's collider")
	enemy.collision_layer = 4
	await frames(2)
	check_equal(near_side(), INF, "its side on another layer")


func test_an_area_sees_it_enter_and_leave_once() -> void:
	add_floor()
	var entries: Array[int] = []
	var area := add_area(Vector3(4, 1, 0), entries)
	var enemy := add_enemy()
	enemy.wish_velocity = Vector3(4, 0, 0)
	await frames(50)
	enemy.wish_velocity = Vector3.ZERO
	await frames(90)
	check_equal(area.get_overlapping_bodies(), [enemy], "the bodies in it")
	check(area.overlaps_body(enemy), "it overlaps")
	enemy.position.z = 1
	await frames(4)
	enemy.resize(0.2, 1.0)
	await frames(4)
	check_equal(entries, [1], "the entries after a teleport and a resize inside it")
	enemy.position.x = 20
	await frames(4)
	check_equal(entries, [1, -1], "the entries after a teleport out")


func test_an_areas_handler_may_change_it_and_spawn_another() -> void:
	add_floor()
	var entries: Array[int] = []
	var portal := func(enemy: FootholdCharacter3D) -> void:
		enemy.position.x = 10
		enemy.shapes = [box(Vector3.ONE), SeparationRayShape3D.new()]
		enemy.shape_transforms = [Transform3D(Basis.IDENTITY, Vector3.UP / 2)]
		enemy.apply_impulse(Vector3.ZERO)
		add_enemy(Vector3(-10, 0, 0))
	add_area(Vector3.UP, entries).body_entered.connect(portal)
	add_enemy()
	await frames(10)
	check_equal(entries, [1, -1], "the entries")
	check_near(top(10), SKIN + 1, 0.002, "its top")
	check_near(top(-10), SKIN + 1.8, 0.002, "the other's")


func test_it_follows_every_change_of_shape() -> void:
	add_floor()
	var enemy := add_enemy()
	await frames(3)
	check_near(top(), SKIN + 1.8, 0.002, "its top")
	enemy.resize(0.5, 1.2)
	await frames(2)
	check_near(top(), SKIN + 1.2, 0.002, "its top after a resize")
	check_near(near_side(0.6), -0.5, 0.002, "its side after a resize")
	enemy.crawling = true
	await frames(3)
	check_near(top(), SKIN + 1.0, 0.002, "a crawler's top")
	enemy.crawling = false
	var cart := box(Vector3(1, 1, 4))
	var mast := ConvexPolygonShape3D.new()
	mast.points = BoxMesh.new().get_faces()
	enemy.shapes = [cart, mast]
	enemy.shape_transforms = [
		Transform3D(Basis.IDENTITY, Vector3(0, 0.5, -1)),
		Transform3D(Basis.IDENTITY, Vector3(0, 1.5, 0))
	]
	await frames(3)
	check_near(near_side(0.5, -2.5), -0.5, 0.002, "the cart's side")
	check_equal(near_side(0.5, 2.5), INF, "its side behind the cart")
	check_equal(ray(Vector3(0, 9, 0), Vector3.ZERO).shape, 1, "the shape on top")
	enemy.rotation_degrees.y = 90
	await frames(3)
	check_near(near_side(0.5), -3, 0.002, "its nose after a turn")
	cart.size.z = 2
	enemy.shapes = [cart]
	await frames(3)
	check_near(near_side(0.5), -2, 0.002, "the nose of a shorter cart")
	check_near(top(-1), SKIN + 1, 0.002, "its top with no mast")
	enemy.shapes = []
	await frames(3)
	check_near(top(), SKIN + 1.2, 0.002, "its capsule's top again")


func test_it_lies_along_its_up() -> void:
	var enemy := add_enemy()
	enemy.flying = true
	enemy.up_direction = Vector3.LEFT
	await frames(3)
	check_near(near_side(enemy.position.y), enemy.position.x - 1.8, 0.002, "its head")


func test_it_goes_with_the_tree_and_with_processing() -> void:
	add_floor()
	var entries: Array[int] = []
	add_area(Vector3.UP, entries)
	var enemy := add_enemy()
	await frames(4)
	remove_child(enemy)
	check_equal(near_side(), INF, "its side out of the tree")
	await frames(3)
	enemy.position.x = 1
	add_child(enemy)
	await frames(4)
	check_near(near_side(), 1 - OWN_RADIUS, 0.002, "its side back in the tree")
	process_mode = PROCESS_MODE_DISABLED
	get_child(1).process_mode = PROCESS_MODE_ALWAYS
	await frames(4)
	check_equal(near_side(), INF, "its side while it is disabled")
	var world := FootholdWorld.of(self)
	check_equal(world.cast_ray(Vector3(-3, 1, 0), Vector3(9, 0, 0), 2), {}, "Foothold's ray")
	process_mode = PROCESS_MODE_INHERIT
	get_tree().paused = true
	await frames(4)
	check(near_side() < INF, "it is there while it is paused")
	get_tree().paused = false
	await frames(4)
	enemy.free()
	await frames(4)
	check_equal(near_side(), INF, "its side once it is freed")
	check_equal(entries, [1, -1, 1, -1, 1, -1], "the entries")


func test_it_follows_restore_and_load_at_once() -> void:
	add_floor()
	var enemy := add_enemy()
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	await frames(3)
	world.save(snapshot)
	var bytes := world.save_character(enemy)
	var latecomer := add_enemy(Vector3(0, 0, 5))
	for undo: Callable in [world.restore.bind(snapshot), world.load_character.bind(enemy, bytes)]:
		enemy.wish_velocity = Vector3(5, 0, 0)
		await frames(30)
		undo.call()
		check_near(near_side(), -OWN_RADIUS, 0.002, "its side after %s" % undo.get_method())
	check_equal(ray(Vector3(-3, 1, 5), Vector3(3, 1, 5)).collider, latecomer, "a later one")
	check_equal(world.get_statistics().colliders, 1, "the mirrored colliders")


func test_foothold_meets_it_once_and_as_before() -> void:
	add_floor()
	var ends: Array[Vector3] = []
	for is_on: bool in [false, true]:
		var enemy := add_enemy(Vector3(2, 0, 0))
		enemy.engine_body = is_on
		enemy.collision_mask = 3
		var mover := add_mover(Vector3.ZERO)
		mover.collision_mask = 3
		mover.wish = Vector3(3, 0, 0)
		await frames(60)
		var met := range(mover.get_slide_collision_count()).map(mover.get_slide_collision)
		met = met.filter(func(hit: Object) -> bool: return hit.get_collider() == enemy)
		check_equal(met.size(), 1, "its slide collisions with the character")
		check_equal(met[0].get_collider_rid().is_valid(), is_on, "whether they have a RID")
		check_equal(FootholdWorld.of(self).get_statistics().colliders, 1, "the colliders")
		ends.append_array([mover.position, enemy.position])
		mover.free()
		enemy.free()
	check_equal(ends.slice(2), ends.slice(0, 2), "where they end")


func test_a_stock_body_stops_at_it_and_rides_it() -> void:
	add_floor()
	var enemy := add_enemy(Vector3(2, 0, 0))
	enemy.shapes = [box(Vector3(2, 1, 2))]
	enemy.shape_transforms = [Transform3D(Basis.IDENTITY, Vector3(0, 0.5, 0))]
	var walker := add_mover(Vector3(-1, 0, 0), "CharacterBody3D")
	var rider := add_mover(Vector3(2, 1.1, 0), "CharacterBody3D")
	for body: CharacterBody3D in [walker, rider]:
		body.collision_layer = 4
		body.collision_mask = 3
	walker.wish = Vector3(3, 0, 0)
	await frames(60)
	check_near(walker.position.x, 1 - RADIUS - SKIN, 0.01, "the walker's x")
	var met := range(walker.get_slide_collision_count()).map(walker.get_slide_collision)
	check(met.any(func(hit: Object) -> bool: return hit.get_collider() == enemy), "it is reported")
	enemy.wish_velocity = Vector3(0, 0, 2)
	await frames(60)
	check_near(rider.position.z, enemy.position.z, 0.1, "the rider's z")


func test_an_exception_lets_a_body_through() -> void:
	var enemy := add_enemy()
	enemy.flying = true
	var walker := add_mover(Vector3(-2, 0, 0), "CharacterBody3D")
	walker.set_physics_process(false)
	walker.collision_mask = 2
	var crate := add_crate(Vector3(0, 2.2, 0), 1, Vector3.ONE * 0.2)
	for body: PhysicsBody3D in [walker, crate]:
		enemy.add_collision_exception_with(body)
	await frames(50)
	check_near(crate.position.x, 0, 0.001, "the falling crate's x")
	check(crate.position.y < 0, "it has fallen through")
	check(not walker.test_move(walker.transform, Vector3(4, 0, 0)), "the walker passes")
	crate.free()
	enemy.remove_collision_exception_with(walker)
	await frames(2)
	check(walker.test_move(walker.transform, Vector3(4, 0, 0)), "and then is stopped")


func test_it_pushes_a_crate_no_harder() -> void:
	add_floor()
	var crates: Array[RigidBody3D] = []
	for mass: float in [2.0, 20.0, 200.0]:
		for pushes: bool in [true, false]:
			for is_on: bool in [false, true]:
				var z := 3.0 * crates.size() - 18
				crates.append(add_crate(Vector3(2, 0.5, z), mass))
				crates[-1].lock_rotation = true
				var enemy := add_enemy(Vector3(0, 0, z))
				enemy.engine_body = is_on
				enemy.push_bodies = pushes
				enemy.wish_velocity = Vector3(3, 0, 0)
	await frames(120)
	check(crates[0].position.x > 5, "the lightest is pushed")
	for index: int in range(0, crates.size(), 2):
		check_near(crates[index + 1].position.x, crates[index].position.x, 0.1, "crate %d" % index)


func test_it_does_not_hold_down_what_it_rides() -> void:
	var rafts: Array[RigidBody3D] = []
	var riders: Array[FootholdCharacter3D] = []
	for is_on: bool in [false, true]:
		rafts.append(add_crate(Vector3(5 * rafts.size(), -0.5, 0), 100, Vector3(3, 1, 3)))
		rafts[-1].gravity_scale = 0
		riders.append(add_enemy(Vector3(rafts[-1].position.x, 0, 0)))
		riders[-1].engine_body = is_on
	await frames(10)
	for raft: RigidBody3D in rafts:
		raft.constant_force = Vector3.UP * 500
	await frames(60)
	check_near(rafts[1].position.y, rafts[0].position.y, 0.001, "the raft's height")
	check_near(riders[1].position.y, riders[0].position.y, 0.001, "the rider's")


func test_a_teleport_or_a_rollback_launches_nothing() -> void:
	add_floor()
	var enemy := add_enemy(Vector3(-20, 0, 0))
	var world := FootholdWorld.of(self)
	var snapshot := FootholdSnapshot.new()
	var near := add_crate(Vector3(-19.205, 0.5, 0), 1)
	var far := add_crate(Vector3(0.795, 0.5, 0), 1)
	for crate: RigidBody3D in [near, far]:
		crate.collision_layer = 4
	await frames(30)
	enemy.position.x = 0
	var fastest := 0.0
	for frame: int in 20:
		await frames(1)
		fastest = maxf(fastest, maxf(near.linear_velocity.length(), far.linear_velocity.length()))
	check(fastest < 0.5, "a teleport gave a crate %s m/s" % fastest)
	enemy.position.x = -2
	enemy.instant_velocity = true
	enemy.wish_velocity = Vector3(3, 0, 0)
	world.save(snapshot)
	await frames(10)
	world.restore(snapshot)
	for tick: int in 39:
		world.tick(DT)
	for frame: int in 10:
		await frames(1)
		fastest = maxf(fastest, far.linear_velocity.length())
	check(fastest > 2 and fastest < 4, "a walk at 3 m/s gave a crate %s m/s" % fastest)
