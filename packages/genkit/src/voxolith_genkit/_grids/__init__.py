"""Dense grids of voxels, and what is drawn in them."""
