"""Water that stays as it was pasted, once Minecraft lets it flow."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

WATER = "minecraft:water[level=0]"
_LIP, _FALLING, _ROCK = "minecraft:water[level=1]", "minecraft:water[level=8]", "minecraft:stone"


def hold_water(blocks: NDArray[np.uint8], number: Callable[[str], int]) -> None:
    """Fill the air beside still water: with a fall where that lands in water, and with rock elsewhere.

    Water that lies on still water, between two more blocks of it, turns still itself. So the upper pool would creep
    out over the lower one and flood its banks, and such a corner is rock too.
    """
    still, lip, falling, rock = map(number, (WATER, _LIP, _FALLING, _ROCK))
    floor = np.zeros(blocks.shape[::2], np.intp)  # the height of each column's last block
    for y in range(1, blocks.shape[1]):
        layer, is_still = blocks[:, y], np.pad(blocks[:, y] == still, 1).astype(np.uint8)
        sources = is_still[2:, 1:-1] + is_still[:-2, 1:-1] + is_still[1:-1, 2:] + is_still[1:-1, :-2]
        for x, z in np.argwhere((layer == 0) & (sources > 0)):
            under, is_corner = blocks[x, floor[x, z], z], sources[x, z] > 1 and blocks[x, y - 1, z] == still
            if under in (still, lip) and not is_corner:
                blocks[x, floor[x, z] + (under == still) : y, z], layer[x, z] = falling, lip
            else:
                layer[x, z] = rock
        floor[layer != 0] = y
