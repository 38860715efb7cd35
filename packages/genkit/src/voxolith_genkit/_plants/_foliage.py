"""Putting a woody plant in leaf: clumps sized by season and health, then carved, drawn and shaded."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, VoxolithError

from .._checks import FARTHEST, check_array, check_number, check_roles, check_vectors, check_whole, check_wholes
from .._grids._scan import Indices, Mask
from .._grids._volume import Owners, Volume, Voxels, check_grid
from .._maths._cover import cover_threshold
from .._maths._noise import Noise, hash01
from .._maths._vectors import Floats, Points, Roles, Vectors
from .._refine._rules import Leaves
from ._canopy import Hull, carve_canopy, shade_by_exposure, sky_occlusion
from ._clusters import place_clusters

_SIZE_SPREAD = 0.3
_SHOOTS_ABOVE = 0.45  # of their length
_SMALLEST = 0.8  # voxels: a clump that shrinks below this is left out
_TUFT_IN_A_HOLE = 2.0  # voxels: with no leaves at all, the twigs in a sky hole would look dead
_CROWN_TOP = 0.95  # of the height: clumps above it are never thinned, so no leader stands bare


class LeafRoles(NamedTuple):
    """A generator's role numbers for leaves."""

    dark: int
    mid: int
    light: int
    edge: int
    accent: int
    dead: int

    def rules(self, leaves: Leaves) -> dict[int, Leaves]:
        """Give `refine` one kind of leaf for all six, in which each shade borrows from its neighbours."""
        neighbours = {
            self.dark: (self.mid,),
            self.mid: (self.dark, self.light),
            self.light: (self.mid, self.edge),
            self.edge: (self.light,),
            self.accent: (self.light, self.mid),
            self.dead: (),
        }
        return {role: Leaves(**vars(leaves) | {"tones": tones}) for role, tones in neighbours.items()}


@dataclass(frozen=True, kw_only=True)
class Foliage:
    """How full and how fresh a crown is."""

    flatten: float = 0.7
    """A clump's height over its width."""
    ragged: float = 0.7
    """The outer share of a clump that noise eats into."""
    density: float = 1.0
    """The share of the spots that bear a clump."""
    shell_depth: float = 0.0
    """Clumps deeper than this inside the crown are left out, unless it is 0."""
    holes: float = 0.0
    """Pockets of noise shrink about its square of the clumps to tufts, to let the sky through."""
    health: float = 1.0
    """Less thins the clumps out and turns some of them brown."""
    accents: float = 0.1
    """The share of the clumps in the accent colour."""
    clump_radius: float = 4.0
    """In design units. 0 leaves the plant bare."""
    clump_spacing: float = 5.0
    """How far apart the clumps are along a stem, in design units."""
    first_level: int = 1
    """Stems of this level and later ones are in leaf along their length. Earlier ones have a clump on the tip."""
    spire: bool = False
    """Whether the trunk's own top is in leaf, in clumps that shrink toward its point."""
    bough_level: int = 1
    """The clumps that one stem of this level bears are a bough: one mass, lit from above, in a tone of its own."""
    fray: float = 0.0
    """From 0 to 1: how much larger the clumps are in a bough's middle than at its edge. At 1, three times."""
    mottle: float = 1.0
    """From 0 to 1: how much chance has to do with a leaf's tone. At 0, tones lie in clean bands."""
    strands: float = 0.0
    """The share of the clumps from which a strand of leaves hangs."""
    strand_length: float = 10.0
    """Of the longest strand, in design units."""
    shoots: float = 0.0
    """The share of the outer clumps from which a leafy shoot stands up."""
    shoot_length: float = 10.0
    """Of the longest shoot, in design units."""
    clearance: float = 0.0
    """How far the leaves keep off the ground, in design units."""

    def __post_init__(self) -> None:
        check_number("flatten", self.flatten, 0.01, 100)
        check_number("ragged", self.ragged, 0.01, 2)
        check_number("shell_depth", self.shell_depth, 0)
        check_number("clump_radius", self.clump_radius, 0)
        check_number("clump_spacing", self.clump_spacing, 0.05)
        check_whole("first_level", self.first_level, 0, 255)
        check_whole("bough_level", self.bough_level, 0, 255)
        check_number("strand_length", self.strand_length, 0)
        check_number("shoot_length", self.shoot_length, 0)
        check_number("clearance", self.clearance, 0)
        for name in ("density", "holes", "health", "accents", "fray", "mottle", "strands", "shoots"):
            check_number(name, getattr(self, name), 0, 1)

    @property
    def headroom(self) -> float:
        """How much of the plant's height only the shoots reach. Its wood should end that much lower."""
        return _SHOOTS_ABOVE * self.shoot_length * (self.shoots > 0)


