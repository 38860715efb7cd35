"""The individuals that a layer asks for. All are checked before any is generated."""

import re
from collections.abc import Iterator, Mapping
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx

from .._schema import Layer, Scene, is_in_season
from .._tables import errors_at, is_scene_file
from .._tile import stream

_MAX_VARIANTS = 256
_STAGE = "shape.stage"


class Variant(NamedTuple):
    """One individual, at life size."""

    state: vx.State
    size: float
    """Its height, over that of its species."""
    scale: float | None


def plan_variants(scene: Scene, seed: int) -> dict[str, dict[str, Variant]]:
    """Give the variants of each layer that has a place in the scene, by id, species by species.

    Layers of one name in two biomes share those that they have in common.
    """
    layers = {name: one for name, one in scene.layers.items() if _has_a_place(one, scene)}
    count = sum(len(layer.species) * len(layer.stages or [None]) * layer.variants for layer in layers.values())
    if count > _MAX_VARIANTS:
        raise vx.VoxolithError(f"The scene has {count:,} variants, over the limit of {_MAX_VARIANTS}.")
    known: dict[str, Variant] = {}
    planned: dict[str, dict[str, Variant]] = {}
    for name, layer in layers.items():
        own = planned[name] = {}
        with errors_at(f"layers.{name}"):
            for label, variant in _variants_of(scene, seed, name.removeprefix(f"{layer.biome}."), layer):
                ids = (f"{label}-{number}" for number in range(1, len(known) + 2))
                own[next(id_ for id_ in ids if id_ not in own and known.setdefault(id_, variant) == variant)] = variant
    return planned


def _has_a_place(layer: Layer, scene: Scene) -> bool:
    return layer.density > 0 and layer.share > 0 and is_in_season(layer, scene.season)


def _variants_of(scene: Scene, seed: int, name: str, layer: Layer) -> Iterator[tuple[str, Variant]]:
    for species in layer.species:
        base = _resolve(species, scene)
        label = vx.find_species(base).name if base.species else base.preset
        values = {**_season_of(base, layer.season or scene.season), **dict(_flattened(layer.values))}
        for stage in layer.stages or ("",):
            for number in range(layer.variants):
                own_seed = stream(seed, *map(vx.fold_name, (name, label, stage)), number)
                state = vx.resolve(base, seed=own_seed, values=values | ({_STAGE: stage} if stage else {}))
                if layer.scale:
                    vx.check_scale(vx.discover().generators[state.generator], layer.scale, state)
                share = number / (layer.variants - 1) if layer.variants > 1 else 0.5
                size = layer.sizes[0] + (layer.sizes[1] - layer.sizes[0]) * share
                yield _as_id(f"{label} {stage}"), Variant(state, size, layer.scale)


def _resolve(species: str, scene: Scene) -> vx.State:
    if not is_scene_file(species) and not vx.find_preset(species) and (missing := _not_installed(scene.needs)):
        raise vx.VoxolithError(
            f"No installed generator has {species!r}. Install what {Path(scene.name).name} needs: {', '.join(missing)}."
        )
    return vx.resolve(species, seed=1, height="life")


def _not_installed(names: tuple[str, ...]) -> list[str]:
    installed = {vx.fold_name(distribution.name) for distribution in distributions()} if names else set()
    return [name for name in names if vx.fold_name(name) not in installed]


def _season_of(state: vx.State, season: str) -> dict[str, object]:
    """Set the season of a species that has one. A rock has none."""
    return {path: season for path in state.values if path.rpartition(".")[2] == "season"}


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """To TOML, an unquoted `look.moss` is a table within a table."""
    for key, value in values.items():
        yield from _flattened(value, f"{prefix}{key}.") if isinstance(value, Mapping) else [(prefix + key, value)]


def _as_id(label: str) -> str:
    return "-".join(re.findall(r"\w+", label.lower())) or "asset"
