"""Making meshes, levels of detail, colliders and wind. Nothing here knows a file format."""
