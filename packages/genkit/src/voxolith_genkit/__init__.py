"""The toolkit that voxel generators are written with."""
