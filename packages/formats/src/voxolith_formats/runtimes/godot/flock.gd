@tool
extends Node3D
## All the copies of one asset near the eye, sorted into bands by their distance.

const Band := preload("band.gd")
const Cell := preload("cell.gd")

const SLACK := 0.1  # of the first band's width: how far the eye may stray before the copies are sorted again
const LEAST_SLACK := 1.0  # metres

var facts: Dictionary
var bands: Array[Band] = []
## The metres from the eye within which it needs the cells.
var reach := 0.0
var sorted_at := Vector3.INF

var _number: int
var _slack: float


func _init(number: int, asset: Dictionary, quality: float) -> void:
	name = asset.id.validate_node_name()
	facts = asset
	_number = number
	_slack = maxf(SLACK * asset.bands[0].end * quality, LEAST_SLACK)
	for band: Dictionary in asset.bands:
		bands.append(Band.new(band, asset, quality))
		add_child(bands[-1])
		reach = maxf(reach, bands[-1].fades.w + _slack)


## Tells how urgently it needs sorting. At 1 the eye has used up all its slack.
func staleness(eye: Vector3) -> float:
	return eye.distance_to(sorted_at) / _slack


## Has it sorted again, if a cell that has just come holds any copies that it should show.
func notice(cell: Cell) -> void:
	if _number in cell.places and sorted_at.is_finite() and cell.comes_within(reach, sorted_at):
		sorted_at = Vector3.INF


func sort(eye: Vector3, cells: Array) -> void:
	sorted_at = eye
	for band in bands:
		band.restart(eye, _slack, facts.height + facts.reach)
	for cell: Cell in cells:
		if _number in cell.places and cell.comes_within(reach, eye):
			var places: PackedVector3Array = cell.places[_number]
			var poses: PackedVector3Array = cell.poses[_number]
			for copy in range(cell.first_from(_number, eye.x - reach), cell.first_from(_number, eye.x + reach)):
				if places[copy].distance_to(eye) < reach:
					_add(places[copy], poses[copy])


func _add(place: Vector3, pose: Vector3) -> void:
	var turn := Cell.TURNS[int(pose.y)]
	var x := turn.x
	var z := turn.z
	var row := PackedFloat32Array([x.x, 0, z.x, place.x, pose.dot(x), 1, pose.dot(z), place.y, x.z, 0, z.z, place.z])
	var toward := Vector2(place.x - sorted_at.x, place.z - sorted_at.z)
	var width: float = (facts.reach + _slack) / maxf(toward.length(), 0.01)
	var sectors := Band.sectors_round(toward.angle(), asin(width) if width < 1 else PI)
	var away := place.distance_to(sorted_at)
	for band in bands:
		var slack := 0.0 if band.is_shadow else _slack
		if away + slack >= band.fades.x and away - slack < band.fades.w:
			band.add(row, Band.ALL_SECTORS if band.is_shadow else sectors)
