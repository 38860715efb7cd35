@tool
extends Node3D
## The plants and rocks near the camera. Cells come and go round it, and a few assets are sorted in each frame.

const Band := preload("band.gd")
const Cell := preload("cell.gd")
const Flock := preload("flock.gd")
const Ground := preload("ground.gd")
const Land := preload("land.gd")
const Parcel := preload("parcel.gd")
const Shelf := preload("shelf.gd")
const PLANT_SHADER := preload("shaders/plant.gdshader")
const SHADOW_SHADER := preload("shaders/shadow.gdshader")

const LEAD := 24.0  # metres by which cells are read before they are needed
const DUE := 0.7  # the staleness at which a flock is sorted, if the frame has time

var _shelf: Shelf
var _land: Land
var _ground: Ground
var _cell_side: float
var _flocks: Array[Flock] = []
var _reach := 0.0
var _cells := {}  # by their bounds
var _missing: Array[Dictionary] = []
var _listed_at := Vector3.INF
var _next_flock := 0
var _waiting := {}  # the flock of each band that lacks its mesh
var _sectors := 0
var _indices := PackedInt32Array()


func _init(shelf: Shelf, land: Land, ground: Ground, index: Dictionary, quality: float) -> void:
	name = "Plants"
	_shelf = shelf
	_land = land
	_ground = ground
	_cell_side = index.cell
	for asset: Dictionary in index.assets:
		_flocks.append(Flock.new(_flocks.size(), asset, quality))
		add_child(_flocks[-1])
		_reach = maxf(_reach, _flocks[-1].reach + LEAD)


## Does what is most needed for a camera, until a time in microseconds.
func follow(camera: Camera3D, deadline: float) -> void:
	var eye := to_local(camera.global_position)
	var sectors := _sectors_in_view(camera)
	if sectors != _sectors:
		_sectors = sectors
		_flocks.map(_face)
	if eye.distance_to(_listed_at) > LEAD / 2:
		_list_cells(eye)
	_take_cells()
	_sort_flocks(eye, deadline)
	_take_meshes(deadline)


func _list_cells(eye: Vector3) -> void:
	_listed_at = eye
	for cell: Cell in _cells.values():
		if not cell.comes_within(_reach + LEAD, eye):
			_cells.erase(cell.bounds)
	for square in _land.squares_near(Vector2(eye.x, eye.z), _reach, _cell_side):
		if square.bounds not in _cells and square not in _missing:
			_missing.append(square)


func _take_cells() -> void:
	for square: Dictionary in _missing.duplicate():
		var parcel := _shelf.take("cells/" + square.name)
		if parcel:
			_missing.erase(square)
			_cells[square.bounds] = Cell.new(parcel, square)
			for flock in _flocks:
				flock.notice(_cells[square.bounds])
			if not _shelf.is_patient:
				return


func _sort_flocks(eye: Vector3, deadline: float) -> void:
	var cells := _cells.values()
	for turn in _flocks.size():
		_next_flock = (_next_flock + 1) % _flocks.size()
		var flock := _flocks[_next_flock]
		if flock.staleness(eye) > DUE:
			flock.sort(eye, cells)
			_face(flock)
			if Time.get_ticks_usec() > deadline:
				return


func _face(flock: Flock) -> void:
	for band in flock.bands:
		band.face(_sectors)
		if band.lacks_mesh():
			_waiting[band] = flock


func _take_meshes(deadline: float) -> void:
	for band: Band in _waiting.keys():
		var parcel := _shelf.take(band.model)
		if parcel:
			_dress(band, parcel, _waiting[band].facts)
			_waiting.erase(band)
			band.face(_sectors)
			if Time.get_ticks_usec() > deadline:
				return


func _dress(band: Band, parcel: Parcel, asset: Dictionary) -> void:
	var mesh := ArrayMesh.new()
	var palette := ImageTexture.create_from_image(parcel.image("palette"))
	for surface: int in parcel.facts.surfaces:
		var material := _ground.material_of(SHADOW_SHADER if band.is_shadow else PLANT_SHADER)
		material.set_shader_parameter("page", ImageTexture.create_from_image(parcel.image("page%d" % surface)))
		material.set_shader_parameter("palette", palette)
		material.set_shader_parameter("wind", Vector4(asset.wind[0], asset.wind[1], asset.wind[2], asset.wind[3]))
		material.set_shader_parameter("band", band.fades)
		material.set_shader_parameter("own_voxels_per_metre", parcel.facts.voxels_per_metre)
		band.materials.append(material)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, _arrays_of(parcel, surface))
		mesh.surface_set_material(surface, material)
	band.multimesh.mesh = mesh


func _arrays_of(parcel: Parcel, surface: int) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = parcel.triples("positions%d" % surface)
	arrays[Mesh.ARRAY_NORMAL] = parcel.triples("normals%d" % surface)
	arrays[Mesh.ARRAY_TEX_UV] = parcel.pairs("uvs%d" % surface)
	# Every mesh is quads that share no corners, so one list of indices serves them all.
	var count := int(arrays[Mesh.ARRAY_VERTEX].size() * 1.5)
	for first in range(int(_indices.size() / 1.5), int(count / 1.5), 4):
		_indices.append_array([first, first + 2, first + 1, first, first + 3, first + 2])
	arrays[Mesh.ARRAY_INDEX] = _indices.slice(0, count)
	return arrays


func _sectors_in_view(camera: Camera3D) -> int:
	var size := camera.get_viewport().get_visible_rect().size
	var ahead := _bearing_of(-camera.global_basis.z)
	var angle := 0.0
	for corner: Vector2 in [Vector2.ZERO, Vector2(size.x, 0), Vector2(0, size.y), size]:
		angle = maxf(angle, absf(angle_difference(ahead, _bearing_of(camera.project_ray_normal(corner)))))
	var sees_all_round := angle > PI / 2 or camera.projection == Camera3D.PROJECTION_ORTHOGONAL
	return Band.ALL_SECTORS if sees_all_round else Band.sectors_round(ahead, angle)


func _bearing_of(direction: Vector3) -> float:
	var own := global_basis.inverse() * direction
	return atan2(own.z, own.x)
