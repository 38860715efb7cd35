@tool
extends MultiMeshInstance3D
## The copies of one asset that lie between two distances, at one level of detail.

const SECTORS := 24  # of the circle round the eye. A set of them is a bit for each.
const ALL_SECTORS := (1 << SECTORS) - 1
const FLOATS := 12  # for each copy
const FADE := 0.015  # of a distance, to either side; as in far.gdshaderinc
const LAST_FADE := 0.2  # where nothing takes over

## The parcel of its mesh.
var model: String
var is_shadow: bool
## The distances between which it fades in, and those between which it fades out.
var fades: Vector4
var materials: Array[ShaderMaterial] = []

var _rows := {}  # the copies' transforms, by the sectors that they are seen in
var _sorted: Vector4
var _sectors := 0


func _init(facts: Dictionary, asset: Dictionary, quality: float) -> void:
	model = "models/%s-%d" % [asset.id, facts.level]
	is_shadow = facts.is_shadow
	var begin: float = facts.begin * quality
	var end: float = facts.end * quality
	var is_last: bool = not asset.has_portrait and asset.bands.all(_ends_by.bind(facts.end))
	var fade := 0.0 if is_shadow else FADE
	fades = Vector4(
		begin * (1 - fade), begin * (1 + fade), end * (1 - (LAST_FADE if is_last else fade)), end * (1 + fade)
	)
	if not begin:
		fades.x = -2
		fades.y = -1
	cast_shadow = SHADOW_CASTING_SETTING_SHADOWS_ONLY if is_shadow else SHADOW_CASTING_SETTING_OFF
	gi_mode = GI_MODE_DISABLED
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	visible = false


## Gives the set of the sectors within an angle of a bearing.
static func sectors_round(bearing: float, angle: float) -> int:
	var first := floori((bearing - angle) / TAU * SECTORS)
	var count := mini(floori((bearing + angle) / TAU * SECTORS) - first + 1, SECTORS)
	var bits := ((1 << count) - 1) << posmod(first, SECTORS)
	return (bits | bits >> SECTORS) & ALL_SECTORS


func lacks_mesh() -> bool:
	return not (multimesh.mesh or _rows.is_empty())


## Forgets its copies, to be given those that an eye sees from a place, or from within `slack` of it.
func restart(eye: Vector3, slack: float, size: float) -> void:
	_rows.clear()
	_sectors = 0
	_sorted = Vector4(eye.x, eye.y, eye.z, slack)
	multimesh.custom_aabb = AABB(eye, Vector3.ZERO).grow(fades.w + slack + size)


func add(row: PackedFloat32Array, sectors: int) -> void:
	if sectors in _rows:
		_rows[sectors].append_array(row)
	else:
		_rows[sectors] = row.duplicate()


## Draws the copies that are seen in some sectors. Shadows fall from all round.
func face(sectors: int) -> void:
	sectors = ALL_SECTORS if is_shadow else sectors
	if sectors == _sectors or lacks_mesh():
		return
	_sectors = sectors
	var buffer := PackedFloat32Array()
	for seen_in: int in _rows:
		if seen_in & sectors:
			buffer.append_array(_rows[seen_in])
	visible = not buffer.is_empty()
	if visible:
		_upload(buffer)


func _upload(buffer: PackedFloat32Array) -> void:
	var count := floori(float(buffer.size()) / FLOATS)
	if count > multimesh.instance_count:
		multimesh.instance_count = nearest_po2(count)
	buffer.resize(multimesh.instance_count * FLOATS)
	multimesh.buffer = buffer
	multimesh.visible_instance_count = count
	for material in materials:
		material.set_shader_parameter("sorted", _sorted)


static func _ends_by(band: Dictionary, distance: float) -> bool:
	return band.end <= distance
