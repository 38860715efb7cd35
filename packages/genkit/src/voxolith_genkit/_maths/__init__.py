"""Arithmetic that is the same on every CPU: functions, vectors, noise and resampling."""
