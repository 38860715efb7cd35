extends Node3D
## What bodies bump into. All the ground is solid, and trunks, rocks and water are so near any body that moves.

const Cell := preload("cell.gd")
const Land := preload("land.gd")
const Shelf := preload("shelf.gd")

const PATCH := 16.0  # metres along a side of what becomes solid at once
const REACH := 12.0  # metres round a body, beyond the widest asset
const WATER_BOX := 2  # metres

## Its shapes fill the water near bodies.
var water := Area3D.new()

var _shelf: Shelf
var _land: Land
var _index: Dictionary
var _reach := REACH
var _bodies: Array[Node] = []
var _hulls := {}  # the shapes of each solid asset, by its number
var _cells := {}  # by name
var _patches := {}  # by bounds: its body, and the owners of its shapes of water
var _wanted_for := {}


func _init(shelf: Shelf, land: Land, index: Dictionary) -> void:
	name = "Solids"
	_shelf = shelf
	_land = land
	_index = index
	for number: int in index.assets.size():
		if index.assets[number].hulls:
			_hulls[number] = []
			_reach = maxf(_reach, REACH + index.assets[number].reach)
	water.name = "Water"
	add_child(water)
	add_child(_floor())
	process_physics_priority = -1  # before any body moves


func _ready() -> void:
	get_tree().node_added.connect(_notice)
	get_tree().root.find_children("*", "PhysicsBody3D", true, false).map(_notice)


func _physics_process(_delta: float) -> void:
	_bodies.assign(
		_bodies.filter(func(body: Variant) -> bool: return is_instance_valid(body) and body.is_inside_tree())
	)
	var places := {}
	for body: Node3D in _bodies:
		var place := to_local(body.global_position)
		places[Vector2(place.x, place.z).snappedf(REACH / 2)] = true
	if places != _wanted_for:
		_wanted_for = places
		_keep_patches_round(places.keys())


func _notice(node: Node) -> void:
	if node is PhysicsBody3D and node is not StaticBody3D and node not in _bodies:
		_bodies.append(node)


func _keep_patches_round(places: Array) -> void:
	var wanted := {}
	for place: Vector2 in places:
		for square in _land.squares_near(place, _reach, PATCH):
			if square.mirror == Transform3D.IDENTITY:
				wanted[square.bounds] = true
	for bounds: Rect2 in _patches.keys():
		if not wanted.erase(bounds):
			_patches[bounds].body.queue_free()
			_patches[bounds].water.map(water.remove_shape_owner)
			_patches.erase(bounds)
	for bounds: Rect2 in wanted:
		_patches[bounds] = {"body": _add_body(bounds), "water": _add_water(bounds)}
	for cell: String in _cells.keys():
		if not _patches.keys().any(_cells[cell].bounds.encloses):
			_cells.erase(cell)


func _add_body(bounds: Rect2) -> StaticBody3D:
	var body := StaticBody3D.new()
	var cell := _cell_at(bounds.get_center())
	for asset: int in cell.places.keys().filter(func(number: int) -> bool: return number in _hulls):
		for copy in range(cell.first_from(asset, bounds.position.x), cell.first_from(asset, bounds.end.x)):
			var place: Vector3 = cell.places[asset][copy]
			if bounds.has_point(Vector2(place.x, place.z)):
				var shapes := _shapes_of(asset)
				_add_shapes(body, shapes, Transform3D(Cell.TURNS[int(cell.poses[asset][copy].y)], place))
	add_child(body)
	return body


# Each box is a run of wet squares at one level.
func _add_water(bounds: Rect2) -> Array[int]:
	var boxes: Array[AABB] = []
	for z in range(bounds.position.y, bounds.end.y, WATER_BOX):
		for x in range(bounds.position.x, bounds.end.x, WATER_BOX):
			var middle := Vector2(x, z) + Vector2.ONE * WATER_BOX / 2
			var level := _land.water_at(middle)
			if is_nan(level):
				continue
			var bed := _land.height_at(middle) - WATER_BOX
			var box := AABB(Vector3(x, bed, z), Vector3(WATER_BOX, level - bed, WATER_BOX))
			if boxes and boxes[-1].end.is_equal_approx(box.end - Vector3(WATER_BOX, 0, 0)):
				box = box.merge(boxes.pop_back())
			boxes.append(box)
	var owners: Array[int] = []
	for box in boxes:
		var shape := BoxShape3D.new()
		shape.size = box.size
		owners.append(_add_shapes(water, [shape], Transform3D(Basis.IDENTITY, box.get_center())))
	return owners


# Shapes need no nodes of their own, only an owner.
func _add_shapes(holder: CollisionObject3D, shapes: Array, where: Transform3D) -> int:
	var shape_owner := holder.create_shape_owner(holder)
	holder.shape_owner_set_transform(shape_owner, where)
	for shape: Shape3D in shapes:
		holder.shape_owner_add_shape(shape_owner, shape)
	return shape_owner


func _shapes_of(asset: int) -> Array:
	if _hulls[asset].is_empty():
		for hull: Dictionary in _index.assets[asset].hulls:
			var shape := ConvexPolygonShape3D.new()
			shape.points = hull.corners.map(func(at: Array) -> Vector3: return Vector3(at[0], at[1], at[2]))
			_hulls[asset].append(shape)
	return _hulls[asset]


func _cell_at(place: Vector2) -> Cell:
	var square := _land.squares_near(place, 0.1, _index.cell)[0]
	if square.name not in _cells:
		_cells[square.name] = Cell.new(_shelf.read_now("cells/" + square.name), square)
	return _cells[square.name]


# The shapes are squares, which may overlap, since Jolt makes any other height map into a heavy mesh.
func _floor() -> StaticBody3D:
	var body := StaticBody3D.new()
	body.name = "Floor"
	var size := Vector2i(_land.bounds.size)
	var side := mini(size.x, size.y)
	for x in range(0, size.x, side):
		for z in range(0, size.y, side):
			var corner := Vector2i(x, z).min(size - Vector2i(side, side))
			var shape := HeightMapShape3D.new()
			shape.map_width = side + 1
			shape.map_depth = side + 1
			var heights: Image = _land.images.heights.get_region(Rect2i(corner, Vector2i(side + 1, side + 1)))
			shape.map_data = heights.get_data().to_float32_array()
			var middle := _land.bounds.position + Vector2(corner) + Vector2(side, side) / 2
			_add_shapes(body, [shape], Transform3D(Basis.IDENTITY, Vector3(middle.x, 0, middle.y)))
	return body
