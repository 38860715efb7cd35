"""Names that no engine takes for a command."""

import re

# Godot reads these at the end of a name, whatever digits follow, or anywhere after a dollar sign. It first
# turns the characters that a node's name cannot hold into underscores. Unity reads `_LOD0`.
_WORDS = "alpha|col|colonly|convcol|convcolonly|cycle|lod|loop|navmesh|noimp|occ|occonly|rigid|vcol|vehicle|wheel"
_ENDING = re.compile(rf'[-_.:@/"%](?:{_WORDS})[\d\0- _.:@/"%]*\Z', re.IGNORECASE)
_AFTER_DOLLAR = re.compile(rf"\$(?={_WORDS})", re.IGNORECASE)
# Unreal reads these at the start.
_BEGINNING = re.compile(r"(?:ubx|ucp|ucx|usp|mcdcx|socket)_", re.IGNORECASE)


def plain_name(name: str) -> str:
    """Give a name as it is, unless an importer would act on it: `mill_wheel` becomes `mill_wheel_mesh`."""
    name = _AFTER_DOLLAR.sub("_", name)
    return f"{'mesh_' if _BEGINNING.match(name) else ''}{name}{'_mesh' if _ENDING.search(name) else ''}"
