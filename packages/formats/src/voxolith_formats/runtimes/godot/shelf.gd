@tool
extends RefCounted
## Reads parcels on other threads, so that no frame waits for a file.

const Parcel := preload("parcel.gd")

## Whether `take` waits for a parcel after all.
var is_patient := false

var _folder: String
var _reading := {}


func _init(folder: String) -> void:
	_folder = folder


## Gives a parcel if it has been read. If not, it gives null, and is to be asked again.
func take(name: String) -> Parcel:
	if name not in _reading:
		var parcel := Parcel.new()
		_reading[name] = [parcel, WorkerThreadPool.add_task(parcel.read.bind(_path_of(name)))]
	var task: int = _reading[name][1]
	if not (is_patient or WorkerThreadPool.is_task_completed(task)):
		return null
	WorkerThreadPool.wait_for_task_completion(task)
	var finished: Parcel = _reading[name][0]
	_reading.erase(name)
	return finished


func read_now(name: String) -> Parcel:
	var parcel := Parcel.new()
	parcel.read(_path_of(name))
	return parcel


## Ends all reading, and drops what nobody came back for.
func clear() -> void:
	for reading: Array in _reading.values():
		WorkerThreadPool.wait_for_task_completion(reading[1])
	_reading.clear()


func _path_of(name: String) -> String:
	return _folder.path_join(name + ".tres")
