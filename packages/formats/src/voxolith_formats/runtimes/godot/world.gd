@tool
extends Node3D
## A Voxolith world. It draws itself round the current camera, and is solid round every body that moves.
##
## Places and heights are global, so the node may be moved, and turned about y.

const FarPlants := preload("far_plants.gd")
const Ground := preload("ground.gd")
const Land := preload("land.gd")
const Plants := preload("plants.gd")
const Shelf := preload("shelf.gd")
const Solids := preload("solids.gd")

const HORIZON := 3000.0  # metres
const COLUMNS := 200.0  # voxels
const FRAME_TIME := 2000  # microseconds of each frame for bringing things in
const LEAP := 40.0  # metres in one frame, after which all is brought in at once

## What every distance is multiplied by. Triangles grow with its square.
@export_range(0.25, 2.0, 0.05) var quality := 1.0:
	set(value):
		quality = clampf(value, 0.25, 2.0)
		if _land:
			_build_scenery()

## Fills the water near bodies, and so tells when one enters it. It is null in the editor.
var water: Area3D

var _shelf := Shelf.new((get_script() as Script).resource_path.get_base_dir().path_join("data"))
var _index: Dictionary
var _land: Land
var _ground: Ground
var _plants: Plants
var _far_plants: FarPlants
var _eye := Vector3.INF


# Before `_ready`, so that other scripts can ask questions in theirs.
func _enter_tree() -> void:
	if not _land:
		_index = _shelf.read_now("index").facts
		_land = Land.new(_shelf.read_now("land"))


func _ready() -> void:
	process_priority = 100  # after cameras have moved
	_build_scenery()
	if not Engine.is_editor_hint():
		var solids := Solids.new(_shelf, _land, _index)
		water = solids.water
		add_child(solids)


func _process(_delta: float) -> void:
	var camera := _ground.camera()
	if camera:
		_follow(camera, to_local(camera.global_position).distance_to(_eye) > LEAP)


func _exit_tree() -> void:
	_shelf.clear()


## Brings in at once all that the current camera sees, as for a picture.
func settle() -> void:
	_follow(_ground.camera(), true)


## Gives the height of the ground under or over a place.
func height_at(place: Vector3) -> float:
	return global_position.y + _land.height_at(_on_land(place))


## Gives the height of the water's surface there, or NAN where the land is dry.
func water_at(place: Vector3) -> float:
	return global_position.y + _land.water_at(_on_land(place))


## Names the biome that has the largest share of a place.
func biome_at(place: Vector3) -> String:
	return _index.biomes[_land.biome_at(_on_land(place))]


## Gives the share of the sky that the ground sees there: 1 in the open, and about 0.6 under trees.
func openness_at(place: Vector3) -> float:
	return _land.openness_at(_on_land(place))


## Gives the `hour` and the `skyline` that the scene asks for.
func sky() -> Dictionary:
	return _index.sky.duplicate()


## Gives the nearest place that is over the map. The land beyond it is only a view.
func kept_on_map(place: Vector3) -> Vector3:
	var kept := _on_land(place).clamp(_land.bounds.position + Vector2.ONE, _land.bounds.end - Vector2.ONE)
	return to_global(Vector3(kept.x, to_local(place).y, kept.y))


## Gives the ground at the middle of the map.
func middle() -> Vector3:
	var place := _land.bounds.get_center()
	return to_global(Vector3(place.x, _land.height_at(place), place.y))


## Gives each site by name: the `position` of its middle, and its `size`.
func sites() -> Dictionary:
	var found := {}
	for site: String in _index.sites:
		var size: Array = _index.sites[site].size
		found[site] = {"position": _in_scene(_index.sites[site].position), "size": Vector2(size[0], size[1])}
	return found


## Gives each path by name: the `points` along its middle, half a metre apart, and its `width`.
func paths() -> Dictionary:
	var found := {}
	for path: String in _index.paths:
		var points := PackedVector3Array(_index.paths[path].points.map(_in_scene))
		found[path] = {"points": points, "width": _index.paths[path].width}
	return found


func _follow(camera: Camera3D, is_patient: bool) -> void:
	_eye = to_local(camera.global_position)
	_shelf.is_patient = is_patient
	var deadline := INF if is_patient else float(Time.get_ticks_usec() + FRAME_TIME)
	_ground.follow(_eye)
	_plants.follow(camera, deadline)
	_far_plants.follow(_eye, deadline)


func _build_scenery() -> void:
	for old: Node in [_ground, _plants, _far_plants]:
		if old:
			old.free()
	_ground = Ground.new()
	_ground.name = "Ground"
	_ground.land_shader = preload("shaders/land.gdshader")
	_ground.sward_shader = preload("shaders/sward.gdshader")
	_ground.debris_shader = preload("shaders/debris.gdshader")
	_ground.water_shader = preload("shaders/water.gdshader")
	_ground.images = _land.images
	_ground.facts = _land.facts
	_ground.horizon = HORIZON * quality
	_ground.sward = quality
	_ground.columns = maxf(_ground.columns, COLUMNS * quality)
	add_child(_ground)
	_plants = Plants.new(_shelf, _land, _ground, _index, quality)
	add_child(_plants)
	_far_plants = FarPlants.new(_shelf, _land, _ground, _index, quality)
	add_child(_far_plants)
	_eye = Vector3.INF


func _on_land(place: Vector3) -> Vector2:
	var own := to_local(place)
	return Vector2(own.x, own.z)


func _in_scene(place: Array) -> Vector3:
	return to_global(Vector3(place[0], place[1], place[2]))
