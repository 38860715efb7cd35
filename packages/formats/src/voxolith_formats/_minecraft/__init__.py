"""Minecraft's and Luanti's files, and the blocks that stand for roles."""
