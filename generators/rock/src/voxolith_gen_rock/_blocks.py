"""Blocks: the convex pieces, bounded by planes, that every stone is put together from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Vectors

_ROOT_3 = 1.7320508075688772
_SQUARE = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)], float)
_HEXAGON = np.array([(0, 2), (-_ROOT_3, 1), (-_ROOT_3, -1), (0, -2), (_ROOT_3, -1), (_ROOT_3, 1)]) / 2
_CHIP_TILT = 0.34  # how far a chip leans toward one of its two faces
_CHIP_TAPER = 0.33  # the most slope of a chip along its edge
_SHALLOWEST_CHIP = 0.15  # of the deepest
_LEAST_KEPT = 0.45  # of a block's reach from its centre: no break cuts deeper
UNBROKEN = 1e4  # the offset of a plane that misses
QUARTER_TURN = gk.TAU / 4
_UP = np.array([0.0, 1.0, 0.0])


class Outline(NamedTuple):
    """A prism whose faces are all at 1 from its centre."""

    faces: Vectors
    corners: Vectors
    chips: Vectors
    """The directions of the edges and corners that can break off."""


def _outline(sides: Floats, chipped: Literal["all over", "on top"]) -> Outline:
    walls, up = gk.vector(sides[:, 0], 0, sides[:, 1]), _UP
    between = walls + np.roll(walls, 1, axis=0)
    between /= gk.dot(between, walls)[:, None]
    chips = {
        "all over": (between, walls + up, between + up, walls - up),
        "on top": (between[::2] + up,),
    }[chipped]
    return Outline(np.vstack((walls, up, -up)), np.vstack((between + up, between - up)), np.vstack(chips))


BOX, COLUMN = _outline(_SQUARE, "all over"), _outline(_HEXAGON, "on top")


class Blanks(NamedTuple):
    """Blocks as they are laid out, before they are hewn. Each array has a row for each, in design units."""

    centres: Vectors
    halves: Vectors
    """Half its length, height and depth."""
    angles: Vectors
    """Its turn about y, and its tips about z and x, in radians."""
    chipping: Floats
    """The depth of the deepest chip that its edges may lose."""
    rounding: Floats
    """The radius of its edges."""
    fractures: Floats
    """`[block, fracture]`: a plane's normal, and then its offset from the origin."""
    parts: gk.Indices
    """Blocks of one stone that have the same number show no joint between them."""

    @classmethod
    def together(cls, groups: Sequence["Blanks"]) -> "Blanks":
        """Join groups that have as many fractures each."""
        return cls(*map(np.concatenate, zip(*groups, strict=True)))


class Blocks(NamedTuple):
    """Convex blocks. Each array has a row for each."""

    centres: Vectors
    reach: Vectors
    """Half the size of a box around it, along x, y and z."""
    planes: Floats
    """`[block, plane]`: a normal, and an offset from the centre. A shorter normal makes edges rounder along it."""
    rounding: Floats

    def beside(self, others: "Blocks") -> "Blocks":
        """Give these blocks and then some others."""
        own, most = len(self.planes), max(self.planes.shape[1], others.planes.shape[1])
        planes = no_fractures(own + len(others.planes), most)
        planes[:own, : self.planes.shape[1]], planes[own:, : others.planes.shape[1]] = self.planes, others.planes
        centres, reach = np.vstack((self.centres, others.centres)), np.vstack((self.reach, others.reach))
        return Blocks(centres, reach, planes, np.append(self.rounding, others.rounding))


def fracture_planes(normals: Vectors, offsets: Floats) -> Floats:
    """Give `Blanks.fractures` for planes that all blocks share, from a row of offsets for each block."""
    planes = np.empty((*offsets.shape, 4))
    planes[..., :3], planes[..., 3] = normals, offsets
    return planes


def no_fractures(blocks: int, fractures: int) -> Floats:
    """Give `Blanks.fractures` that all miss."""
    return fracture_planes(_UP, np.full((blocks, fractures), UNBROKEN))


def hew(blanks: Blanks, outline: Outline, skew: float, rng: Rng, blunting: float = 0.0) -> Blocks:
    """Cut blocks to an outline, with faces that slope by up to `skew`, and break their edges and corners off.

    Every edge first loses the share `blunting` of its reach, and every corner half as much again.
    """
    count, own = len(blanks.centres), len(outline.faces) + len(outline.chips)
    draws = rng.uniform(-1, 1, (count, own, 4))  # for each face and chip: three for its tilt, and one for its depth
    planes, reach = np.empty((count, own + blanks.fractures.shape[1], 4)), np.zeros((count, 3))
    _hew(planes, reach, blanks, axes_of(blanks.angles), outline, (skew, blunting), draws)
    return Blocks(blanks.centres, reach, planes, np.minimum(blanks.rounding, blanks.halves.min(axis=1)))


