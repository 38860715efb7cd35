"""The public names of every package, and whether today's still serve a program written against them.

Annotations are left out, so a type may widen. What a program can rely on at run time is kept: how a function is
called, what a class has and derives from, and the values of constants.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from importlib.metadata import distributions
from types import ModuleType
from typing import Any, get_origin

from .growth import as_json
from .signatures import describe_parameters, is_plain, signature_breaks

Description = dict[str, Any]

_SPECIAL_METHODS = {"__call__", "__contains__", "__enter__", "__getitem__", "__iter__", "__len__", "__setitem__"}
# What a generator's own modules hand to each other. No `__all__` lists these, so no release has promised them.
_WORKING_PARTS = re.compile(r"voxolith_gen_\w+\.\w+:(\w+Design|\w*SKINS|LEAF_ROLES|WOOD|REFERENCE_HEIGHT)")


def record_names() -> dict[str, Description]:
    """Describe every public name that is installed, by `module:name`."""
    modules = [module for package in _our_packages() for module in _public_modules(package)]
    return {
        f"{module.__name__}:{name}": describe(getattr(module, name)) for module in modules for name in _names(module)
    }


def name_breaks(name: str, recorded: Description) -> list[str]:
    """Say how today's `module:name` would fail a program written against its description."""
    if _WORKING_PARTS.fullmatch(name):
        return []
    try:
        present = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return [f"{name} is gone"]
    module, _, word = name.partition(":")
    if word not in getattr(importlib.import_module(module), "__all__", [word]):
        return [f"{name} has left __all__"]
    # A generator's defaults are its looks, which may change with its version.
    return list(breaks(recorded, describe(present), name, holds_defaults=not name.startswith("voxolith_gen_")))


def describe(value: object) -> Description:
    """Describe a class, a function or a constant."""
    if get_origin(value):  # an alias of a type
        return {}
    if inspect.isclass(value):
        return _describe_class(value)
    if callable(value):
        return {"parameters": describe_parameters(value)}
    if isinstance(value, Mapping):
        return {"keys": [str(key) for key in value]}
    return {"value": as_json(value)} if is_plain(value) else {}


def breaks(recorded: Description, present: Description, name: str, *, holds_defaults: bool = True) -> Iterator[str]:
    """Compare two descriptions of one name."""
    if lost := recorded.keys() - present.keys():
        yield f"{name} has become another kind of thing, with no {' or '.join(sorted(lost))}"
        return
    if "parameters" in recorded:
        faults = signature_breaks(recorded["parameters"], present["parameters"], holds_defaults=holds_defaults)
        yield from (f"{name}: {fault}" for fault in faults)
    for part in ("keys", "bases"):
        yield from (
            f"{name} has lost {item} from its {part}" for item in recorded.get(part, []) if item not in present[part]
        )
    if "value" in recorded and not _has_only_grown(recorded["value"], present["value"]):
        yield f"{name} was {recorded['value']!r}, and is {present['value']!r}"
    for member, description in recorded.get("members", {}).items():
        if member in present["members"]:
            yield from breaks(
                description, present["members"][member], f"{name}.{member}", holds_defaults=holds_defaults
            )
        else:
            yield f"{name}.{member} is gone"


def _has_only_grown(recorded: Any, present: Any) -> bool:
    if not (isinstance(recorded, list) and isinstance(present, list)):
        return recorded == present
    remaining = iter(present)
    return all(item in remaining for item in recorded)


def _our_packages() -> list[str]:
    names = {distribution.name.replace("-", "_") for distribution in distributions()}
    return sorted(name for name in names if name.startswith("voxolith_"))


def _public_modules(name: str) -> Iterator[ModuleType]:
    module = importlib.import_module(name)
    yield module
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not inner.name.startswith("_"):
            yield from _public_modules(f"{name}.{inner.name}")


def _names(module: ModuleType) -> list[str]:
    """Without `__all__`, a module's public names are those that it defines, and not those that it imports."""
    if hasattr(module, "__all__"):
        return list(module.__all__)
    names = []
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.append(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names += [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and _is_stored(node)]
    return [name for name in names if not name.startswith("_") and hasattr(module, name)]


def _describe_class(cls: type) -> Description:
    ours = [base for base in cls.__mro__ if base.__module__.startswith(("voxolith_", cls.__module__))]
    members: dict[str, Description] = {name: {} for base in ours for name in _attributes(base)}
    for name in members:
        if inspect.isroutine(method := getattr(cls, name, None)):
            members[name] = describe(method)
    bases = [base.__name__ for base in cls.__mro__[1:-1] if not base.__name__.startswith("_")]
    description = {"bases": bases + ["dataclass"] * is_dataclass(cls), "members": members}
    is_constructed = any("__init__" in vars(base) or "__new__" in vars(base) for base in ours)
    return description | ({"parameters": describe_parameters(cls)} if is_constructed else {})


def _attributes(cls: type) -> list[str]:
    """Name what a class defines or annotates, and what its methods set on an instance."""
    nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls))))
    stored = [node for node in nodes if isinstance(node, ast.Attribute) and _is_stored(node)]
    names = [*vars(cls), *inspect.get_annotations(cls), *(n.attr for n in stored if ast.unparse(n.value) == "self")]
    return sorted({name for name in names if not name.startswith("_") or name in _SPECIAL_METHODS})


def _is_stored(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)