class Clumps(NamedTuple):
    """Leaf clumps, planned but not yet drawn."""

    centres: Vectors
    radii: Vectors
    depths: Floats
    """How far inside the crown each is, from 0 to about 1."""

    def corners(self) -> Vectors:
        """Give points whose box holds every clump."""
        return np.vstack((self.centres - self.radii, self.centres + self.radii))


class Leafage(NamedTuple):
    """The leaf voxels that have an open face, and the clump that each belongs to."""

    voxels: Voxels
    clump: Indices
    lift: Floats
    """From -1 at the bottom of its clump to 1 at the top."""

    def take(self, which: Mask) -> "Leafage":
        """Pick some of the voxels."""
        return Leafage(self.voxels.take(which), self.clump[which], self.lift[which])


def check_clumps(clumps: Clumps) -> Clumps:
    """Give them as arrays that fit one another, or say what is wrong."""
    centres = check_vectors("centres", clumps.centres)
    radii = check_array("radii", clumps.radii, centres.shape, 1e-3)
    return Clumps(centres, radii, check_array("depths", clumps.depths, (len(centres),)))


def plan_clumps(points: ArrayLike, radii: ArrayLike, height: float, foliage: Foliage, rng: Rng) -> Clumps:
    """Decide which spots bear a clump and how large it is. The highest clumps just reach `height`."""
    return choose_clumps(points, radii, height, foliage, rng)[0]


def choose_clumps(
    points: ArrayLike, radii: ArrayLike, height: float, foliage: Foliage, rng: Rng
) -> tuple[Clumps, Mask]:
    """Plan the clumps, and also mark the spots that bear them."""
    points, height = check_vectors("points", points), check_number("height", height)
    radii = check_array("radii", radii, (len(points),), 0)
    if not len(points):
        return Clumps(np.empty((0, 3)), np.empty((0, 3)), np.empty(0)), np.empty(0, bool)
    draws, spots = rng.random((2, len(points))), Points(*points.T)
    hull, is_top = Hull(spots), spots.y >= _CROWN_TOP * spots.y.max()
    noise, least = Noise(rng.bits()), np.minimum(_TUFT_IN_A_HOLE / np.maximum(radii, 1e-6), 0.6)
    keep = np.maximum(carve_canopy(spots, hull, noise, holes=foliage.holes), least)
    keep *= carve_canopy(spots, hull, noise, shell_depth=foliage.shell_depth)
    keep *= draws[0] < foliage.density * (0.4 + 0.6 * foliage.health)
    sizes = radii * (1 + _SIZE_SPREAD * (draws[1] * 2 - 1)) * np.where(is_top, 1, keep)
    sizes[is_top] = np.maximum(sizes[is_top], 1.4)
    kept = sizes >= _SMALLEST
    extents = np.maximum(sizes[kept, None] * (1, foliage.flatten, 1), 1.3)
    centres = points[kept]
    # Leaves stand on their twigs more than they hang from them.
    centres[:, 1] += 0.25 * extents[:, 1]
    ceiling = np.maximum(height + 0.4 - 0.88 * extents[:, 1], points[kept, 1] - extents[:, 1] / 2)
    centres[:, 1] = np.minimum(centres[:, 1], ceiling)
    if is_top.any():
        highest = int(np.argmax(centres[:, 1]))
        extents[highest, 1] = max(extents[highest, 1], (height - centres[highest, 1]) * 1.2)
    depths = hull.depth(spots.take(kept)) / (0.12 * float((hull.high - hull.low).max()) + 1)
    return Clumps(centres, extents, np.minimum(depths, 1)), kept


