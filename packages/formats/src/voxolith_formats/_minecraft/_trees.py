"""A tree as a builder would make it: fences for limbs, roots, vines, layers of snow, and leaves that can decay."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._block_table import AUTUMN, ROOT_FLARE, THICK_LIMB, THIN_LIMB, TREE_KEYS, VINES
from ._blocks import entries_for
from ._states import AIR, full_state, split_state

Mask = NDArray[np.bool_]

SIDES = {"east": (1, 0, 0), "west": (-1, 0, 0), "south": (0, 0, 1), "north": (0, 0, -1)}
_UP, _DOWN = (0, 1, 0), (0, -1, 0)
_FACES = (*SIDES.values(), _UP, _DOWN)
_FINEST_SCALE = 2  # voxels per metre. Beyond it, even a twig is a block thick.
_MAX_CELLS = 1 << 22
_FINE = 4  # times the model's scale: that of the drawing in which limbs are measured
_THIN, _THICK = 0.14, 0.3  # the shares of a block that wood fills, below which it is a fence and a wall
_INNER_LIMB = 0.1  # a hidden leaf with this share of wood is a limb
_TRUNK_SHARE = 0.6  # of the height, up to which the thickest wood of each layer stays whole
_LEAF_REACH = 6  # blocks, from the game's rule of decay
_LOWEST_WITH_ROOTS, _ROOT_SHARE = 10, 0.7
_VINE_SHARE, _VINE_LENGTHS = 0.09, (2, 8)


class _Blocks:
    """A box of block states, with a rim of air for what is added."""

    def __init__(self, model: vx.Model, chosen: Sequence[str]) -> None:
        self.values = np.pad(model.to_dense(), 1)
        self.anchor, self.scale = np.add(model.anchor, 1), model.voxels_per_metre
        self.ground = math.floor(self.anchor[1])
        self._numbers = {AIR: 0}
        self.ids = np.array([0, *map(self._number, chosen)])[self.values]
        self._substances = np.array(["", *(role.substance for role in model.roles)])

    def of_substance(self, substance: str) -> Mask:
        return (self._substances == substance)[self.values] & (self.ids > 0)

    def named(self, *endings: str) -> Mask:
        return np.array([split_state(state)[0].endswith(endings) for state in self._numbers])[self.ids]

    def put(self, where: Mask, state: str) -> None:
        self.ids[where] = self._number(state)

    def change(self, where: Mask, rewrite: Callable[[str], str]) -> None:
        states = list(self._numbers)
        for number in np.unique(self.ids[where]):
            self.put(where & (self.ids == number), rewrite(states[number]))

    def set(self, where: Mask, **properties: str) -> None:
        """Give properties to the blocks that were not chosen with their own."""
        self.change(where, lambda state: _with_properties(state, properties))

    def model(self) -> vx.DenseModel:
        cells = np.argwhere(self.ids)
        low, high = cells.min(axis=0), cells.max(axis=0) + 1
        used, states = np.union1d(self.ids, [0]), list(self._numbers)
        if len(used) > vx.MAX_ROLES:
            raise vx.VoxolithError(f"A tree is limited to {vx.MAX_ROLES - 1} block states. Name fewer blocks.")
        data = np.searchsorted(used, self.ids[tuple(map(slice, low, high))]).astype(np.uint8)
        roles = [vx.Role(states[number], states[number], (0, 0, 0)) for number in used[1:]]
        x, y, z = (self.anchor - low).tolist()
        return vx.DenseModel(data, roles, (x, y, z), self.scale)

    def _number(self, state: str) -> int:
        return self._numbers.setdefault(state, len(self._numbers))


def build_tree(
    entity: vx.Entity, chosen: Sequence[str], table: Mapping[str, str], hints: Mapping[str, str]
) -> vx.DenseModel | None:
    """Give a model whose role ids are block states, or `None` if no table asks for a builder's tree."""
    model = entity.model
    has_own_wood = any(entries_for(role, table) for role in model.roles if role.substance == "wood")
    asked = {key: block for key, block in hints.items() if key == VINES or not has_own_wood} | dict(table)
    parts = {key: asked[key] for key in TREE_KEYS if asked.get(key, AIR) not in (AIR, AUTUMN)}
    is_asked = any(key in table or key in hints for key in TREE_KEYS)
    if not is_asked or model.voxels_per_metre > _FINEST_SCALE or math.prod(model.size) > _MAX_CELLS:
        return None
    blocks, rng = _Blocks(model, chosen), vx.Rng(1 + model.count())
    if not blocks.ids.any():
        return None
    _slim_limbs(blocks, entity, parts)
    _lay_snow(blocks)
    if ROOT_FLARE in parts and model.size[1] >= _LOWEST_WITH_ROOTS:
        _flare_roots(blocks, parts, rng.branch("roots"))
    if VINES in parts:
        _hang_vines(blocks, parts[VINES], rng.branch("vines"))
    _join_fences(blocks)
    _let_leaves_decay(blocks)
    return blocks.model() if blocks.ids.any() else None


def _beside(mask: Mask, step: Sequence[int]) -> Mask:
    """Tell of each cell whether the one a step away is in a mask."""
    return np.pad(mask, 1)[tuple(slice(1 + way, 1 + way + side) for way, side in zip(step, mask.shape, strict=True))]


def _count_beside(mask: Mask, steps: Sequence[Sequence[int]] = _FACES) -> NDArray[np.int64]:
    return np.sum([_beside(mask, step) for step in steps], axis=0)


