"""A mod for Minetest Game: schematics, a list of where they grow, and the script that plants them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import voxolith_engine as vx

from ._pieces import FOOTING, Piece, Planting

WIDEST = 49
"""In nodes."""


def check_biome(name: str) -> str:
    """Any name may be a biome of some game. The mod warns of those that its game lacks."""
    if not name.strip():
        raise vx.VoxolithError("A biome's name is empty.")
    return name.strip()


def mod(name: str, description: str, plantings: Sequence[Planting]) -> Iterator[tuple[str, bytes]]:
    """Give the files of a mod."""
    lines = (f"name = {name}", f"description = {description}", "optional_depends = default, farming, walls, wool")
    yield "mod.conf", "".join(f"{line}\n" for line in lines).encode()
    for script in ("init.lua", "nodes.lua"):
        yield script, Path(__file__).with_name(script).read_text("utf-8").encode()
    stands, files = [], dict[str, Piece]()
    for planting in plantings:
        for stand in planting.stands:
            own = {f"schems/{planting.name}-{piece.name}.mts": piece for piece in stand.pieces}
            pieces = [{"file": file, "reach": piece.entity.model.size[0] // 2} for file, piece in own.items()]
            stands.append({"biomes": planting.biomes, "density": round(stand.density, 6), "pieces": pieces})
            files |= own
    yield "stands.json", json.dumps({"footing": FOOTING, "stands": stands}, indent=2).encode() + b"\n"
    yield from ((file, piece.file("mts")) for file, piece in files.items())