def hang_leaves(
    volume: Volume,
    owner: Owners,
    clumps: Clumps,
    roles: LeafRoles,
    foliage: Foliage,
    rng: Rng,
    *,
    top: float,
    sides: tuple[float, float] | None = None,
) -> Leafage:
    """Draw and shade the clumps, and drop any leaves that hold on to nothing. `owner` receives their numbers.

    They are clipped at the height `top`, and at `sides` from the origin along x and z.
    """
    check_grid("owner", owner, np.uint16, volume.size)
    check_roles("roles", roles, len(LeafRoles._fields), 1)
    centres, radii, _ = clumps = check_clumps(clumps)
    side_x, side_z = check_array("sides", FARTHEST if sides is None else sides, (2,), 0)
    bounds = (-side_x, -FARTHEST, -side_z), (side_x, top, side_z)
    place_clusters(volume, centres, radii, roles.dark, rng, ragged=foliage.ragged, bounds=bounds, owner=owner)
    return shade_leaves(volume, owner, clumps, roles, foliage, rng)


def shade_leaves(
    volume: Volume, owner: Owners, clumps: Clumps, roles: LeafRoles, foliage: Foliage, rng: Rng
) -> Leafage:
    """Drop what floats, and shade the clumps that were drawn in `roles.dark` with their numbers in `owner`."""
    centres, radii = clumps.centres, clumps.radii
    volume.prune_floating()
    skin = volume.surface()
    leaves = skin.take(skin.role == roles.dark)
    clump = owner.reshape(-1).take(leaves.index).astype(np.int64)
    if not len(leaves):
        return Leafage(leaves, clump, np.empty(0))
    if clump.max() >= len(centres):
        raise VoxolithError("The volume holds leaves that are not of these clumps: hang them all in one call.")
    lift = (leaves.point.y - _of_clump(centres[:, 1], clump)) / _of_clump(radii[:, 1], clump)
    leafage = Leafage(leaves, clump, lift)
    volume.paint(leaves, _shades(volume, leafage, clumps, roles, foliage, rng))
    return leafage


def _of_clump(values: Floats, clump: Indices) -> Floats:
    return values.astype(np.float32).take(clump)


def _shades(volume: Volume, leafage: Leafage, clumps: Clumps, roles: LeafRoles, foliage: Foliage, rng: Rng) -> Roles:
    leaves, clump, lift = leafage
    y, noise = leaves.point.y, Noise(rng.bits())
    luck = 0.2 * foliage.mottle * rng.random(len(clumps.depths))
    outerness = _of_clump(0.5 * (1 - clumps.depths) + luck, clump) + 0.25 * lift
    height = (y - y.min()) / (np.ptp(y) + 1)
    tones = roles.dark, roles.mid, roles.light, roles.edge
    speckle = noise.value(leaves.point, 0.55) * 1.6
    sky = 1 - sky_occlusion(volume, leaves)
    shades = shade_by_exposure(tones, outerness, 0.7 * height, sky, speckle * foliage.mottle)

    # Accents come in drifts of neighbouring clumps; death takes single ones.
    sick = 1 - foliage.health
    drift = 0.65 * noise.value(Points(*clumps.centres.T), 0.05, layer=1) + 0.35 * rng.random(len(clumps.depths))
    is_accent = drift >= cover_threshold(drift, foliage.accents)
    is_dead = hash01(noise.seed, np.arange(len(drift))) < sick * (0.05 + 0.8 * sick)
    shades[is_accent.take(clump) & (shades != roles.dark)] = roles.accent
    shades[is_dead.take(clump) & (speckle < 0.55 + sick)] = roles.dead
    return shades


def dot_clumps(volume: Volume, leafage: Leafage, role: int, share: float, cover: float, rng: Rng) -> Vectors:
    """Turn about `cover` of the leaves that show on `share` of the clumps to blossom or fruit. Give their centres."""
    dots = choose_dots(leafage, share, cover, rng)
    if len(dots):
        volume.paint(dots, role)
    return dots.point.stacked()


def choose_dots(leafage: Leafage, share: float, cover: float, rng: Rng) -> Voxels:
    """Pick about `cover` of the leaves that show on `share` of the clumps."""
    share, cover = check_number("share", share, 0, 1), check_number("cover", cover, 0, 1)
    if not (share and len(leafage.voxels)):
        return leafage.voxels.take(np.empty(0, np.int64))
    clump = check_wholes("clump", leafage.clump, (len(leafage.voxels),), 0, np.iinfo(np.uint16).max, np.int64)
    draws = rng.random(int(clump.max()) + 1).take(clump)
    chosen = leafage.voxels.take(draws <= max(share, draws.min()))
    scores = Noise(rng.bits()).value(chosen.point, 0.7)
    return chosen.take(scores >= cover_threshold(scores, cover))
