"""The speed and memory benchmark: `uv run python -m tools.benchmark`."""
