"""A landscape as the data of a world to walk in, which Godot and a browser both read."""
