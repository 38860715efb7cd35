"""Many copies of a few models, as one file."""
