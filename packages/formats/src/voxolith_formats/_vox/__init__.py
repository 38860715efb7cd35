"""MagicaVoxel's `.vox` files, read and written."""
