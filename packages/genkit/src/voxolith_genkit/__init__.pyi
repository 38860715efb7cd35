from ._blob import blob, facet
from ._cover import cover_threshold
from ._field import Field
from ._masses import Mass, Planes
from ._math import GOLDEN_ANGLE, TAU, atan2, clamp, cos, exp, log, mix, power, sin, smoothstep
from ._noise import Noise, hash01
from ._plants._bark import bark_relief, coarse_role_at
from ._plants._canopy import Hull, carve_canopy, shade_by_exposure, sky_occlusion
from ._plants._clusters import Spots, place_clusters, spots_along
from ._plants._crown import crown_envelope
from ._plants._flowers import draw_berries, draw_flowers
from ._plants._foliage import Clumps, Foliage, Leafage, LeafRoles, dot_clumps, hang_leaves, plan_clumps
from ._plants._growth import Envelope, Stems, grow_branches
from ._plants._habits import Habit, Level
from ._plants._limbs import BarkPainter, LimbCells, draw_limbs, limb_cells
from ._plants._ribbons import draw_ribbons
from ._plants._seasons import SEASONS, Season
from ._plants._skeleton import Skeleton
from ._plants._snow import Snow, draw_snow, settle_snow
from ._primitives import box, capsule, ellipsoid, line, sphere
from ._refine._plan import refine
from ._refine._rules import Blades, Cells, Crisp, Detail, Leaves, Rule, Skip, Smooth
from ._rigged import RiggedVolume
from ._scan import Indices, Mask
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
from ._volume import Owners, Volume, Voxels
from ._writer import SparseWriter

__all__ = [
    "GOLDEN_ANGLE",
    "SEASONS",
    "TAU",
    "BarkPainter",
    "Blades",
    "Cells",
    "Clumps",
    "Crisp",
    "Detail",
    "Envelope",
    "Field",
    "Floats",
    "Foliage",
    "Habit",
    "Hull",
    "Indices",
    "LeafRoles",
    "Leafage",
    "Leaves",
    "Level",
    "LimbCells",
    "Mask",
    "Mass",
    "Noise",
    "Owners",
    "Planes",
    "Points",
    "RiggedVolume",
    "Roles",
    "Rule",
    "Season",
    "Skeleton",
    "Skip",
    "Smooth",
    "Snow",
    "SparseWriter",
    "Spots",
    "Stamps",
    "Stems",
    "Vectors",
    "Volume",
    "Voxels",
    "atan2",
    "bark_relief",
    "blob",
    "box",
    "capsule",
    "carve_canopy",
    "clamp",
    "coarse_role_at",
    "cos",
    "cover_threshold",
    "cross",
    "crown_envelope",
    "direction",
    "dot",
    "dot_clumps",
    "draw_berries",
    "draw_flowers",
    "draw_limbs",
    "draw_ribbons",
    "draw_snow",
    "ellipsoid",
    "exp",
    "facet",
    "frame",
    "grow_branches",
    "hang_leaves",
    "hash01",
    "length",
    "limb_cells",
    "line",
    "log",
    "mix",
    "normalize",
    "perpendicular",
    "place_clusters",
    "plan_clumps",
    "power",
    "refine",
    "rotate_around",
    "settle_snow",
    "shade_by_exposure",
    "sin",
    "sky_occlusion",
    "smoothstep",
    "sphere",
    "spots_along",
    "stamp",
    "vector",
]
