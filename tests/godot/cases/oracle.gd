extends "res://case.gd"
## The stock node as the oracle: random scripts in generated scenes, compared move by move.
## FOOTHOLD_SEEDS=100,200 tries other scenes.

const Scenery := preload("res://oracle/scenery.gd")
const Move := preload("res://oracle/move.gd")
const Trial := preload("res://oracle/trial.gd")
const Reasons := preload("res://oracle/reasons.gd")
## In scene 202 a round floor cuts a climb short, and must not count as a wall.
const SCENES := [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 202]
const SCRIPTS := 8
const FRAMES := 400

var moves := 0
var differing := 0
var reasons := {}
## Metres gone by each in the moves that agree, where a small error in every move would add up.
var distances := Vector2.ZERO
var wrong_typed_floors := 0


func test_every_move_agrees_with_the_stock_node_or_has_a_reason() -> void:
	var seeds := OS.get_environment("FOOTHOLD_SEEDS").split(",", false)
	for scene: int in range(int(seeds[0]), int(seeds[1])) if seeds else SCENES:
		var yard := Scenery.new(scene)
		add_child(yard)
		for script: int in range(100 * scene, 100 * scene + SCRIPTS):
			var trial := Trial.new(script)
			trial.compared.connect(_judge.bind(script))
			yard.add_child(trial)
		await frames(FRAMES)
		yard.free()
	print("%d of %d moves differ from the stock node's: %s" % [differing, moves, reasons])
	check(moves > FRAMES and differing < 0.05 * moves, "few moves need a reason")
	check_near(distances.x / distances.y, 1.0, 0.002, "the ratio of the distances gone")
	# Godot Physics now and then misses a flat side that rests on a convex polygon.
	check(wrong_typed_floors < 0.001 * moves, "%d typed floors are wrong" % wrong_typed_floors)


func _judge(move: Move, script: int) -> void:
	moves += 1
	var typed: CharacterBody3D = move.body
	wrong_typed_floors += int(typed.is_on_floor() != move.ours.on_floor)
	if move.fields.is_empty():
		distances += Vector2(_across(move.ours.moved), _across(move.stock.moved))
		return
	differing += 1
	var found := Reasons.new(move).find()
	for reason: String in found if found else PackedStringArray(["none"]):
		reasons[reason] = reasons.get(reason, 0) + 1
	var facts := [script, move.fields, move.asked, move.ours.start, move.ours, move.stock]
	check(
		not found.is_empty(),
		"script %d differs in %s, at %s from %s\n  ours  %s\n  stock %s" % facts
	)


func _across(moved: Vector3) -> float:
	return moved.slide(Vector3.UP).length()
