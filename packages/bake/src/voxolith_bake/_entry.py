"""One entry of a kit, checked whole, and the models that it stands for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import cast

import voxolith_engine as vx

from . import _names, _options, _settings
from ._job import Job, Style
from ._schema import Asset, Shared, Top

_DEFAULT_SEED = 1
_SPECIES_SUFFIX = ".toml"


@dataclass(frozen=True)
class Entry:
    """One `[[asset]]`, with every value known to be legal."""

    place: str
    """How an error names it."""
    id: str
    start: vx.State
    seeds: Sequence[int]
    choices: Mapping[str, Sequence[vx.Value]]
    scales: Sequence[float | None]
    suffixes: Sequence[str]
    style: Style

    def count(self) -> int:
        """Count its models, without listing them."""
        return math.prod(map(len, [self.seeds, *self.choices.values(), self.scales]))

    def jobs(self) -> Iterator[Job]:
        """Give a job for each mix of seed, varied values and scale."""
        for seed, values in product(self.seeds, product(*self.choices.values())):
            varied = dict(zip(self.choices, values, strict=True))
            code = vx.encode(self.start, seed=seed, values=varied)
            for scale in self.scales:
                stem = _names.stem(self.id, seed, varied, scale)
                paths = tuple(stem + suffix for suffix in self.suffixes)
                yield Job(stem, self.id, self.start.generator, code, seed, varied, scale, self.style, paths)


def read_entry(place: str, asset: Asset, top: Top, folder: Path) -> Entry:
    """Check an entry, with the settings at the `top` of its kit. The files that it names are found from `folder`."""
    settings = top.under(asset)
    with vx.errors_at("name"):
        start, default_id = _read_name(asset.name, folder, top.version)
    with vx.errors_at("id"):
        asset_id = default_id if asset.id is None else _names.check_id(asset.id)
    generator = vx.discover().generators[start.generator]
    with vx.errors_at("set"):
        values = _settings.read_values(asset.set, generator)
    with vx.errors_at("vary"):
        choices = _settings.read_choices(asset.vary, generator)
        if both := sorted(values.keys() & choices.keys()):
            raise vx.VoxolithError(f"{both[0]} is varied, so set may not name it too.")
    with vx.errors_at("formats"):
        if settings.formats is None:
            raise vx.VoxolithError('Name some, here or at the top of the kit, as in formats = ["glb", "png"].')
        suffixes = _settings.read_formats(settings.formats)
    style = _read_style(asset, settings, suffixes, start)
    with vx.errors_at("height"):
        start = vx.resolve(start, values=values, height=_height(settings, start, style))
    with vx.errors_at("scales"):
        scales = _settings.read_scales(settings.scales, start)
    with vx.errors_at("seeds"):
        seeds = [start.seed] if settings.seeds is None else _settings.read_seeds(settings.seeds)
    return Entry(place, asset_id, start, seeds, choices, scales, suffixes, style)


def _read_name(name: str, folder: Path, version: int) -> tuple[vx.State, str]:
    """Give the state that an entry starts from, and the id that it has unless it names one."""
    if found := vx.find_preset(name):
        # In version 1, a preset has the size of a share code that holds no height.
        stored = vx.State(found[0].id, found[1], _DEFAULT_SEED, {})
        state = vx.resolve(stored if version == 1 else name, seed=_DEFAULT_SEED)
        return state, _names.slug(state.preset)
    if name.strip().lower().endswith(_SPECIES_SUFFIX):
        file = _names.file_in(folder, name)
        return vx.resolve(file, seed=_DEFAULT_SEED), _names.slug(file.stem)
    state = vx.resolve(name)
    return state, f"{_names.slug(state.preset)}-{vx.fingerprint(''.join(name.split()))}"


def _read_style(asset: Asset, settings: Shared, suffixes: Sequence[str], start: vx.State) -> Style:
    generator = vx.discover().generators[start.generator]
    with vx.errors_at("colors"):
        colors = _settings.read_colors(asset.colors, generator)
    options = _options.options_in(settings)
    with vx.errors_at("options"):
        _options.check_used({name: options[name] for name in _options.options_in(asset)}, suffixes)
        _options.check_values(options, suffixes, generator.roles)
    return Style(colors, bool(settings.solid), options)


def _height(settings: Shared, start: vx.State, style: Style) -> vx.Height | None:
    """A model for a game is life size, unless the kit or the name itself gives a height."""
    if settings.height is None and start.height is None and style.options.get("game"):
        return "life"
    return cast(vx.Height | None, settings.height)  # the engine checks the text
