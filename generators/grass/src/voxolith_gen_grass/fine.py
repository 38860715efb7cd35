"""Ground cover at finer scales: blades redrawn as tapering ribbons, and flowers with petals."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, SparseModel

from ._blades import STEPS
from ._parts import CENTRES
from .build import GrassDesign
from .roles import FLOWER_A, FLOWER_B, FLOWER_C, SEED, SNOW

# Of the radius that was asked for.
_BLADE_WIDTH = 0.75
_STALK_GIRTH = 0.42
# A native blade is a voxel wide, which has room for three real ones: their segments, and how far they sway aside.
_SHEAF = ((STEPS, 0.0), (STEPS - 2, 1.1), (STEPS - 4, -1.1))
_SNOW_RADIUS = 0.27  # native voxels
_PETAL_COUNTS = {FLOWER_A: 5, FLOWER_B: 9, FLOWER_C: 6}


def refine_grass(design: GrassDesign, k: int, rng: Rng) -> SparseModel:
    """Draw everything again from the skeletons. No native voxel is used."""
    writer, blades, leaflets = gk.SparseWriter.finer(design.model, k), design.blades, design.leaflets
    is_stalk = blades.has_flower | blades.has_seeds | (len(leaflets.skeleton) > 0)
    is_round = is_stalk[blades.skeleton.stem]
    for length, sway in _SHEAF if k >= 5 else _SHEAF[:1]:
        _draw_blades(writer, design, k, np.flatnonzero(~is_stalk), length, sway)
    gk.draw_ribbons(writer, leaflets.skeleton, k, leaflets.roles, leaflets.across)
    gk.draw_limbs(writer, blades.skeleton.take(is_round).thickened(_STALK_GIRTH), k, design.blade_roles[is_round])
    gk.draw_limbs(writer, design.seed_heads.thickened(0.8), k, SEED, overwrite=False)
    for role, petals in _PETAL_COUNTS.items():
        heads = design.flowers.points[design.flowers.roles == role]
        gk.draw_flowers(
            writer, heads, k, role, rng.stream(f"flower {role}"), radius=1.45, centre=CENTRES[role], petals=petals
        )
    if design.has_snow:
        _draw_snow(writer, design, k)
    return writer.finish()


def _draw_blades(
    writer: gk.SparseWriter, design: GrassDesign, k: int, chosen: gk.Indices, steps: int, sway: float
) -> None:
    """Draw ribbons along the first `steps` segments of some blades, with their tips `sway` voxels to one side."""
    blades, t = design.blades, np.arange(steps + 1) / steps
    feet, ends = blades.skeleton.start[::STEPS, None], blades.skeleton.end.reshape(-1, STEPS, 3)
    heading, shade = blades.heading[chosen] + np.pi / 2, blades.shade[chosen]
    aside = gk.direction(heading, np.pi / 2) * (np.sign(shade) * sway)[:, None]
    points = np.concatenate((feet, ends[:, :steps]), axis=1)[chosen] + aside[:, None] * (0.15 + 0.85 * t * t)[:, None]
    # Widest a third of the way up, and drawn out to a point.
    widths = (
        _BLADE_WIDTH
        * blades.skeleton.start_radius[::STEPS][chosen, None]
        * (0.55 + 1.9 * t)
        * (1 - t)
        * (steps / STEPS + 0.25)
    )
    roles = blades.roles(chosen.repeat(steps), np.tile((t[1:] - 0.05) * (0.5 + 0.5 * steps / STEPS), len(chosen)))
    # A blade lies flat across the way that it bends, give or take a twist.
    across = gk.direction(heading + 0.6 * shade + 0.5 * sway, np.pi / 2).repeat(steps, axis=0)
    gk.draw_ribbons(writer, gk.Skeleton.of_paths(points, widths), k, roles, across)


def _draw_snow(writer: gk.SparseWriter, design: GrassDesign, k: int) -> None:
    """Lay a ridge along each segment that has native snow on it. Mounds would look like flowers."""
    stems = gk.Skeleton.join([design.blades.skeleton, design.leaflets.skeleton])
    paths = gk.mix(stems.start[:, None], stems.end[:, None], np.array([0, 0.35, 0.7, 1])[:, None])
    above = gk.Points(*(paths[:, 1:] + (0, 1, 0)).reshape(-1, 3).T)
    is_snow = gk.coarse_role_at(design.model, above, gk.Noise(0), (SNOW,), 0, jitter=0) == SNOW
    laden = paths[is_snow.reshape(len(paths), -1).any(axis=1)] + (0, 0.8 * _SNOW_RADIUS, 0)
    ridges = gk.Skeleton.of_paths(laden, _SNOW_RADIUS * np.array([0.5, 0.9, 1, 0.7]))
    gk.draw_limbs(writer, ridges, k, SNOW, overwrite=False)
