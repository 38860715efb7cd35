"""Work on voxels that several formats need: ordering bricks, finding the outside, filling."""
