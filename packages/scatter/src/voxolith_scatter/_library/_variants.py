"""The individuals that a layer asks for. All are checked before any is generated."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distributions
from itertools import product
from pathlib import Path
from typing import NamedTuple

import voxolith_engine as vx
from voxolith_formats import load

from .._schema import Layer, Prop, Scene, is_in_season
from .._tables import is_model_file, is_scene_file
from .._tile import stream

_MAX_VARIANTS = 256
_STAGE = "shape.stage"


class Variant(NamedTuple):
    """One individual, at life size."""

    state: vx.State
    size: float
    """Its height, over that of its species."""
    scale: float | None


class FromFile(NamedTuple):
    """A user's own voxels."""

    name: str
    entity: vx.Entity
    size: float
    scale: float | None


Variants = dict[str, dict[str, Variant | FromFile]]
"""By layer, and then by id. A prop is a layer of its own, named by `layer_of_prop`."""


def layer_of_prop(name: str) -> str:
    """Give the name that a prop is counted under."""
    return f"props.{name}"


def plan_variants(scene: Scene, seed: int) -> Variants:
    """Give the variants of each prop, and of each layer that has a place in the scene, species by species.

    Layers of one name in two biomes share those that they have in common.
    """
    layers = {name: one for name, one in scene.layers.items() if _has_a_place(one, scene)}
    count = sum(len(layer.species) * len(layer.stages or [None]) * layer.variants for layer in layers.values())
    if count > _MAX_VARIANTS:
        raise vx.VoxolithError(f"The scene has {count:,} variants, over the limit of {_MAX_VARIANTS}.")
    planner = _Planner(scene, seed)
    for name, layer in layers.items():
        with vx.errors_at(f"layers.{name}"):
            planner.add(name, planner.of_layer(name.removeprefix(f"{layer.biome}."), layer))
    for name, prop in scene.props.items():
        with vx.errors_at(layer_of_prop(name)):
            planner.add(layer_of_prop(name), [planner.of_prop(name, prop)])
    return planner.planned


class _Planner:
    def __init__(self, scene: Scene, seed: int) -> None:
        self._scene, self._seed, self._load = scene, seed, cache(_load)
        self._known: dict[str, Variant | FromFile] = {}
        self.planned: Variants = {}

    def add(self, layer: str, variants: Iterable[tuple[str, Variant | FromFile]]) -> None:
        own = self.planned[layer] = {}
        for label, variant in variants:
            ids = (f"{_as_id(label)}-{number}" for number in range(1, len(self._known) + 2))
            free = (id_ for id_ in ids if id_ not in own and self._known.setdefault(id_, variant) == variant)
            own[next(free)] = variant

    def of_layer(self, name: str, layer: Layer) -> Iterator[tuple[str, Variant | FromFile]]:
        for species, stage, number in product(layer.species, layer.stages or ("",), range(layer.variants)):
            share = number / (layer.variants - 1) if layer.variants > 1 else 0.5
            size = layer.sizes[0] + (layer.sizes[1] - layer.sizes[0]) * share
            if is_model_file(species):
                yield Path(species).stem, FromFile(Path(species).name, self._load(species), size, layer.scale)
                continue
            base = _resolve(species, self._scene, "life")
            seed = stream(self._seed, *map(vx.fold_name, (name, _label_of(base), stage)), number)
            values = _season_of(base, layer.season or self._scene.season) | dict(vx.flatten_table(layer.values))
            state = vx.resolve(base, seed=seed, values=values | ({_STAGE: stage} if stage else {}))
            yield f"{_label_of(base)} {stage}", _checked(Variant(state, size, layer.scale))

    def of_prop(self, name: str, prop: Prop) -> tuple[str, Variant | FromFile]:
        if is_model_file(prop.model):
            if prop.values or prop.seed is not None:
                raise vx.VoxolithError("A file of voxels takes no seed and no values.")
            entity = self._load(prop.model)
            size = prop.height / height_of(entity.model) if prop.height else 1
            return Path(prop.model).stem, FromFile(Path(prop.model).name, entity, size, prop.scale)
        base = _resolve(prop.model, self._scene, prop.height)
        is_code = not (is_scene_file(prop.model) or vx.find_preset(prop.model))  # which is an individual already
        own_seed = vx.decode(prop.model).seed if is_code else stream(self._seed, "props", vx.fold_name(name))
        values = ({} if is_code else _season_of(base, self._scene.season)) | dict(vx.flatten_table(prop.values))
        seed = own_seed if prop.seed is None else prop.seed
        state = vx.resolve(base, seed=seed, values=values, height=base.height or "life")
        return _label_of(base), _checked(Variant(state, 1, prop.scale))


def height_of(model: vx.Model) -> float:
    """Give a model's metres above its anchor."""
    return max(model.size[1] - model.anchor[1], 1) / model.voxels_per_metre


def _has_a_place(layer: Layer, scene: Scene) -> bool:
    return layer.density > 0 and layer.share > 0 and is_in_season(layer, scene.season)


def _load(path: str) -> vx.Entity:
    entity = load(path.strip())
    if not entity.model.count():
        raise vx.VoxolithError(f"{path} has no voxels.")
    return entity


def _checked(variant: Variant) -> Variant:
    if variant.scale:
        vx.check_scale(vx.discover().generators[variant.state.generator], variant.scale, variant.state)
    return variant


def _label_of(state: vx.State) -> str:
    return vx.find_species(state).name if state.species else state.preset


def _resolve(species: str, scene: Scene, height: vx.Height | None) -> vx.State:
    if not is_scene_file(species) and not vx.find_preset(species) and (missing := _not_installed(scene.needs)):
        raise vx.VoxolithError(
            f"No installed generator has {species!r}. Install what {Path(scene.name).name} needs: {', '.join(missing)}."
        )
    return vx.resolve(species, seed=1, height=height)


def _not_installed(names: tuple[str, ...]) -> list[str]:
    installed = {vx.fold_name(distribution.name) for distribution in distributions()} if names else set()
    return [name for name in names if vx.fold_name(name) not in installed]


def _season_of(state: vx.State, season: str) -> dict[str, object]:
    """Set the season of a species that has one. A rock has none."""
    return {path: season for path in state.values if path.rpartition(".")[2] == "season"}


def _as_id(label: str) -> str:
    return "-".join(re.findall(r"\w+", label.lower())) or "asset"