def tumble(blanks: Blanks, roundness: float) -> Blocks:
    """Wear blocks into cobbles: boxes at `roundness` 0, and ellipsoids at 1."""
    least, axes = blanks.halves.min(axis=1), axes_of(blanks.angles)
    normals = axes * (least[:, None] / blanks.halves)[..., None]
    planes = fracture_planes(np.hstack((normals, -normals)), least[:, None].repeat(len(BOX.faces), axis=1))
    reach = gk.dot(np.abs(axes).transpose(0, 2, 1), blanks.halves[:, None])
    return Blocks(blanks.centres, reach, planes, least * roundness)


def axes_of(angles: Vectors) -> Vectors:
    """Give each block's three axes."""
    (cos_y, cos_z, cos_x), (sin_y, sin_z, sin_x) = gk.cos(angles.T), gk.sin(angles.T)
    along, across = gk.vector(cos_z, sin_z * cos_x, sin_z * sin_x), gk.vector(0, -sin_x, cos_x)
    up, cos_y, sin_y = gk.vector(-sin_z, cos_z * cos_x, cos_z * sin_x), cos_y[:, None], sin_y[:, None]
    return np.stack((along * cos_y + across * sin_y, up, across * cos_y - along * sin_y), axis=1)


@inline_kernel
def _set_plane(plane: Floats, axes: Vectors, x: float, y: float, z: float, offset: float) -> None:
    """Write a plane that is given in a block's own axes."""
    size = np.sqrt(x * x + y * y + z * z)
    for axis in range(3):
        plane[axis] = (x * axes[0, axis] + y * axes[1, axis] + z * axes[2, axis]) / size
    plane[3] = offset / size


@inline_kernel
def _farthest(corners: Vectors, x: float, y: float, z: float) -> float:
    farthest = 0.0
    for i in range(len(corners)):
        farthest = max(farthest, corners[i, 0] * x + corners[i, 1] * y + corners[i, 2] * z)
    return farthest


@inline_kernel
def _tilted(part: float, draw: float) -> float:
    return part * (1 + _CHIP_TILT * draw) if part else _CHIP_TAPER * draw


@kernel
def _hew(
    planes: Floats,
    reach: Vectors,
    blanks: Blanks,
    axes: Vectors,
    outline: Outline,
    cuts: tuple[float, float],
    draws: Floats,
) -> None:
    (skew, blunting), faces, chips = cuts, len(outline.faces), len(outline.chips)
    slack = max(skew / 2 - blunting, 0.0)  # a skewed face bulges at its corners, unless they are gone
    for block in range(len(planes)):
        half_x, half_y, half_z = blanks.halves[block, 0], blanks.halves[block, 1], blanks.halves[block, 2]
        own = axes[block]
        for i in range(faces):
            face, draw = outline.faces[i], draws[block, i]
            x, y, z = face[0] + skew * draw[0], face[1] + skew * draw[1], face[2] + skew * draw[2]
            offset = x * face[0] * half_x + y * face[1] * half_y + z * face[2] * half_z
            _set_plane(planes[block, i], own, x, y, z, offset)
        for i in range(chips):
            chip, draw = outline.chips[i], draws[block, faces + i]
            x, y, z = _tilted(chip[0], draw[0]), _tilted(chip[1], draw[1]), _tilted(chip[2], draw[2])
            whole = _farthest(outline.corners, x * half_x, y * half_y, z * half_z)
            depth = blanks.chipping[block] * (_SHALLOWEST_CHIP + (1 - _SHALLOWEST_CHIP) * draw[3] * draw[3])
            blunted = whole * (1 - blunting * (abs(chip[0]) + abs(chip[1]) + abs(chip[2])) / 2)
            kept = max(blunted - depth * np.sqrt(x * x + y * y + z * z), _LEAST_KEPT * whole)
            _set_plane(planes[block, faces + i], own, x, y, z, kept)
        for axis in range(3):
            x, y, z = own[0, axis] * half_x, own[1, axis] * half_y, own[2, axis] * half_z
            reach[block, axis] = _farthest(outline.corners, x, y, z) + slack * (half_x + half_y + half_z)
        for i in range(blanks.fractures.shape[1]):
            fracture, plane = blanks.fractures[block, i], planes[block, faces + chips + i]
            offset, squared = fracture[3], 0.0
            for axis in range(3):
                plane[axis] = fracture[axis]
                offset -= fracture[axis] * blanks.centres[block, axis]
                squared += fracture[axis] * reach[block, axis] * fracture[axis] * reach[block, axis]
            plane[3] = max(offset, _LEAST_KEPT * np.sqrt(squared))
