@tool
extends RefCounted
## All that stands on one square of the map, by the number of its asset.

const Parcel := preload("parcel.gd")

const TURNS: Array[Basis] = [
	Basis(Vector3.RIGHT, Vector3.UP, Vector3.BACK),
	Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT),
	Basis(Vector3.LEFT, Vector3.UP, Vector3.FORWARD),
	Basis(Vector3.BACK, Vector3.UP, Vector3.LEFT),
]

var bounds: Rect2
## Each asset's anchors, in order of x.
var places := {}
## For each anchor: the rise along x that the model leans with, its quarter turns, and the rise along z.
var poses := {}


func _init(parcel: Parcel, square: Dictionary) -> void:
	bounds = square.bounds
	var mirror: Transform3D = square.mirror
	var all_places := mirror * parcel.triples("places")
	var all_poses := Transform3D(mirror.basis) * parcel.triples("poses")
	var start := 0
	for counted: Array in parcel.facts.counts:
		var asset: int = counted[0]
		var end: int = start + counted[1]
		places[asset] = all_places.slice(start, end)
		poses[asset] = all_poses.slice(start, end)
		if mirror.basis.x.x < 0:
			places[asset].reverse()
			poses[asset].reverse()
		start = end


func comes_within(reach: float, eye: Vector3) -> bool:
	var place := Vector2(eye.x, eye.z)
	return place.clamp(bounds.position, bounds.end).distance_to(place) < reach


## Gives the first of an asset's anchors that is not before an x.
func first_from(asset: int, x: float) -> int:
	return places[asset].bsearch(Vector3(x, -INF, -INF))
