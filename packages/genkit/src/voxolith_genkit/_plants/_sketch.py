"""The sheets and stalks of a plant before it has a size, and the two curves that they are all made from."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .._maths._math import cos, mix, sin
from .._maths._vectors import Floats, Roles, Vectors, frame
from .._skeletons._skeleton import Skeleton
from ._part import Part
from ._sheets import Sheets
from ._shoots import Stalks

_FLOOR = 0.05  # design units
_Piece = tuple[Vectors, Roles]


@dataclass
class Sketch:
    """Surfaces and round stalks, in any unit."""

    sheets: list[_Piece] = field(default_factory=list)
    stalks: list[tuple[Vectors, Floats, Roles]] = field(default_factory=list)

    def add_sheets(self, points: Vectors, roles: ArrayLike) -> None:
        """Add `[sheets, rows, columns, 3]`, with roles that fit their patches."""
        self.sheets.append((points, np.broadcast_to(roles, points[:, 1:, 1:, 0].shape)))

    def add_stalks(self, paths: Vectors, radii: ArrayLike, roles: ArrayLike) -> None:
        """Add `[stalks, nodes, 3]`, with radii that fit their nodes and roles that fit their segments."""
        nodes = paths[..., 0]
        self.stalks.append((paths, np.broadcast_to(radii, nodes.shape), np.broadcast_to(roles, nodes[:, 1:].shape)))

    def add(self, other: "Sketch", offset: Vectors) -> None:
        """Take in another, moved by `offset`."""
        self.sheets += [(points + offset, roles) for points, roles in other.sheets]
        self.stalks += [(paths + offset, radii, roles) for paths, radii, roles in other.stalks]

    def top(self) -> float:
        """Give the height of the highest point."""
        tops = [points[..., 1].max() for points, _ in self.sheets]
        return float(max(tops + [(paths[..., 1] + radii).max() for paths, radii, _ in self.stalks]))

    def parts(self, scale: float) -> list[Part]:
        """Give what lies between the heights 0 and 1, `scale` design units tall. The rest is pressed flat."""

        def sized(points: Vectors) -> Vectors:
            return np.clip(points * scale, (-np.inf, _FLOOR, -np.inf), (np.inf, scale, np.inf))

        parts: list[Part] = []
        if skeletons := [Skeleton.of_paths(sized(paths), radii * scale) for paths, radii, _ in self.stalks]:
            parts.append(Stalks(Skeleton.join(skeletons), np.concatenate([roles.ravel() for *_, roles in self.stalks])))
        alike = defaultdict[tuple[int, ...], list[_Piece]](list)  # one part draws all the sheets of one mesh
        for piece in self.sheets:
            alike[piece[0].shape[1:]].append(piece)
        for pieces in alike.values():
            points, roles = map(np.concatenate, zip(*pieces, strict=True))
            parts.append(Sheets(sized(points), roles))
        return parts  # sheets come last, so that no stem shows through a flower's face


def even_steps(count: int) -> Floats:
    """Go from 0 to 1 in `count` even steps."""
    return np.arange(count + 1) / count


def arc(first: ArrayLike, last: ArrayLike, t: Floats) -> tuple[Floats, Floats]:
    """Give how far out and up a curve of length 1 is at each `t`, as its tilt goes from `first` to `last` radians."""
    tilt = mix(first, last, (t[1:] + t[:-1]) / 2)
    out, up = (np.insert(np.cumsum(part * np.diff(t), axis=-1), 0, 0, -1) for part in (sin(tilt), cos(tilt)))
    return out, up


def lathe(axis: Vectors, along: Floats, radius: Floats, turn: Floats) -> Vectors:
    """Sweep profiles round axes. `along` and `radius` fit `[sheets, rows]`, and `turn` `[sheets, rows, columns]`."""
    forward, side, other = (unit[:, None, None] for unit in frame(axis.reshape(-1, 3)))
    outward = side * cos(turn)[..., None] + other * sin(turn)[..., None]
    return forward * along[..., None, None] + outward * radius[..., None, None]
