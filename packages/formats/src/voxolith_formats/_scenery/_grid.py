"""Props of one scale on one grid of voxels, with one palette."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._props import TURNS, Prop, Scenery

Cells = NDArray[np.int64]


class Stamp(NamedTuple):
    """A model whose anchor is a corner of a voxel, and the corners of the grid at which its copies have that."""

    model: vx.DenseModel
    places: Cells
    turns: Cells

    def boxes(self) -> tuple[Cells, Cells]:
        """Give the lowest and the highest corner of each copy."""
        own = np.array([(0, 0, 0), self.model.size]) - np.array(self.model.anchor, np.int64)
        corners = np.einsum("nij,cj->nci", TURNS[self.turns], own) + self.places[:, None]
        return corners.min(axis=1), corners.max(axis=1)


class Grid:
    """A box of voxels between two corners."""

    def __init__(self, low: Cells, high: Cells) -> None:
        vx.check_budget(math.prod((high - low).tolist()) / vx.BRICK**3)
        self.low, self.data = low, np.zeros(high - low, np.uint8)

    def add(self, stamp: Stamp) -> None:
        """Draw a stamp's copies over what is there, as far as they lie in the box."""
        lows, highs = (corners - self.low for corners in stamp.boxes())
        starts, ends = np.clip(lows, 0, self.data.shape), np.clip(highs, 0, self.data.shape)
        for turn in np.unique(stamp.turns).tolist():
            voxels = np.ascontiguousarray(np.rot90(stamp.model.data, turn, axes=(2, 0)))
            is_solid = voxels != 0
            for copy in np.flatnonzero((stamp.turns == turn) & (starts < ends).all(axis=1)):
                part = tuple(map(slice, starts[copy] - lows[copy], ends[copy] - lows[copy]))
                np.copyto(self.data[tuple(map(slice, starts[copy], ends[copy]))], voxels[part], where=is_solid[part])

    def model(self, roles: Sequence[vx.Role], anchor: Sequence[float], scale: float) -> vx.DenseModel:
        """Give the voxels as a model, whose anchor is a point of the grid."""
        x, y, z = np.subtract(anchor, self.low).tolist()
        return vx.DenseModel(self.data, roles, (x, y, z), scale)


def stamp_of(prop: Prop, model: vx.Model, values: NDArray[np.uint8], roles: Sequence[vx.Role]) -> Stamp:
    """Set a model at a prop's places. Its voxel value `v` becomes `values[v]`, which counts in `roles`."""
    scale, (x, y, z) = model.voxels_per_metre, map(math.floor, model.anchor)
    places = np.rint(prop.positions * scale - TURNS[prop.turns] @ np.subtract(model.anchor, (x, y, z)))
    return Stamp(vx.DenseModel(values[model.to_dense()], roles, (x, y, z), scale), places.astype(np.int64), prop.turns)


def stamps_of(props: Sequence[Prop]) -> list[Stamp]:
    """Give each prop's stamp. All have the same roles."""
    check_one_scale(props)
    roles, tables = _shared_palette([prop.levels[0] for prop in props])
    return [stamp_of(prop, prop.levels[0].model, table, roles) for prop, table in zip(props, tables, strict=True)]


def check_one_scale(props: Sequence[Prop]) -> None:
    """Refuse props whose voxels differ in size."""
    if len({prop.levels[0].model.voxels_per_metre for prop in props}) > 1:
        raise vx.VoxolithError("To share a grid of voxels, all props must have one scale.")


def box_around(stamps: Sequence[Stamp]) -> tuple[Cells, Cells]:
    """Give the corners of the box that holds every copy."""
    lows, highs = zip(*(stamp.boxes() for stamp in stamps), strict=True)
    return np.concatenate(lows).min(axis=0), np.concatenate(highs).max(axis=0)


def draw(scenery: Scenery, stamps: Sequence[Stamp]) -> vx.DenseModel:
    """Draw stamps whole. The anchor is under the middle of the land."""
    grid, first = Grid(*box_around(stamps)), stamps[0].model
    for done, stamp in enumerate(stamps):
        vx.report_progress("merging models", done, len(stamps))
        grid.add(stamp)
    x, z = np.rint(np.add(scenery.origin, np.divide(scenery.area, 2)) * first.voxels_per_metre).tolist()
    return grid.model(first.roles, (x, int(grid.low[1]), z), first.voxels_per_metre)


def merge(scenery: Scenery) -> vx.Model:
    """Give all of some scenery as one model."""
    return draw(scenery, stamps_of(scenery.placed()))


def _shared_palette(entities: Sequence[vx.Entity]) -> tuple[list[vx.Role], list[NDArray[np.uint8]]]:
    """Give the roles that some entities use, and for each entity a table from its values to those roles' numbers."""
    numbers: dict[vx.Role, int] = {}
    tables = np.zeros((len(entities), vx.MAX_ROLES + 1), np.intp)
    for entity, table in zip(entities, tables, strict=True):
        counts = entity.model.role_counts()
        for value, role in enumerate(entity.model.roles, 1):
            if counts[role.id]:
                table[value] = numbers.setdefault(role, len(numbers) + 1)
    roles = list(numbers)
    kept, stand_ins = np.unique(_stand_ins(roles), return_inverse=True)
    shared = [replace(roles[old], id=f"{roles[old].id}-{new}", index=None) for new, old in enumerate(kept.tolist(), 1)]
    return shared, list(np.concatenate([[0], stand_ins + 1]).astype(np.uint8)[tables])


def _stand_ins(roles: Sequence[vx.Role]) -> NDArray[np.intp]:
    """Choose as many roles as a model holds, each the least like those before it. Give every role's nearest."""
    if len(roles) <= vx.MAX_ROLES:
        return np.arange(len(roles))
    looks = np.array([(*role.color, role.material is not None) for role in roles])
    nearest, distances = np.zeros(len(roles), np.intp), np.full(len(roles), np.inf)
    for _ in range(vx.MAX_ROLES):
        chosen = distances.argmax()
        to_chosen = np.square(looks - looks[chosen]).sum(axis=1)
        nearest[to_chosen < distances] = chosen
        distances = np.minimum(distances, to_chosen)
    return nearest
