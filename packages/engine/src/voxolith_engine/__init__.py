"""Voxel models, roles, parameters, generator discovery and share codes.

>>> import voxolith_engine as vx
>>> entity = vx.generate("boulder", seed=42, values={"look.moss": 0.6})
>>> vx.generate(entity.code).model.digest() == entity.model.digest()
True
"""

from ._assembly import Assembly, Layer, Part
from ._catalogue import load_species
from ._coarse._coarsen import COARSE_SCALES, coarsen
from ._context import (
    COMPILING,
    DEFAULT_MEMORY_BUDGET,
    Progress,
    check_budget,
    check_working_memory,
    limit_memory,
    report_progress,
    watch_progress,
)
from ._design import Design
from ._discovery import Discovery, discover, find_preset, generators, is_free_name, register, unregister
from ._entity import Entity
from ._errors import OverBudgetError, VoxolithError, VoxolithWarning, fold_name, printable, unknown_name
from ._files import FileSet, check_writable, note_input, protect_inputs, write_together, write_whole
from ._generate import check_scale, generate, typed_generate
from ._generator import Generator, Layout, load_step
from ._model import BRICK, NATIVE_SCALE, DenseModel, Model, SparseModel
from ._palette import match_colors
from ._params import choice, integer, number, toggle
from ._request import encode, find_species, resolve, roles_of
from ._rescale import rescale, rescale_each
from ._rig import Bone, Rig, Vec3
from ._rng import MAX_SEED, Rng, seeded_random
from ._roles import MAX_ROLES, Color, Material, Role, Substance, hex_color, recolor, rgb
from ._scale import Height
from ._shape import Limb, Shape
from ._share import State, decode
from ._spec import ParamSpec, Value
from ._species import Species
from ._species_writer import species_toml
from ._tables import Share, between, count_between, read_table
from ._threads import thread_count
from ._toml import errors_at, flatten_table, read_toml
from ._wire import fingerprint

__all__ = [
    "BRICK",
    "COARSE_SCALES",
    "COMPILING",
    "DEFAULT_MEMORY_BUDGET",
    "MAX_ROLES",
    "MAX_SEED",
    "NATIVE_SCALE",
    "Assembly",
    "Bone",
    "Color",
    "DenseModel",
    "Design",
    "Discovery",
    "Entity",
    "FileSet",
    "Generator",
    "Height",
    "Layer",
    "Layout",
    "Limb",
    "Material",
    "Model",
    "OverBudgetError",
    "ParamSpec",
    "Part",
    "Progress",
    "Rig",
    "Rng",
    "Role",
    "Shape",
    "Share",
    "SparseModel",
    "Species",
    "State",
    "Substance",
    "Value",
    "Vec3",
    "VoxolithError",
    "VoxolithWarning",
    "between",
    "check_budget",
    "check_scale",
    "check_working_memory",
    "check_writable",
    "choice",
    "coarsen",
    "count_between",
    "decode",
    "discover",
    "encode",
    "errors_at",
    "find_preset",
    "find_species",
    "fingerprint",
    "flatten_table",
    "fold_name",
    "generate",
    "generators",
    "hex_color",
    "integer",
    "is_free_name",
    "limit_memory",
    "load_species",
    "load_step",
    "match_colors",
    "note_input",
    "number",
    "printable",
    "protect_inputs",
    "read_table",
    "read_toml",
    "recolor",
    "register",
    "report_progress",
    "rescale",
    "rescale_each",
    "resolve",
    "rgb",
    "roles_of",
    "seeded_random",
    "species_toml",
    "thread_count",
    "toggle",
    "typed_generate",
    "unknown_name",
    "unregister",
    "watch_progress",
    "write_together",
    "write_whole",
]
