"""Refusing a mesh that is too heavy for its file, and warning of one that is merely heavy."""

import warnings
from collections.abc import Callable

import voxolith_engine as vx

from ._options import Options

_HEAVY_BYTES = 1 << 29


def quad_limit(suffix: str, quad_bytes: int, most_bytes: int, options: Options) -> Callable[[int], None]:
    """Make a function that refuses a number of quads if they would take more than `most_bytes`."""

    def admit(count: int) -> None:
        if count * quad_bytes > most_bytes:
            raise vx.VoxolithError(
                f"This mesh has {count:,} faces and would take about {count * quad_bytes / 2**30:.1f} GB, over the "
                f"{most_bytes / 2**30:.0f} GB that a {suffix} can hold. "
                f"Choose a coarser scale{'' if options.merge_faces else ', or merge the faces'}."
            )

    return admit


def warn_if_heavy(suffix: str, name: str, length: int, options: Options) -> None:
    """Warn of a file that is about to take `length` bytes."""
    if length > _HEAVY_BYTES:
        lighter = "" if options.mesh == "cutout" or suffix == ".obj" else ", or the cutout mesh"
        warnings.warn(
            f"The {suffix} of {name!r} will take about {length / 2**30:.1f} GB, which few programs can open. "
            f"Choose a coarser scale{lighter}.",
            vx.VoxolithWarning,
            stacklevel=2,
        )
