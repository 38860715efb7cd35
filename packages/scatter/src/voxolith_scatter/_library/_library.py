"""A scene's assets, and their models at any scale."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

import voxolith_engine as vx

from .._store import digest_of_sources
from .._workshop import Task, Workshop
from ._assets import Asset, grow, measured
from ._variants import FromFile, Variant, Variants

_COARSEST_DRAWN = 0.5  # voxels per metre, which every generator takes
_WORTH_WORKERS = 24  # models. Fewer are made before other processes would have started.


class Library:
    """Grows every variant at once, and draws other scales when they are asked for."""

    def __init__(self, variants: Variants, workshop: Workshop) -> None:
        self.layers = {layer: list(own) for layer, own in variants.items()}
        """The ids of each layer's assets."""
        wanted = {id_: (layer, variant) for layer, own in variants.items() for id_, variant in own.items()}
        generators = {one.state.generator for _, one in wanted.values() if isinstance(one, Variant)}
        self._make = partial(workshop.make, worth_workers=_WORTH_WORKERS, generators=generators)
        self._makers = {id_: _maker_of(one.state) for id_, (_, one) in wanted.items() if isinstance(one, Variant)}
        order = _in_turns({id_: one.state.generator for id_, (_, one) in wanted.items() if isinstance(one, Variant)})
        tasks = [Task(_grow, wanted[id_], (wanted[id_][1], self._makers[id_])) for id_ in order]
        grown = dict(zip(order, self._make("growing", tasks), strict=True))
        grown |= {id_: _from_file(one) for id_, (_, one) in wanted.items() if isinstance(one, FromFile)}
        self.assets: dict[str, Asset] = {id_: grown[id_][0] for id_ in wanted}
        self._models = {(id_, asset.scale): entity for id_, (asset, entity) in grown.items()}

    def models(self, wanted: Iterable[tuple[str, float]]) -> dict[tuple[str, float], vx.Entity]:
        """Give the model for each pair of an asset's id and a scale."""
        wanted = list(dict.fromkeys(wanted))
        missing = [(id_, scale) for id_, scale in wanted if (id_, scale) not in self._models and id_ in self._makers]
        recipes = [((self.assets[id_].code, float(scale)), self._makers[id_]) for id_, scale in missing]
        tasks = [Task(_draw, arguments, (arguments, maker)) for arguments, maker in recipes]
        self._models |= zip(missing, self._make("drawing models", tasks), strict=True)
        for id_, scale in wanted:
            if (id_, scale) not in self._models:
                self._models[id_, scale] = vx.rescale(self._models[id_, self.assets[id_].scale], scale)
        return {pair: self._models[pair] for pair in wanted}

    def derive(self, stage: str, function: Callable[..., Any], orders: Mapping[str, tuple[Any, ...]]) -> Iterator[Any]:
        """Give `function(entity, *order)` for some assets, by id, in order. The results are kept in the store."""
        entities = {id_: self._models[id_, self.assets[id_].scale] for id_ in orders}
        tasks = [
            Task(function, (entities[id_], *order), (self._identity(id_, entities[id_].model), order))
            for id_, order in orders.items()
        ]
        return self._make(stage, tasks)

    def _identity(self, id_: str, model: vx.Model) -> tuple[Any, ...]:
        source = (self.assets[id_].code, self._makers[id_]) if id_ in self._makers else model.voxels()
        return source, repr((model.roles, model.anchor, model.voxels_per_metre))


def _in_turns(generators: Mapping[str, str]) -> list[str]:
    """Order ids so that their generators take turns. On a first run, each worker then compiles different loops."""
    by_generator = defaultdict(list)
    for id_, generator in generators.items():
        by_generator[generator.partition(".")[0]].append(id_)
    return [id_ for turn in zip_longest(*by_generator.values()) for id_ in turn if id_]


def _from_file(variant: FromFile) -> tuple[Asset, vx.Entity]:
    """Give a user's voxels their size by saying how many make a metre."""
    entity = replace(variant.entity, code=None, assembly=None)
    if variant.size != 1:
        entity = replace(entity, model=copy(entity.model), limbs=())
        entity.model.voxels_per_metre /= variant.size
    entity = vx.rescale(entity, variant.scale) if variant.scale else entity
    return measured(entity, variant.name, None), entity


def _grow(layer: str, variant: Variant) -> tuple[Asset, vx.Entity]:
    with vx.errors_at(layer if layer.startswith("props.") else f"layers.{layer}"):
        return grow(variant)


def _draw(code: str, scale: float) -> vx.Entity:
    entity = vx.generate(code, voxels_per_metre=max(scale, _COARSEST_DRAWN))
    return vx.rescale(entity, scale)


def _maker_of(state: vx.State) -> str:
    """Identify the code behind a model. An author changes a generator many times within one version."""
    found = vx.discover()
    generator = found.generators[state.generator]
    if generator.id not in found.distributions:  # registered by hand, so it may be anything next time
        return os.urandom(8).hex()
    module = generator.build.partition(":")[0] if isinstance(generator.build, str) else generator.build.__module__
    sources = digest_of_sources(module.partition(".")[0])
    return repr((sources, generator.version, generator.presets[state.preset], generator.roles))
