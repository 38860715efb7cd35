"""Keeping an entity whole: its record, and the `.npz` file."""
