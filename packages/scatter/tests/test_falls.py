"""A world's rivers in a schematic, under Minecraft's rules for water."""

import nbtlib
import numpy as np

from voxolith_scatter import scatter


def test_rivers_and_falls_hold_their_water(world):
    for biome in world["biomes"].values():
        biome["layers"] = {}
    scatter(world, seed=3).save("world.schem")
    file = nbtlib.load("world.schem")
    blocks = np.asarray(file["BlockData"]).reshape(file["Height"], file["Length"], file["Width"])
    air, still, lip, falling = (
        blocks == file["Palette"].get(f"minecraft:{name}", -1)
        for name in ("air", "water[level=0]", "water[level=1]", "water[level=8]")
    )
    padded = np.pad(still, ((0, 0), (1, 1), (1, 1))).astype(np.uint8)
    sources = padded[:, 2:, 1:-1] + padded[:, :-2, 1:-1] + padded[:, 1:-1, 2:] + padded[:, 1:-1, :-2]
    flowing = lip | falling
    assert lip.any()
    assert not sources[air].any()  # nothing spreads sideways
    assert not (still[1:] & air[:-1]).any()  # nor down
    assert (still | falling)[:-1][flowing[1:]].all()  # every fall lands in water
    assert not (flowing[1:] & (sources[1:] > 1) & still[:-1]).any()  # and no pool grows
