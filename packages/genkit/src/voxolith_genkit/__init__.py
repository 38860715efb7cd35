"""The toolkit that voxel generators are written with. The renderer is in `voxolith_genkit.preview`.

Everything here is deterministic: randomness comes only from the `Rng` or `Noise` that it is given.
"""

from ._blob import blob, facet
from ._cover import cover_threshold
from ._field import Field
from ._masses import Mass, Planes
from ._math import GOLDEN_ANGLE, TAU, atan2, clamp, cos, exp, log, mix, power, sin, smoothstep
from ._noise import Noise, hash01
from ._primitives import box, capsule, ellipsoid, line, sphere
from ._refine._plan import refine
from ._refine._rules import Blades, Cells, Crisp, Detail, Leaves, Rule, Skip, Smooth
from ._stamps import Stamps, stamp
from ._vectors import (
    Floats,
    Points,
    Roles,
    Vectors,
    cross,
    direction,
    dot,
    frame,
    length,
    normalize,
    perpendicular,
    rotate_around,
    vector,
)
from ._volume import Volume, Voxels
from ._writer import SparseWriter

__all__ = [
    "GOLDEN_ANGLE",
    "TAU",
    "Blades",
    "Cells",
    "Crisp",
    "Detail",
    "Field",
    "Floats",
    "Leaves",
    "Mass",
    "Noise",
    "Planes",
    "Points",
    "Roles",
    "Rule",
    "Skip",
    "Smooth",
    "SparseWriter",
    "Stamps",
    "Vectors",
    "Volume",
    "Voxels",
    "atan2",
    "blob",
    "box",
    "capsule",
    "clamp",
    "cos",
    "cover_threshold",
    "cross",
    "direction",
    "dot",
    "ellipsoid",
    "exp",
    "facet",
    "frame",
    "hash01",
    "length",
    "line",
    "log",
    "mix",
    "normalize",
    "perpendicular",
    "power",
    "refine",
    "rotate_around",
    "sin",
    "smoothstep",
    "sphere",
    "stamp",
    "vector",
]
