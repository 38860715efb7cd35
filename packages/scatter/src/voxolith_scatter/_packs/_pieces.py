"""What a game places of a scene: its trees, bushes, rocks and logs in blocks, and how thickly each layer stands."""

import re
import unicodedata
import warnings
from collections.abc import Collection, Iterator
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

import numpy as np

import voxolith_engine as vx
from voxolith_formats import in_blocks, save

from .._library._library import Library
from .._library._variants import FromFile, Variant, Variants, height_of, plan_variants
from .._schema import Layer, Scene
from .._workshop import Workshop

FOOTING = 2
"""The blocks of a piece that lie under the ground, so that on a slope its foot is not in the air."""

_FEWEST_INDIVIDUALS = 3
_MEASURING_SCALE = 4
_TALLEST = 96  # blocks
_SHORE = 6  # metres above the water
_NICHE = 0.25  # the share of the land taken for a habitat that a game cannot tell: a shore, a slope, a neighbour
_TIGHTEST_PACKING = 0.5  # of the places in a square grid, which random ones fill at about this share
_LONGEST_NAME = 48


class Piece(NamedTuple):
    """One individual. Its box is a square of odd side with the anchor in the middle, so it turns about its trunk."""

    name: str
    entity: vx.Entity

    def file(self, format: str) -> bytes:
        """Give it as a file."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "This structure is")  # no structure block is to place it
            save(self.entity, file := BytesIO(), format=format)
        return file.getvalue()


class Stand(NamedTuple):
    """One layer."""

    pieces: list[Piece]
    density: float
    """On each square metre."""


class Planting(NamedTuple):
    """One scene."""

    name: str
    biomes: tuple[str, ...]
    """The game's."""
    stands: list[Stand]


def valid_name(text: str, taken: Collection[str] = ()) -> str:
    """Make a name that both games take, and that is not in use."""
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_NAME] or "voxolith"
    return next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2))) if one not in taken)


def plan_pieces(scene: Scene, seed: int) -> Variants:
    """Choose the individuals to grow. Grass and flowers are left to the game, and so are cliffs and what floats."""
    layers = {
        name: replace(layer, variants=max(layer.variants, _FEWEST_INDIVIDUALS), scale=_MEASURING_SCALE)
        for name, layer in scene.layers.items()
        if not (layer.floats or layer.faces_downhill)
    }
    planned = plan_variants(replace(scene, layers=layers, props={}), seed)
    return {
        name: {id_: _for_blocks(one) for id_, one in own.items() if _is_built(one)} for name, own in planned.items()
    }


def grow_stands(scene: Scene, variants: Variants, widest: int, workshop: Workshop) -> Iterator[Stand]:
    """Grow the pieces of each layer, leaving out what is lower than half a block."""
    library, names = Library(variants, workshop), set[str]()
    kept = [id_ for id_, asset in library.assets.items() if asset.kind != "cover"]
    models, pieces = library.models((id_, 1) for id_ in kept), dict[str, Piece]()
    for done, id_ in enumerate(kept):
        vx.report_progress("choosing blocks", done, len(kept))
        if "plant" not in models[id_, 1].meta.get("minecraft", {}):
            names.add(name := valid_name(id_, names))
            blocks = _fitted(models[id_, 1], f"{id_} of {scene.name}", widest)
            pieces[id_] = Piece(name, blocks)
    for layer, ids in library.layers.items():
        if own := [pieces[id_] for id_ in ids if id_ in pieces]:
            yield Stand(own, _density_of(scene.layers[layer]))


def _is_built(variant: Variant | FromFile) -> bool:
    if isinstance(variant, FromFile):
        return True
    substances = {role.substance for role in vx.roles_of(variant.state)}
    return bool(substances & {"wood", "stone", "leaf"}) and "grass" not in substances


def _for_blocks(variant: Variant | FromFile) -> Variant | FromFile:
    return variant._replace(scale=None) if isinstance(variant, FromFile) else variant


def _density_of(layer: Layer) -> float:
    """Spread over all the land what a landscape keeps to the layer's habitat."""
    density = layer.density / 100
    if layer.spacing:
        density = min(density, _TIGHTEST_PACKING / (layer.spacing * layer.spacing))
    is_niche = layer.near or (layer.altitude and layer.altitude[1] < _SHORE) or (layer.slope and layer.slope[0] > 0)
    return density * layer.share * (layer.grove[1] - layer.grove[0] if layer.grove else 1) * (_NICHE if is_niche else 1)


def _fitted(entity: vx.Entity, label: str, widest: int) -> vx.Entity:
    """Give the blocks of a model, made as much smaller as the game needs."""
    share, blocks = 1.0, _centred(in_blocks(entity))
    width, height, _ = blocks.model.size
    while (excess := max(blocks.model.size[0] / widest, blocks.model.size[1] / _TALLEST)) > 1:
        share *= 0.97 / excess
        if entity.code:
            smaller = vx.generate(entity.code, height=round(height_of(entity.model) * share, 3), voxels_per_metre=1)
        else:
            smaller = vx.rescale(entity, share)
        blocks = _centred(in_blocks(smaller))
    if share < 1:
        warnings.warn(
            f"{label} is {width} blocks across and {height} high, and the most is {widest} and {_TALLEST}. It was "
            f"made {share:.0%} of its size.",
            vx.VoxolithWarning,
            stacklevel=2,
        )
    return blocks


def _centred(blocks: vx.Entity) -> vx.Entity:
    """Put the anchor in the middle of a square, and carry what stands on the ground down into it."""
    model = blocks.model
    cells, values = model.voxels()
    cells = cells - np.floor(model.anchor).astype(np.int32)
    cells[:, 1] -= max(int(cells[:, 1].min()), 0)
    reach, is_above = int(np.abs(cells[:, ::2]).max()), cells[:, 1] >= 0
    data = np.zeros((2 * reach + 1, max(int(cells[:, 1].max()), 0) + 1 + FOOTING, 2 * reach + 1), np.uint8)
    data[tuple((cells[is_above] + (reach, FOOTING, reach)).T)] = values[is_above]
    is_firm = np.array([False, *(not re.search(r"leaves|:snow\[|:vine", role.name) for role in model.roles)])
    data[:, :FOOTING] = (data[:, FOOTING] * is_firm[data[:, FOOTING]])[:, None]
    return replace(blocks, model=vx.DenseModel(data, model.roles, (reach, FOOTING, reach), 1))
