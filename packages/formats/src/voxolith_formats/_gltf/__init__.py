"""Meshes, and the glTF files that carry them."""
