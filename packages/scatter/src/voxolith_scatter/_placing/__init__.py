"""Choosing where everything stands."""
