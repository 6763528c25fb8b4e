@tool
extends Node3D
## Paving that runs along -Z. Each tile is a body of its own, and they are not quite level.

const Block := preload("../level/block.gd")

const TILE := 0.75
const COLUMNS := 5
const ROWS := 7
## Metres by which a tile may stand proud.
const UNEVENNESS := 0.03

@export var color := Color.WHITE


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for row: int in ROWS:
		for column: int in COLUMNS:
			var tile := StaticBody3D.new()
			tile.set_script(Block)
			tile.size = Vector3(TILE, 0.5, TILE)
			tile.color = color.lightened(0.25 * ((row + column) % 2))
			var top := random.randf() * UNEVENNESS
			tile.position = Vector3(
				(column - (COLUMNS - 1) / 2.0) * TILE, top - 0.25, -(row + 0.5) * TILE
			)
			add_child(tile)
