@tool
extends Node3D
## Draws land, grass, debris and water from maps, in blocks that follow the camera.
##
## It needs no other script, so that a landscape in a single file can carry it too.

const BEYOND: Array[String] = ["nothing", "mirror", "sea"]
const SQUARES := 32  # along a side of a block, of the smooth sheet or of columns
const RING_BLOCKS := 3  # the fewest that a ring has between the eye and its edge
const MOST_COLUMNS_REACH := 48.0  # metres
const SWARD_REACH := 20.0  # metres
const FAR_SWARD := 3  # as in ground.gdshaderinc
const SWARD_BLOCK := 4  # metres
const TUFTS_IN_METRE := 7  # as in sward.gdshaderinc
const DEBRIS_IN_METRE := 3  # as in debris.gdshaderinc
const ROCKS_REACH := 2.6  # as there too
const ROCKS_STRETCH := 3
const WATER_REACH := 80.0  # metres, as in ground.gdshaderinc

@export var land_shader: Shader
@export var sward_shader: Shader
@export var debris_shader: Shader
@export var water_shader: Shader
## The maps, by the names that the shaders know them by.
@export var images: Dictionary
## The rectangle that they show, and how to draw it.
@export var facts: Dictionary
## The metres to which the ground is drawn.
@export var horizon := 3000.0
## What the reach of the grass and the debris is multiplied by.
@export var sward := 1.0
## The voxels from the eye to which the ground is columns.
@export var columns := 128.0

var _uniforms := {}
var _shared: Array[ShaderMaterial] = []
var _own: Array[ShaderMaterial] = []
var _layers: Array[Layer] = []
var _bounds: Rect2
var _laid_for := Vector2i.MAX


## Square blocks of one mesh. Each four are a node, which the engine leaves out when it is not in view.
class Layer:
	var mesh: Mesh
	var material: Material
	var side: float  # metres
	var stretch := 1.0  # of the mesh
	var reach: float  # metres from the eye, along x or z
	var is_round := false  # whether the reach is a radius instead
	var hole := 0.0  # the reach of a finer layer, which takes the middle
	var casts_shadows := false
	var nodes: Array[MultiMeshInstance3D] = []

	func _init(own_mesh: Mesh, own_material: Material, own_side: float, own_reach: float) -> void:
		mesh = own_mesh
		material = own_material
		side = own_side
		reach = own_reach

	## Lists the blocks that an eye anywhere in a square needs, by the four that each is one of.
	func blocks_round(eye: Rect2, bounds: Rect2) -> Dictionary:
		var fours := {}
		var wanted := eye.grow(reach + side)
		for x in range(floori(wanted.position.x / side), ceili(wanted.end.x / side)):
			for z in range(floori(wanted.position.y / side), ceili(wanted.end.y / side)):
				var block := Rect2(x * side, z * side, side, side)
				var four := Rect2(Vector2(x >> 1, z >> 1) * 2 * side, block.size * 2)
				var is_wanted := _gap(eye, block).length() < reach if is_round else four.intersects(eye.grow(reach))
				if is_wanted and block.intersects(bounds) and not (hole and block.intersects(eye.grow(hole))):
					fours.get_or_add(four, []).append(block)
		return fours

	func _gap(first: Rect2, second: Rect2) -> Vector2:
		return (first.position - second.end).max(second.position - first.end).max(Vector2.ZERO)


func _ready() -> void:
	var origin := Vector2(facts.origin[0], facts.origin[1])
	var area := Vector2(facts.area[0], facts.area[1])
	_bounds = Rect2(origin, area).grow(1e5 if facts.beyond != "nothing" else 0.0)
	_uniforms = {
		"origin": origin,
		"area": area,
		"beyond": BEYOND.find(facts.beyond),
		"voxels_per_metre": float(facts.voxels_per_metre),
		"water_color": Vector3(facts.water_color[0], facts.water_color[1], facts.water_color[2]),
		"columns_reach": minf(columns / facts.voxels_per_metre, MOST_COLUMNS_REACH),
		"sward_reach": SWARD_REACH * sward,
	}
	for map: String in images:
		_uniforms[map] = ImageTexture.create_from_image(images[map])
	_add_layers()
	set_notify_transform(true)


func _process(_delta: float) -> void:
	if camera():
		follow(to_local(camera().global_position))


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		for material in _shared:
			_tell_transform(material)


## Gives the camera that the scene is seen through, in the editor too.
func camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton("EditorInterface").get_editor_viewport_3d(0).get_camera_3d()
	return get_viewport().get_camera_3d()


