"""Wavefront files, for older pipelines."""
