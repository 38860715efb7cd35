@tool
extends RefCounted
## One file of a world's data: some facts, and some arrays of bytes or of floats.

const IMAGE_FORMATS := {
	"byte": [Image.FORMAT_R8, Image.FORMAT_RG8, Image.FORMAT_RGB8, Image.FORMAT_RGBA8],
	"float": [Image.FORMAT_RF, Image.FORMAT_RGF, Image.FORMAT_RGBF, Image.FORMAT_RGBAF],
}

var facts: Dictionary
var arrays: Dictionary

var _bytes: PackedByteArray
var _start: int


## Reads the file. This may be done on any thread.
func read(path: String) -> void:
	var packed: PackedByteArray = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).get_meta("parcel")
	_bytes = packed.decompress_dynamic(-1, FileAccess.COMPRESSION_DEFLATE)
	_start = 4 + _bytes.decode_u32(0)
	var heading: Dictionary = JSON.parse_string(_bytes.slice(4, _start).get_string_from_utf8())
	facts = heading.facts
	arrays = heading.arrays


func floats(array: String) -> PackedFloat32Array:
	return _bytes_of(array).to_float32_array()


func pairs(array: String) -> PackedVector2Array:
	return _decoded(array, TYPE_PACKED_VECTOR2_ARRAY)


func triples(array: String) -> PackedVector3Array:
	return _decoded(array, TYPE_PACKED_VECTOR3_ARRAY)


func image(array: String) -> Image:
	var shape: Array = arrays[array].shape
	var channels: int = shape[2] if shape.size() > 2 else 1
	var format: Image.Format = IMAGE_FORMATS["float" if arrays[array].is_float else "byte"][channels - 1]
	return Image.create_from_data(shape[1], shape[0], false, format, _bytes_of(array))


func _bytes_of(array: String) -> PackedByteArray:
	var start: int = _start + arrays[array].start
	return _bytes.slice(start, start + arrays[array].size)


# Godot writes an array as its type, its length and its floats, and so can read ours without a loop.
func _decoded(array: String, type: Variant.Type) -> Variant:
	return bytes_to_var(PackedInt32Array([type, arrays[array].shape[0]]).to_byte_array() + _bytes_of(array))
