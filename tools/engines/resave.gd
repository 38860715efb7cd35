# Loads each scene that is named after `--`, and saves it again, as a game's own tools would. See godot.py.
extends SceneTree


func _initialize() -> void:
	for file in OS.get_cmdline_user_args():
		var scene: Node = load("res://" + file).instantiate()
		var packed := PackedScene.new()
		packed.pack(scene)
		ResourceSaver.save(packed, "res://" + file)
		scene.free()
	quit()
