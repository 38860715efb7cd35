@tool
extends RefCounted
## The maps of a world, and what they say of a place. Places are x and z, in the world's own metres.

const Parcel := preload("parcel.gd")

const NO_WATER := -5e5  # and anything lower
const MOST_MIRRORS := 2  # to each side, that have plants

var facts: Dictionary
var images := {}
var bounds: Rect2


func _init(parcel: Parcel) -> void:
	facts = parcel.facts
	bounds = Rect2(facts.origin[0], facts.origin[1], facts.area[0], facts.area[1])
	for map: String in parcel.arrays:
		images[map] = parcel.image(map)


func height_at(place: Vector2) -> float:
	return _read(images.heights, place)


## Gives the height of the water's surface, or NAN where the land is dry.
func water_at(place: Vector2) -> float:
	var level := _read(images.waters, place)
	return level if level > height_at(place) else NAN


func openness_at(place: Vector2) -> float:
	return images.covers.get_pixelv(Vector2i(_on_map(place).round())).b


func biome_at(place: Vector2) -> int:
	return images.covers.get_pixelv(Vector2i(_on_map(place).round())).a8


## Lists the squares of a grid over the map that come within reach of a place, those in its mirror images too.
## Each has the `name` of its parcel, the `mirror` that takes it to where it shows, and its `bounds` there.
func squares_near(place: Vector2, reach: float, side: float) -> Array[Dictionary]:
	var squares: Array[Dictionary] = []
	var most := MOST_MIRRORS if facts.beyond == "mirror" else 0
	for x in _spans_near(0, place.x, reach, side, most):
		for z in _spans_near(1, place.y, reach, side, most):
			var square := Rect2(x.low, z.low, x.length, z.length)
			if place.clamp(square.position, square.end).distance_to(place) < reach:
				var mirror := Transform3D(Basis.from_scale(Vector3(x.way, 1, z.way)), Vector3(x.shift, 0, z.shift))
				squares.append({"name": "%d_%d" % [x.number, z.number], "mirror": mirror, "bounds": square})
	return squares


func _spans_near(axis: int, place: float, reach: float, side: float, mirrors: int) -> Array[Dictionary]:
	var spans: Array[Dictionary] = []
	var start := bounds.position[axis]
	var size := bounds.size[axis]
	for image in range(-mirrors, mirrors + 1):
		var way := -1 if image % 2 else 1
		var shift := image * size if way > 0 else (image + 1) * size + 2 * start
		var seen := (place - shift) * way - start
		for number in range(maxi(floori((seen - reach) / side), 0), ceili(minf(seen + reach, size) / side)):
			var length := minf(side, size - number * side)
			var low := shift + way * (start + number * side) - (0.0 if way > 0 else length)
			spans.append({"number": number, "way": way, "shift": shift, "low": low, "length": length})
	return spans


func _on_map(place: Vector2) -> Vector2:
	return (place - bounds.position).clamp(Vector2.ZERO, bounds.size)


# Each square metre is two flat triangles, as it is drawn and as it is walked on.
func _read(map: Image, place: Vector2) -> float:
	var low := Vector2i(_on_map(place).min(bounds.size - Vector2.ONE))
	var along := _on_map(place) - Vector2(low)
	var is_second := along.x + along.y > 1
	var weights := Vector2(1 - along.y, 1 - along.x) if is_second else along
	var third := map.get_pixelv(low + Vector2i.ONE * int(is_second)).r
	var others := Vector2(map.get_pixelv(low + Vector2i.RIGHT).r, map.get_pixelv(low + Vector2i.DOWN).r)
	if minf(third, minf(others.x, others.y)) < NO_WATER:
		return NAN
	return third + (others.x - third) * weights.x + (others.y - third) * weights.y
