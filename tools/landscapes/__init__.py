"""Standing in a landscape in Godot 4, for the benchmark and for the manual's pictures."""
