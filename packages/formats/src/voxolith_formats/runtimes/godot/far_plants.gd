@tool
extends Node3D
## Trees and large rocks out to the horizon, as portraits. Each block of them is one draw call.

const Ground := preload("ground.gd")
const Land := preload("land.gd")
const Parcel := preload("parcel.gd")
const Shelf := preload("shelf.gd")
const SHADER := preload("shaders/far.gdshader")

const HORIZON := 1800.0  # metres
const LEAD := 64.0  # metres by which blocks are read before they are needed
const COLUMNS := 7  # in a parcel's rows
const TALLEST := 100.0  # metres

var _shelf: Shelf
var _land: Land
var _side: float
var _reach: float
var _quad := QuadMesh.new()
var _multimeshes := {}  # by name, since the mirror images of a block share one
var _nodes := {}  # by their bounds
var _missing: Array[Dictionary] = []
var _listed_at := Vector2.INF


func _init(shelf: Shelf, land: Land, ground: Ground, index: Dictionary, quality: float) -> void:
	name = "FarPlants"
	_shelf = shelf
	_land = land
	_side = index.block
	_reach = HORIZON * quality + LEAD
	var album := shelf.read_now("album").image("album")
	album.generate_mipmaps()
	var material := ground.material_of(SHADER)
	material.set_shader_parameter("album", ImageTexture.create_from_image(album))
	material.set_shader_parameter("nearer", quality)
	material.set_shader_parameter("horizon", HORIZON * quality)
	_quad.material = material


## Adds and drops blocks round an eye, until a time in microseconds.
func follow(eye: Vector3, deadline: float) -> void:
	if Vector2(eye.x, eye.z).distance_to(_listed_at) > LEAD:
		_list_blocks(Vector2(eye.x, eye.z))
	for square: Dictionary in _missing.duplicate():
		var parcel: Parcel = null if square.name in _multimeshes else _shelf.take("blocks/" + square.name)
		if parcel:
			_multimeshes[square.name] = _multimesh_of(
				parcel.floats("rows"), square.mirror.affine_inverse(), square.bounds
			)
		if square.name in _multimeshes:
			_missing.erase(square)
			_add_node(square)
			if Time.get_ticks_usec() > deadline:
				return


func _list_blocks(place: Vector2) -> void:
	_listed_at = place
	var stale := _nodes.duplicate()
	_missing.clear()
	for square in _land.squares_near(place, _reach, _side):
		if not stale.erase(square.bounds):
			_missing.append(square)
	for bounds: Rect2 in stale:
		_nodes[bounds].queue_free()
		_nodes.erase(bounds)


func _add_node(square: Dictionary) -> void:
	var node := MultiMeshInstance3D.new()
	node.multimesh = _multimeshes[square.name]
	node.transform = square.mirror
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(node)
	_nodes[square.bounds] = node


func _multimesh_of(rows: PackedFloat32Array, to_map: Transform3D, bounds: Rect2) -> MultiMesh:
	var buffer := PackedFloat32Array()
	for row in range(0, rows.size(), COLUMNS):
		buffer.append_array([1, 0, 0, rows[row], 0, 1, 0, rows[row + 1], 0, 0, 1, rows[row + 2]])
		buffer.append_array(rows.slice(row + 3, row + COLUMNS))
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_custom_data = true
	multimesh.mesh = _quad
	var low := Vector3(bounds.position.x, _land.facts.lowest, bounds.position.y)
	var box := AABB(low, Vector3(bounds.size.x, _land.facts.highest - low.y, bounds.size.y))
	multimesh.custom_aabb = to_map * box.grow(TALLEST / 2)
	multimesh.instance_count = floori(float(rows.size()) / COLUMNS)
	if buffer:
		multimesh.buffer = buffer
	return multimesh
