"""Scenes for Godot 4."""