## Makes a material that can read the maps.
func material_of(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	for uniform: String in _uniforms:
		material.set_shader_parameter(uniform, _uniforms[uniform])
	_tell_transform(material)
	_shared.append(material)
	return material


## Draws the ground as it looks from a place.
func follow(eye: Vector3) -> void:
	for material in _own:
		material.set_shader_parameter("eye", eye)
	var metre := Vector2i(floori(eye.x), floori(eye.z))
	for layer in _layers:
		var step := maxi(floori(layer.side / 2), 1) if not layer.is_round else 1
		var square := _square_of(metre, step)
		if _laid_for == Vector2i.MAX or square != _square_of(_laid_for, step):
			_lay(layer, layer.blocks_round(square, _bounds))
	_laid_for = metre


func _square_of(metre: Vector2i, side: int) -> Rect2:
	return Rect2((Vector2(metre) / side).floor() * side, Vector2(side, side))


func _add_layers() -> void:
	var squares := _grid(SQUARES)
	var sheet := _own_material(land_shader)
	for ring in ceili(log(horizon / (RING_BLOCKS * SQUARES)) / log(2)) + 1:
		var layer := Layer.new(squares, sheet, SQUARES << ring, (RING_BLOCKS * SQUARES) << ring)
		layer.stretch = 1 << ring
		layer.hole = layer.reach / 2 if ring else 0.0
		_layers.append(layer)
	var steps := _own_material(land_shader)
	steps.set_shader_parameter("is_columns", true)
	_add_disc(_steps(), steps, float(SQUARES) / facts.voxels_per_metre, _uniforms.columns_reach)
	var tufts := _tufts()
	var grass := _own_material(sward_shader)
	for stretch: int in [1, FAR_SWARD]:
		_add_disc(tufts, grass, SWARD_BLOCK * stretch, _uniforms.sward_reach * stretch)
		_layers[-1].stretch = stretch
	var boxes := _boxes()
	var debris := _own_material(debris_shader)
	_add_disc(boxes, debris, 2 * SWARD_BLOCK, _uniforms.sward_reach)
	_add_disc(boxes, debris, 2 * SWARD_BLOCK * ROCKS_STRETCH, _uniforms.sward_reach * ROCKS_REACH)
	_layers[-1].stretch = ROCKS_STRETCH
	_layers[-1].casts_shadows = true
	_layers.append(Layer.new(squares, _own_material(water_shader), SQUARES, WATER_REACH))


func _add_disc(mesh: Mesh, material: Material, side: float, reach: float) -> void:
	_layers.append(Layer.new(mesh, material, side, reach))
	_layers[-1].is_round = true


func _own_material(shader: Shader) -> ShaderMaterial:
	_own.append(material_of(shader))
	return _own[-1]


func _tell_transform(material: ShaderMaterial) -> void:
	material.set_shader_parameter("to_scene", Projection(global_transform))
	material.set_shader_parameter("from_scene", Projection(global_transform.affine_inverse()))


func _lay(layer: Layer, fours: Dictionary) -> void:
	while layer.nodes.size() < fours.size():
		layer.nodes.append(_add_node(layer))
	var place := 0
	for four: Rect2 in fours:
		var blocks: Array = fours[four]
		var multimesh := layer.nodes[place].multimesh
		multimesh.custom_aabb = _box_over(four).grow(0.6 * minf(layer.stretch, ROCKS_STRETCH))
		multimesh.visible_instance_count = blocks.size()
		for number in blocks.size():
			var corner := Vector3(blocks[number].position.x, 0, blocks[number].position.y)
			multimesh.set_instance_transform(number, Transform3D(Basis.from_scale(Vector3.ONE * layer.stretch), corner))
		place += 1
	for number in layer.nodes.size():
		layer.nodes[number].visible = number < place


func _box_over(square: Rect2) -> AABB:
	var low := Vector3(square.position.x, facts.lowest - 4, square.position.y)
	return AABB(low, Vector3(square.size.x, facts.highest + 1 - low.y, square.size.y))


func _add_node(layer: Layer) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = layer.mesh
	node.multimesh.instance_count = 4
	node.material_override = layer.material
	if not layer.casts_shadows:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(node, false, INTERNAL_MODE_BACK)
	return node


func _grid(squares: int) -> PlaneMesh:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2(squares, squares)
	mesh.center_offset = Vector3(squares, 0, squares) / 2
	mesh.subdivide_width = squares - 1
	mesh.subdivide_depth = squares - 1
	return mesh


# A quad between the corners of four columns is left out. It has no area, and a pixel of it would have no place.
func _steps() -> Mesh:
	var arrays := _grid(2 * SQUARES).get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var kept := PackedInt32Array()
	for first in range(0, indices.size(), 3):
		var square := Vector3i(
			(vertices[indices[first]] + vertices[indices[first + 1]] + vertices[indices[first + 2]]) / 3
		)
		if square.x % 2 or square.z % 2:
			kept.append_array(indices.slice(first, first + 3))
	arrays[Mesh.ARRAY_INDEX] = kept
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


func _tufts() -> Mesh:
	var tufts := SurfaceTool.new()
	tufts.begin(Mesh.PRIMITIVE_TRIANGLES)
	for x in SWARD_BLOCK * TUFTS_IN_METRE:
		for z in SWARD_BLOCK * TUFTS_IN_METRE:
			for side: Vector2 in [Vector2.ZERO, Vector2.DOWN, Vector2.ONE, Vector2.ZERO, Vector2.ONE, Vector2.RIGHT]:
				tufts.set_uv(side)
				tufts.add_vertex(Vector3(x, 0, z))
	tufts.index()
	return tufts.commit()


func _boxes() -> Mesh:
	var box := BoxMesh.new()
	box.size /= 2
	var boxes := SurfaceTool.new()
	for x in 2 * SWARD_BLOCK * DEBRIS_IN_METRE:
		for z in 2 * SWARD_BLOCK * DEBRIS_IN_METRE:
			boxes.append_from(box, 0, Transform3D(Basis(), Vector3(x, 0, z)))
	return boxes.commit()
