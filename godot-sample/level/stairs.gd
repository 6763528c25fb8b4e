@tool
extends Node3D
## A flight that rises along -Z. Each step is a real box: there is no hidden ramp.

const Block := preload("block.gd")

@export var step_count := 8
@export var rise := 0.2
@export var tread := 0.4
@export var width := 3.0
@export var color := Color.WHITE


func _ready() -> void:
	for index: int in step_count:
		var step := StaticBody3D.new()
		step.name = "Step%d" % (index + 1)
		step.set_script(Block)
		step.size = Vector3(width, rise * (index + 1), tread)
		step.color = color.lightened(0.12 * (index % 2))
		step.position = Vector3(0, step.size.y / 2, -tread * (index + 0.5))
		add_child(step)
