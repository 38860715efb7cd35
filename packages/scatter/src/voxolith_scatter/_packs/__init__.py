"""Biomes as packs for block games, whose own world generators then place the models."""
