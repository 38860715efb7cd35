"""Minecraft's files, and the blocks that stand for roles."""
