"""Choosing where everything stands.

A layer tries places that are fixed to the world. Of two that are too near each other, the one that a lower density
would have tried stays. Each choice depends only on what lies within a known distance, and a tile works out that
margin too, which is why tiles agree.
"""
