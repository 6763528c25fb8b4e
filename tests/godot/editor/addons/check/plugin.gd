@tool
extends EditorPlugin
## Works the editor with keys and the mouse. A path after "--" gets a screenshot.

var passed := 0
var failed := 0


func _enter_tree() -> void:
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	EditorInterface.open_scene_from_path("res://level.tscn")
	EditorInterface.set_main_screen_editor("3D")
	await frames(10)
	await check_engine_body()
	await check_handles()
	await check_baking()
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed else 0)


func check(holds: bool, what: String) -> void:
	passed += 1 if holds else 0
	failed += 0 if holds else 1
	if not holds:
		print("FAILED: ", what)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func level() -> Node3D:
	return EditorInterface.get_edited_scene_root()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames(3)


func find(under: Node, type: String) -> Node:
	return under.find_children("*", type, true, false)[0]


func dock() -> Node:
	return find(EditorInterface.get_base_control(), "SceneTreeDock")


## With Ctrl, in the scene tree.
func press(key: Key) -> void:
	var editors := dock().get_children() + dock().find_children("*", "SceneTreeEditor", true, false)
	for editor: Node in editors:
		if editor.is_class("SceneTreeEditor") and editor.is_visible_in_tree():
			if editor.get_window() == get_window():
				find(editor, "Tree").grab_focus()
	var event := InputEventKey.new()
	event.keycode = key
	event.ctrl_pressed = true
	event.pressed = true
	get_viewport().push_input(event)
	await frames(3)


func create(type: String) -> Node:
	await select(level())
	await press(KEY_A)
	var dialog: ConfirmationDialog = find(dock(), "CreateDialog")
	var search: LineEdit = dialog.gui_get_focus_owner()
	search.text = type
	search.text_changed.emit(type)
	await frames(3)
	dialog.get_ok_button().pressed.emit()
	await frames(3)
	return level().get_child(-1)


func check_engine_body() -> void:
	var old: Node = level().get_node("Old")
	await select(old)
	await press(KEY_D)
	await press(KEY_C)
	await select(level())
	await press(KEY_V)
	await select(level())
	dock().instantiate("res://old.tscn")
	await frames(3)
	await create("FootholdCharacter3D")
	await press(KEY_D)
	EditorInterface.save_scene_as("res://level.tscn", false)
	EditorInterface.reload_scene_from_path("res://level.tscn")
	await frames(10)
	var switches := level().get_children().map(func(node: Node) -> bool: return node.engine_body)
	check(
		switches == [false, false, false, false, true, true],
		(
			"an old node, its duplicate, paste and instance, a new one and its duplicate: %s"
			% [switches]
		)
	)
	check(not "made_in" in FileAccess.get_file_as_string("res://level.tscn"), "no mark is saved")
	for node: Node in level().get_children().slice(1, -1):
		node.free()


## Between two global places.
func drag(from: Vector3, to: Vector3) -> void:
	var view := EditorInterface.get_editor_viewport_3d()
	var corner: Vector2 = view.get_parent().global_position
	for step: int in 4:
		var event: InputEventMouse = InputEventMouseMotion.new()
		if step % 2 == 1:
			event = InputEventMouseButton.new()
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = step == 1
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if step in [1, 2] else 0
		event.position = corner + view.get_camera_3d().unproject_position(from if step < 2 else to)
		event.global_position = event.position
		get_viewport().push_input(event)
		await frames(2)


func check_handles() -> void:
	var capsule: Node3D = level().get_child(0)
	var cart: Node3D = level().get_child(1)
	var history := get_undo_redo().get_history_undo_redo(
		get_undo_redo().get_object_history_id(cart)
	)
	capsule.scale = Vector3.ONE * 2
	capsule.rotation.x = 0.5
	check(capsule.foothold_get_warnings().size() == 1, "a scale gets a warning")
	check(cart.foothold_get_warnings().is_empty(), "and only that")
	var feet := capsule.position
	await select(capsule)
	await drag(feet + Vector3(0, 1.8, 0), feet + Vector3(0, 1.2, 0))
	check(absf(capsule.height - 1.2) < 0.02, "the dragged height is %s" % capsule.height)
	await drag(feet + Vector3(0.3, 0.6, 0), feet + Vector3(0.9, 0.6, 0))
	check(capsule.radius == capsule.height / 2, "the greatest radius is %s" % capsule.radius)
	history.undo()
	history.undo()
	check(is_equal_approx(capsule.radius + capsule.height, 2.1), "both drags are undone")

	var box := BoxShape3D.new()
	cart.position.x = 0.5
	cart.shapes = [box, SphereShape3D.new()]
	cart.shape_transforms = [
		Transform3D(Basis.IDENTITY, Vector3(0, 0.5, 0)),
		Transform3D(Basis.IDENTITY, Vector3(0, 1.5, -0.5))
	]
	await select(cart)
	await drag(Vector3(1, 0.5, 0), Vector3(1.5, 0.5, 0))
	check(box.size.distance_to(Vector3(2, 1, 1)) < 0.04, "the dragged box is %s" % box.size)
	for path: String in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(path)
	history.undo()
	check(box.size == Vector3.ONE, "that is undone")


func add_block(type: String, size: Vector3, at: Vector3) -> Node3D:
	var body: Node3D = ClassDB.instantiate(type)
	var holder := CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	holder.shape.size = size
	body.add_child(holder)
	level().add_child(body)
	body.owner = level()
	holder.owner = level()
	body.position = at
	return body


func press_button(text: String) -> void:
	for button: Button in get_tree().root.find_children("*", "Button", true, false):
		if button.text == text and button.is_visible_in_tree():
			button.pressed.emit()
	await frames(3)


## It leaves the scene saved, for baked.gd to play.
func check_baking() -> void:
	add_block("StaticBody3D", Vector3(12, 1, 12), Vector3(0, -0.5, 0))
	var door := add_block("AnimatableBody3D", Vector3(4, 3, 0.4), Vector3(0, 1.5, 3))
	await frames(3)
	door.position.z = -3
	var pillar: CSGBox3D = await create("CSGBox3D")
	pillar.use_collision = true
	pillar.size = Vector3(1, 3, 1)
	pillar.position = Vector3(4, 1.5, 0)
	var area: Node3D = await create("FootholdNavArea3D")
	area.position = Vector3(-3, 0, 2)
	var link: Node3D = await create("FootholdNavLink3D")
	link.position = Vector3(0, 0, -2)
	var mesh: Node3D = await create("FootholdNavmesh3D")
	mesh.size = Vector3(14, 6, 14)
	mesh.character = level().get_child(0)
	await select(mesh)
	await press_button("Bake Navmesh")
	var bytes: PackedByteArray = mesh.baked
	check(bytes.size() > 100 and mesh.foothold_get_warnings().is_empty(), "the button bakes")
	mesh.link_length += 1
	await frames(3)
	check(mesh.foothold_get_warnings().size() == 1, "another setting gets a warning")
	mesh.link_length -= 1
	await press_button("Clear Navmesh")
	check(mesh.baked.is_empty(), "the other button clears it")
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(mesh)).undo()
	await frames(3)
	check(mesh.baked == bytes and mesh.foothold_get_warnings().is_empty(), "that is undone")
	EditorInterface.save_scene_as("res://level.tscn", false)
	for path: String in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(path.get_basename() + "-navmesh.png")
