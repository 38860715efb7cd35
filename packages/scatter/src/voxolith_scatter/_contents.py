"""All that a tile holds. Every kind of output is made from this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from ._ground import GroundPainter
from ._library._assets import Asset
from ._library._library import Library
from ._maps import Map
from ._placing._instances import Instances
from ._placing._placement import place
from ._placing._plan import Plan
from ._placing._shade import Shade
from ._schema import Scene
from ._terrain import Terrain
from ._tile import Tile
from ._workshop import Task, Workshop

_WORTH_WORKERS = 9  # pieces


class Stand(NamedTuple):
    """One layer's instances of one asset."""

    layer: str
    id: str
    asset: Asset
    instances: Instances


@dataclass(frozen=True, eq=False)
class Contents:
    """A scene, placed on one tile and as far around it as anything can reach into it."""

    scene: Scene
    seed: int
    tile: Tile
    terrain: Terrain
    library: Library
    plan: Plan
    placed: Mapping[str, Instances]

    @cached_property
    def painter(self) -> GroundPainter:
        """What draws its ground."""
        return GroundPainter(self.scene, self.seed, self.terrain)

    @property
    def provenance(self) -> dict[str, str | int]:
        """What it takes, besides the scene, to make it again."""
        return {"version": version("voxolith-scatter"), "seed": self.seed, "season": self.scene.season}

    def stands(self, *, overhang: bool = False) -> Iterator[Stand]:
        """Give each asset that is in use. `overhang` adds what leans in from the neighbouring tiles."""
        land = self.tile.grown(self.plan.overhang * overhang)
        for layer, everywhere in self.placed.items():
            rows = everywhere.rows
            is_here = land.holds(rows["x"], rows["z"])
            for choice, id_ in enumerate(self.library.layers[layer]):
                if instances := everywhere.where(is_here & (rows["choice"] == choice)):
                    yield Stand(layer, id_, self.library.assets[id_], instances)

    def shade(self, piece: Tile) -> Map:
        """Give the shade of all the trees on some of the tile."""
        shade, land = Shade(piece.grown(2)), piece.grown(self.plan.overhang)
        for instances in self.placed.values():
            if any(asset.crown for asset in instances.assets):
                shade.add(instances.where(land.holds(instances.rows["x"], instances.rows["z"])))
        return shade.map()


def place_all(plan: Plan, terrain: Terrain, tile: Tile, workshop: Workshop) -> dict[str, Instances]:
    """Place a tile piece by piece. Each is sent just the terrain that decides it, and is kept until that changes."""
    land = tile.grown(plan.overhang)
    pieces = plan.pieces(land.clipped(terrain.whole or land))
    tasks = [Task(place, (plan, terrain.crop(piece.grown(plan.margin)), piece)) for piece in pieces]
    results = workshop.make("placing", tasks, _WORTH_WORKERS)
    return {
        step.name: Instances(step.assets, step.layer.floats, np.concatenate([one.pop(step.name) for one in results]))
        for step in plan.steps
    }
