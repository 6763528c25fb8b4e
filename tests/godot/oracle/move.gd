extends RefCounted
## One move, as each class made it.

const Outcome := preload("outcome.gd")

var body: FootholdBody3D
var asked: Vector3
var delta: float
## The script wrote its position first.
var is_lifted: bool
## Foothold's outcomes of the last move and of this one.
var before: Outcome
var ours: Outcome
## The nearest of the stock nodes' outcomes, and the fields in which it differs.
var stock: Outcome
var fields: PackedStringArray
