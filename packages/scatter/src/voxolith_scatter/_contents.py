"""All that a tile holds. Every kind of output is made from this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

import voxolith_engine as vx

from ._land._faceted import Faceted, faceted
from ._library._assets import Asset
from ._library._library import Library
from ._library._variants import layer_of_prop
from ._maps import Map
from ._outputs._ground import GroundPainter
from ._placing._instances import ROW, Instances
from ._placing._placement import place
from ._placing._plan import Plan, plan_of, reach_of
from ._placing._shade import Shade
from ._schema import Scene
from ._terrain import Terrain
from ._tile import Tile
from ._works._works import Works, build_works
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
    works: Works
    placed: Mapping[str, Instances]
    """Those of each layer, and then each prop."""
    palette: Sequence[vx.Color] | None

    @cached_property
    def painter(self) -> GroundPainter:
        """What draws its ground."""
        return GroundPainter(self.scene, self.seed, self.terrain)

    @cached_property
    def faceted(self) -> Faceted:
        """Its land as an engine has it."""
        return faceted(self.terrain.land, self.tile)

    @property
    def provenance(self) -> dict[str, str | int]:
        """What it takes, besides the scene, to make it again."""
        return {"version": version("voxolith-scatter"), "seed": self.seed, "season": self.scene.season}

    def stands(self, *, overhang: bool = False) -> Iterator[Stand]:
        """Give each asset that is in use. `overhang` adds what leans in from the neighbouring tiles."""
        for layer, everywhere in self.placed.items():
            here = everywhere.within(self.tile.grown(overhang * reach_of(everywhere.assets)))
            for choice, id_ in enumerate(self.library.layers[layer]):
                if instances := here.where(here.rows["choice"] == choice):
                    yield Stand(layer, id_, self.library.assets[id_], instances)

    def shade(self, piece: Tile) -> Map:
        """Give the shade of all the trees on some of the tile."""
        shade = Shade(piece.grown(2))
        for instances in self.placed.values():
            if any(asset.crown for asset in instances.assets):
                shade.add(instances.within(piece.grown(reach_of(instances.assets))))
        return shade.map()


def furnish(
    scene: Scene, seed: int, terrain: Terrain, library: Library, tile: Tile, workshop: Workshop
) -> tuple[Terrain, Works, dict[str, Instances]]:
    """Build a scene's works into its terrain, and place everything else round them."""
    assets = {layer: [library.assets[id_] for id_ in ids] for layer, ids in library.layers.items()}
    works = build_works(scene, seed, terrain, {name: assets.pop(layer_of_prop(name))[0] for name in scene.props})
    terrain = replace(terrain, land=works.land, clearings=works.clearings)
    placed = _place_all(plan_of(scene, seed, assets), terrain, tile, workshop)
    return terrain, works, placed | {layer_of_prop(name): prop for name, prop in works.props.items()}


def _place_all(plan: Plan, terrain: Terrain, tile: Tile, workshop: Workshop) -> dict[str, Instances]:
    """Place a tile piece by piece. Each is sent just the terrain that decides it, and is kept until that changes."""
    land = tile.grown(plan.overhang)
    pieces = plan.pieces(land.clipped(terrain.whole or land))
    tasks = [Task(place, (plan, terrain.crop(piece.grown(plan.margin)), piece)) for piece in pieces]
    rows = {step.name: bytearray() for step in plan.steps}  # which grow in place, unlike arrays
    for result in workshop.make("placing", tasks, _WORTH_WORKERS):
        for name, own in result.items():
            rows[name] += own.tobytes()
    return {one.name: Instances(one.assets, one.layer.floats, np.frombuffer(rows[one.name], ROW)) for one in plan.steps}