def _with_properties(state: str, properties: Mapping[str, str]) -> str:
    name, own = split_state(state)
    return f"{name}[{','.join(f'{key}={value}' for key, value in sorted({**properties, **own}.items()))}]"


def _slim_limbs(blocks: _Blocks, entity: vx.Entity, parts: Mapping[str, str]) -> None:
    wood = blocks.of_substance("wood")
    if not (entity.code and wood.any() and parts.keys() & {THIN_LIMB, THICK_LIMB}):
        return
    fill, leaves = _wood_in_each_block(blocks, entity), blocks.named("_leaves")
    inner = leaves & (fill >= _INNER_LIMB) & (_count_beside(leaves | wood) == len(_FACES))
    blocks.ids[inner] = np.bincount(blocks.ids[wood]).argmax()
    is_trunk = (fill == (fill * wood).max(axis=(0, 2), keepdims=True)) & (fill > 0)
    is_trunk[:, round(_TRUNK_SHARE * fill.shape[1]) :] = False
    is_trunk[:, : blocks.ground + 1] = True
    limbs = wood & ~is_trunk & (_count_beside(leaves) == 0) & (fill < _THICK)  # only wood keeps leaves alive
    limbs &= ~_beside(blocks.of_substance("snow"), _UP)  # snow does not lie on a fence
    if THICK_LIMB in parts:
        blocks.put(limbs, parts[THICK_LIMB])
    if THIN_LIMB in parts:  # a wall does not join a fence beside it, so it is only for what stands upright
        is_level = _count_beside(limbs, list(SIDES.values())) > 0
        blocks.put(limbs & (is_level | (fill < _THIN)), parts[THIN_LIMB])


def _wood_in_each_block(blocks: _Blocks, entity: vx.Entity) -> NDArray[np.float64]:
    fine = vx.rescale(entity, _FINE * blocks.scale).model
    positions, values = fine.voxels()
    is_wood = np.array([False, *(role.substance == "wood" for role in fine.roles)])[values]
    cells = np.floor((positions[is_wood] + 0.5 - fine.anchor) / _FINE + blocks.anchor).astype(np.int64)
    places = np.ravel_multi_index(tuple(cells.T), blocks.ids.shape, mode="clip")
    return np.bincount(places, minlength=blocks.ids.size).reshape(blocks.ids.shape) / _FINE**3


def _lay_snow(blocks: _Blocks) -> None:
    """A block that is mostly snow hides the leaves that bear it. Put those back, with a layer on top."""
    snow, leaves = blocks.named(":snow_block"), blocks.named("_leaves")
    blocks.ids[snow] = np.bincount(blocks.ids[leaves]).argmax() if leaves.any() else 0
    bears = _beside(blocks.named("_leaves", "_wood", "_log"), _DOWN)
    blocks.put((blocks.ids == 0) & bears & (snow | _beside(snow, _DOWN)), "minecraft:snow[layers=2]")


def _flare_roots(blocks: _Blocks, parts: Mapping[str, str], rng: vx.Rng) -> None:
    sides, luck = list(SIDES.values()), rng.random(blocks.ids.shape)
    trunk = blocks.of_substance("wood") & _beside(blocks.of_substance("wood"), _UP)
    is_low = (np.arange(blocks.ids.shape[1]) == blocks.ground)[:, None]
    roots = is_low & (blocks.ids == 0) & (_count_beside(trunk, sides) > 0) & (luck < _ROOT_SHARE)
    blocks.put(roots, parts[ROOT_FLARE])
    if taper := parts.get(THICK_LIMB, parts.get(THIN_LIMB)):
        blocks.put(_beside(roots & (luck < _ROOT_SHARE / 2), _DOWN) & (blocks.ids == 0), taper)


def _hang_vines(blocks: _Blocks, vine: str, rng: vx.Rng) -> None:
    """A vine holds on to the side of a leaf, and then to the vine above it."""
    leaves = blocks.named("_leaves")
    is_aloft = (np.arange(blocks.ids.shape[1]) > blocks.ground)[:, None]
    for side, step in SIDES.items():
        state = _with_properties(vine, {side: "true"}) if vine.endswith(":vine") else vine
        is_lower_edge = _beside(leaves & ~_beside(leaves, _DOWN), step)
        tips = is_lower_edge & (rng.random(leaves.shape) < _VINE_SHARE)
        lengths = rng.integer(*_VINE_LENGTHS, (leaves.shape[0], 1, leaves.shape[2]))
        for length in range(_VINE_LENGTHS[1]):
            tips &= (blocks.ids == 0) & is_aloft & (length < lengths)
            blocks.put(tips, state)
            tips = _beside(tips, _UP)


def _join_fences(blocks: _Blocks) -> None:
    """The game joins a fence to its neighbours only when one of them changes, so a file must say it."""
    wood = blocks.named("_wood", "_log")
    for ending, joined in (("_fence", "true"), ("_wall", "low")):
        own = blocks.named(ending)
        for side, step in SIDES.items():
            blocks.set(own & _beside(own | wood, step), **{side: joined})


def _let_leaves_decay(blocks: _Blocks) -> None:
    """Give leaves their true distance from wood. Those beyond its reach stay persistent, or they would go at once."""
    reached, leaves = blocks.named("_wood", "_log"), blocks.named("_leaves")
    for distance in range(1, _LEAF_REACH + 1):
        reached = leaves & (_count_beside(reached) > 0)
        blocks.set(reached, distance=str(distance), persistent="false")
        leaves &= ~reached
    blocks.change(blocks.ids > 0, full_state)
