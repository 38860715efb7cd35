"""Shapes that are distance fields: stones, caps and mounds."""
