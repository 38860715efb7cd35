"""The sheets and stalks of a plant before it has a size, and the two curves that they are all made from."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

import voxolith_genkit as gk

_FLOOR, _HEADROOM = 0.05, 0.55  # design units
_Piece = tuple[gk.Vectors, gk.Roles]


@dataclass
class Sketch:
    """Surfaces and round stalks, in units of the group's height."""

    sheets: list[_Piece] = field(default_factory=list)
    stalks: list[tuple[gk.Vectors, gk.Floats, gk.Roles]] = field(default_factory=list)

    def add_sheets(self, points: gk.Vectors, roles: ArrayLike) -> None:
        """Add `[sheets, rows, columns, 3]`, with roles that fit their patches."""
        self.sheets.append((points, np.broadcast_to(roles, points[:, 1:, 1:, 0].shape)))

    def add_stalks(self, paths: gk.Vectors, radii: ArrayLike, roles: ArrayLike) -> None:
        """Add `[stalks, nodes, 3]`, with radii that fit their nodes and roles that fit their segments."""
        nodes = paths[..., 0]
        self.stalks.append((paths, np.broadcast_to(radii, nodes.shape), np.broadcast_to(roles, nodes[:, 1:].shape)))

    def add(self, other: "Sketch", offset: gk.Vectors) -> None:
        """Take in another, moved by `offset`."""
        self.sheets += [(points + offset, roles) for points, roles in other.sheets]
        self.stalks += [(paths + offset, radii, roles) for paths, radii, roles in other.stalks]

    def top(self) -> float:
        """Give the height of the highest point."""
        tops = [points[..., 1].max() for points, _ in self.sheets]
        return float(max(tops + [(paths[..., 1] + radii).max() for paths, radii, _ in self.stalks]))

    def parts(self, height: int) -> list[gk.Part]:
        """Give it a height in design units. Sheets come last, so that no stem shows through a flower's face."""
        scale = height - _HEADROOM

        def sized(points: gk.Vectors) -> gk.Vectors:
            return np.clip(points * scale, (-np.inf, _FLOOR, -np.inf), (np.inf, scale, np.inf))

        skeleton = gk.Skeleton.join(
            [gk.Skeleton.of_paths(sized(paths), radii * scale) for paths, radii, _ in self.stalks]
        )
        parts: list[gk.Part] = [gk.Stalks(skeleton, np.concatenate([roles.ravel() for *_, roles in self.stalks]))]
        alike = defaultdict[tuple[int, ...], list[_Piece]](list)  # one part draws all the sheets of one mesh
        for piece in self.sheets:
            alike[piece[0].shape[1:]].append(piece)
        for pieces in alike.values():
            points, roles = map(np.concatenate, zip(*pieces, strict=True))
            parts.append(gk.Sheets(sized(points), roles))
        return parts


def steps(count: int) -> gk.Floats:
    """Go from 0 to 1 in `count` even steps."""
    return np.arange(count + 1) / count


def arc(first: ArrayLike, last: ArrayLike, t: gk.Floats) -> tuple[gk.Floats, gk.Floats]:
    """Give how far out and up a curve of length 1 is at each `t`, as its tilt goes from `first` to `last` radians."""
    tilt = gk.mix(first, last, (t[1:] + t[:-1]) / 2)
    out, up = (np.insert(np.cumsum(part * np.diff(t), axis=-1), 0, 0, -1) for part in (gk.sin(tilt), gk.cos(tilt)))
    return out, up


def lathe(axis: gk.Vectors, along: gk.Floats, radius: gk.Floats, turn: gk.Floats) -> gk.Vectors:
    """Sweep profiles round axes. `along` and `radius` fit `[sheets, rows]`, and `turn` `[sheets, rows, columns]`."""
    forward, side, other = (unit[:, None, None] for unit in gk.frame(axis.reshape(-1, 3)))
    outward = side * gk.cos(turn)[..., None] + other * gk.sin(turn)[..., None]
    return forward * along[..., None, None] + outward * radius[..., None, None]
