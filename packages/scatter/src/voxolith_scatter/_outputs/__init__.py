"""From what a tile holds to voxels, records, maps and pictures."""
