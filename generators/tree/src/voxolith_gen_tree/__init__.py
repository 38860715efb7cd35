"""Broadleaf trees and conifers, with bark, roots, age, health and four seasons."""

from dataclasses import replace

from voxolith_engine import Generator, Layout, typed_generate

from .params import TreeFoliage, TreeForm, TreeLook, TreeParams, TreeShape, Trunk
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "BROADLEAF",
    "CONIFER",
    "PRESETS",
    "ROLES",
    "TreeFoliage",
    "TreeForm",
    "TreeLook",
    "TreeParams",
    "TreeShape",
    "Trunk",
    "generate_tree",
]

_FIRST_PATHS = {
    "shape": (
        "height",
        "trunk.radiusRatio",
        "trunk.taperExp",
        "trunk.leanDeg",
        "trunk.sweepDeg",
        "trunk.flareGain",
        "crownStartRatio",
        "pipeExp",
    ),
    "foliage": ("enabled", "clusterRadius", "spacing", "shellDepth", "macroThreshold"),
    "look": ("season", "age", "health", "furrowWavelength", "moss"),
}

BROADLEAF = Generator(
    id="voxolith/tree.broadleaf",
    name="Broadleaf",
    version="0.3.0",
    description="A tree with leaves. Most flower in spring, turn in autumn and stand bare in winter.",
    kind="tree",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_tree.build:build_tree",
    past_layouts=(Layout(tuple(f"{group}.{name}" for group, names in _FIRST_PATHS.items() for name in names)),),
)
CONIFER = replace(
    BROADLEAF,
    id="voxolith/tree.conifer",
    name="Conifer",
    description="A tree with needles and cones. Most stay green, and hold snow in winter.",
    presets={},
)

generate_tree = typed_generate(BROADLEAF, CONIFER)
