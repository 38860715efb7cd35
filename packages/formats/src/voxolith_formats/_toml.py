"""`read_toml` belongs to the engine. Programs may still import it from this package."""

from voxolith_engine import read_toml

__all__ = ["read_toml"]
