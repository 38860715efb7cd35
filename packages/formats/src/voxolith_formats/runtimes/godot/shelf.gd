@tool
extends RefCounted
## Reads parcels on other threads, so that no frame waits for a file.
##
## They are threads of its own: in the engine's pool, they would wait behind the compiling of shaders.

const Parcel := preload("parcel.gd")

const AT_A_TIME := 3

## Whether `take` waits for a parcel after all.
var is_patient := false

var _folder: String
var _threads := {}  # by the name of their parcel


func _init(folder: String) -> void:
	_folder = folder


## Gives a parcel if it has been read. If not, it gives null, and is to be asked again.
func take(name: String) -> Parcel:
	var thread: Thread = _threads.get(name)
	if thread and (is_patient or not thread.is_alive()):
		_threads.erase(name)
		return thread.wait_to_finish()
	if is_patient:
		return read_now(name)
	if not thread and _threads.values().filter(func(one: Thread) -> bool: return one.is_alive()).size() < AT_A_TIME:
		_threads[name] = Thread.new()
		_threads[name].start(read_now.bind(name))
	return null


func read_now(name: String) -> Parcel:
	var parcel := Parcel.new()
	parcel.read(_folder.path_join(name + ".tres"))
	return parcel


## Ends all reading, and drops what nobody came back for.
func clear() -> void:
	for thread: Thread in _threads.values():
		thread.wait_to_finish()
	_threads.clear()
