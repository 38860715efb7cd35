"""Writing sparse models, slab by slab."""
