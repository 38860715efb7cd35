"""Broadleaf trees and conifers, with bark, roots, age, health and four seasons."""

from dataclasses import replace

from voxolith_engine import Generator, typed_generate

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

BROADLEAF = Generator(
    id="voxolith/tree.broadleaf",
    name="Broadleaf",
    version="0.2.0",
    description="A tree that flowers in spring, turns in autumn and stands bare in winter.",
    kind="tree",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_tree.build:build_tree",
    refine="voxolith_gen_tree.fine:refine_tree",
    scales=(10, 20, 50, 100),
)
CONIFER = replace(
    BROADLEAF,
    id="voxolith/tree.conifer",
    name="Conifer",
    description="An evergreen with needles and cones, which holds snow in winter.",
    presets={},
)

generate_tree = typed_generate(BROADLEAF, CONIFER)
