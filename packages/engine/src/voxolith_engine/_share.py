"""Share codes: a short text that holds a generator, a preset, a seed and every value.

The body is the format of Voxolith's TypeScript project. The tail after it makes the code exact and
catches typing mistakes. docs/share-codes.md lays out both.
"""

import json
import warnings
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ._discovery import discover, failure_notes
from ._errors import VoxolithError, VoxolithWarning, brief
from ._generator import Generator
from ._layout import find_layout, from_index, layout_hash, to_index
from ._rng import MAX_SEED, check_seed
from ._scale import Height
from ._spec import ParamSpec, Value
from ._species_files import check_table
from ._tail import Tail, read_tail, values_between_steps, values_checksum, write_tail
from ._wire import MAX_CODE_LENGTH, Reader, damaged, pack_number, pack_string, tidy, to_bytes, to_text

_BODY_VERSION = 1
_CRC_BYTES = 4
_SHORTEST_CODE = 16


@dataclass(frozen=True)
class State:
    """What a share code holds."""

    generator: str
    """The generator's id."""
    preset: str
    seed: int
    values: dict[str, Value]
    """Every parameter's value, by wire path."""
    height: Height | None = None
    """Metres, `"life"` or `"design"`. What was stored without a height has none, and is drawn at design size."""
    species: dict[str, Any] | None = None
    """What a user's species file changes in the preset, values aside, with the keys of the file."""


def write_code(generator: Generator[Any], state: State) -> str:
    """Write the code for a state whose values are complete and legal."""
    before, after = _around_seed(generator, json.dumps([state.preset, state.values, state.height, state.species]))
    data = before + pack_number(state.seed) + after
    code = to_text(data + _checksum(data))
    if len(code) > MAX_CODE_LENGTH:
        raise VoxolithError(f"This species would make a share code of over {MAX_CODE_LENGTH:,} characters.")
    return code


@lru_cache(maxsize=64)
def _around_seed(generator: Generator[Any], rest_as_json: str) -> tuple[bytes, bytes]:
    """Give the bytes before and after the seed. Writing them anew is a tenth of the time for a small model."""
    (preset, values, height, species), specs = json.loads(rest_as_json), generator.params
    before = bytes([_BODY_VERSION]) + pack_string(generator.id) + pack_string(generator.version)
    steps = b"".join(pack_number(to_index(spec, values[spec.path])) for spec in specs)
    tail = Tail(preset, values_between_steps(specs, values), values_checksum(specs, values), height, species)
    return before + layout_hash(specs).to_bytes(2, "big"), steps + write_tail(tail, specs)


def looks_like_code(text: str) -> bool:
    """Tell a share code, even a damaged one, from a mistyped name."""
    text = tidy(text)
    # The version byte, 1, makes every code start with "A" and one of these.
    return len(text) >= _SHORTEST_CODE and text[0] == "A" and text[1] in "QRSTUVWXYZabcdef"


def decode(code: str) -> State:
    """Read a share code. Spaces and line breaks in it are ignored, and a mistyped one is refused.

    A `VoxolithWarning` says when the code is from another version of its generator, or names no preset.
    """
    data = to_bytes(code)
    reader = Reader(data)
    if reader.take(1)[0] != _BODY_VERSION:
        raise damaged("it does not start as a code does")
    intact = data[-_CRC_BYTES:] == _checksum(data[:-_CRC_BYTES])
    generator = _installed_generator(reader.string(), intact)
    version = reader.string()
    specs = _layout_of(generator, version, int.from_bytes(reader.take(2), "big"), intact)
    seed = reader.number()
    if seed > MAX_SEED:
        raise damaged("its seed is too large")
    steps = [reader.number() for _ in specs]

    if reader.rest and not intact:
        raise damaged("its checksum does not match")
    tail = read_tail(reader.rest[:-_CRC_BYTES], specs) if reader.rest else Tail(generator.default_preset, {})
    values = _read_values(generator, version, specs, steps, tail)
    if not reader.rest:
        _warn(f"This share code names no preset, so {tail.preset!r} is assumed. If it was cut off, copy it again.")
    if tail.preset not in generator.presets:
        raise VoxolithError(
            f"This share code uses the preset {brief(tail.preset)} of {generator.id} {version}, "
            f"which the installed version, {generator.version}, does not have."
        )
    if version != generator.version:
        _warn(
            f"This share code is from {generator.id} {version}, and {generator.version} is installed: "
            "the model may differ. To keep old voxels, pin the whole release that made them, or store them as .npz."
        )
    values = generator.values(generator.presets[tail.preset]) | values
    species = None if tail.species is None else check_table(generator, tail.species)
    return State(generator.id, tail.preset, check_seed(seed), values, tail.height, species)


def _read_values(
    generator: Generator[Any], version: str, specs: Sequence[ParamSpec], steps: list[int], tail: Tail
) -> dict[str, Value]:
    """Turn steps into values, and refuse them unless they are those that the code was written with."""
    found = {spec.path: from_index(spec, step) for spec, step in zip(specs, steps, strict=True)}
    values = {path: value for path, value in found.items() if value is not None} | tail.exact_values
    missing = [path for path in found if path not in values]
    if tail.values_checksum is not None and (missing or tail.values_checksum != values_checksum(specs, values)):
        raise VoxolithError(
            f"This share code is from {generator.id} {version}. The installed version, {generator.version}, has "
            "changed a parameter's range or step, so the code would open with other values. To open it, "
            "pin the whole release that made it."
        )
    if missing:
        raise damaged(f"its {missing[0]} is out of range")
    return values


def _installed_generator(generator_id: str, intact: bool) -> Generator[Any]:
    if generator := discover().generators.get(generator_id):
        return generator
    doubt = "" if intact else " (or the code is mistyped)"
    raise VoxolithError(
        f"This share code is for the generator {brief(generator_id)}, which is not installed{doubt}." + failure_notes()
    )


def _layout_of(generator: Generator[Any], version: str, wanted_hash: int, intact: bool) -> Sequence[ParamSpec]:
    specs = find_layout(generator, wanted_hash)
    if specs is None:
        doubt = "" if intact else " (or the code is mistyped)"
        raise VoxolithError(
            f"This share code is from {generator.id} {version}, whose parameters the installed version, "
            f"{generator.version}, does not know{doubt}."
        )
    return specs


def _checksum(data: bytes) -> bytes:
    # Little-endian, so that the CRC's guarantee about runs of errors covers its own bytes too.
    return zlib.crc32(data).to_bytes(_CRC_BYTES, "little")


def _warn(message: str) -> None:
    warnings.warn(message, VoxolithWarning, stacklevel=3)
