"""What trees, bushes and grass share: skeletons, foliage, seasons, and limbs at finer scales."""
