from ._bricks._stamps import Stamps, stamp
from ._bricks._writer import SparseWriter
from ._grids._primitives import box, capsule, ellipsoid, line, sphere
from ._grids._rigged import RiggedVolume
from ._grids._scan import Indices, Mask
from ._grids._volume import Owners, Volume, Voxels
from ._maths._cover import cover_threshold
from ._maths._math import GOLDEN_ANGLE, TAU, atan2, clamp, cos, exp, interp, log, mix, power, sin, smoothstep
from ._maths._noise import Noise, hash01
from ._maths._vectors import (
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
from ._plants._bark_paint import Bark, BarkRoles
from ._plants._boughs import CrownPlan
from ._plants._canopy import Hull, carve_canopy, shade_by_exposure, sky_occlusion
from ._plants._clumps import Clumps, plan_clumps
from ._plants._clusters import Spots, place_clusters, spots_along
from ._plants._crown import Crown
from ._plants._flowers import draw_berries, draw_flowers
from ._plants._foliage import Foliage, LeafRoles
from ._plants._fronds import Leaflets, grow_leaflets
from ._plants._fruit import Berries, Blossom, Cones, dot_clumps
from ._plants._head_form import HeadForm
from ._plants._heads import Head, HeadRoles
from ._plants._leafage import Leafage, hang_leaves
from ._plants._part import Grid, Part
from ._plants._plant import FIRST_FINE, Plant
from ._plants._seasons import SEASONS, SUNWARD, Season
from ._plants._sheets import Sheets, sample_paths, tube_points
from ._plants._shoots import Dots, Ribbons, Stalks
from ._plants._sketch import Sketch, arc, even_steps
from ._plants._small_heads import Flowers, small_heads
from ._plants._snow import Snow, draw_snow, settle_snow
from ._plants._snow_cover import SnowCover
from ._plants._spray import Spray
from ._plants._sprays import Sprays, grow_sprays
from ._plants._tint import Tint
from ._plants._wood import Wood
from ._refine._plan import refine
from ._refine._rules import Blades, Cells, Crisp, Detail, Leaves, Rule, Skip, Smooth
from ._skeletons._bark import bark_relief, coarse_role_at
from ._skeletons._envelope import crown_envelope
from ._skeletons._growth import Envelope, Stems, grow_branches
from ._skeletons._habits import Habit, Level
from ._skeletons._limbs import BarkPainter, LimbCells, draw_limbs, limb_cells
from ._skeletons._ribbons import draw_ribbons
from ._skeletons._skeleton import Skeleton
from ._solids._blob import blob, facet
from ._solids._erosion import Joints, flute, open_joints, undercut_beds
from ._solids._field import Field
from ._solids._masses import Mass, Planes
from ._solids._solid import Solid

__all__ = [
    "FIRST_FINE",
    "GOLDEN_ANGLE",
    "SEASONS",
    "SUNWARD",
    "TAU",
    "Bark",
    "BarkPainter",
    "BarkRoles",
    "Berries",
    "Blades",
    "Blossom",
    "Cells",
    "Clumps",
    "Cones",
    "Crisp",
    "Crown",
    "CrownPlan",
    "Detail",
    "Dots",
    "Envelope",
    "Field",
    "Floats",
    "Flowers",
    "Foliage",
    "Grid",
    "Habit",
    "Head",
    "HeadForm",
    "HeadRoles",
    "Hull",
    "Indices",
    "Joints",
    "LeafRoles",
    "Leafage",
    "Leaflets",
    "Leaves",
    "Level",
    "LimbCells",
    "Mask",
    "Mass",
    "Noise",
    "Owners",
    "Part",
    "Planes",
    "Plant",
    "Points",
    "Ribbons",
    "RiggedVolume",
    "Roles",
    "Rule",
    "Season",
    "Sheets",
    "Skeleton",
    "Sketch",
    "Skip",
    "Smooth",
    "Snow",
    "SnowCover",
    "Solid",
    "SparseWriter",
    "Spots",
    "Spray",
    "Sprays",
    "Stalks",
    "Stamps",
    "Stems",
    "Tint",
    "Vectors",
    "Volume",
    "Voxels",
    "Wood",
    "arc",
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
    "even_steps",
    "exp",
    "facet",
    "flute",
    "frame",
    "grow_branches",
    "grow_leaflets",
    "grow_sprays",
    "hang_leaves",
    "hash01",
    "interp",
    "length",
    "limb_cells",
    "line",
    "log",
    "mix",
    "normalize",
    "open_joints",
    "perpendicular",
    "place_clusters",
    "plan_clumps",
    "power",
    "refine",
    "rotate_around",
    "sample_paths",
    "settle_snow",
    "shade_by_exposure",
    "sin",
    "sky_occlusion",
    "small_heads",
    "smoothstep",
    "sphere",
    "spots_along",
    "stamp",
    "tube_points",
    "undercut_beds",
    "vector",
]
