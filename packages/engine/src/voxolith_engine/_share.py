"""Share codes: a short text that holds a generator, a preset, a seed and every value.

The body is the format of Voxolith's TypeScript project. The tail after it makes the code exact and
catches typing mistakes. docs/share-codes.md lays out both.
"""

import struct
import warnings
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ._discovery import discover, failure_notes
from ._errors import VoxolithError, VoxolithWarning, brief
from ._generator import Generator
from ._layout import find_layout, from_index, layout_hash, to_index
from ._rng import MAX_SEED, check_seed
from ._spec import ParamSpec, Value
from ._wire import Reader, damaged, pack_number, pack_string, tidy, to_bytes, to_text

_BODY_VERSION = 1
_TAIL_VERSION = 1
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


def write_code(generator: Generator[Any], state: State) -> str:
    """Write the code for a state whose values are complete and legal."""
    data = bytes([_BODY_VERSION]) + pack_string(generator.id) + pack_string(generator.version)
    data += layout_hash(generator.params).to_bytes(2, "big") + pack_number(state.seed)
    between_steps = []
    for place, spec in enumerate(generator.params):
        value = state.values[spec.path]
        index = to_index(spec, value)
        data += pack_number(index)
        if from_index(spec, index) != value:
            between_steps.append(pack_number(place) + struct.pack(">d", value))
    data += bytes([_TAIL_VERSION]) + pack_string(state.preset)
    data += pack_number(len(between_steps)) + b"".join(between_steps)
    return to_text(data + _checksum(data))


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
    values = {spec.path: _read_value(reader, spec) for spec in specs}

    if not reader.rest:
        preset = generator.default_preset
        _warn(f"This share code names no preset, so {preset!r} is assumed. If it was cut off, copy it again.")
    elif intact:
        preset, exact_values = _read_tail(Reader(reader.rest[:-_CRC_BYTES]), specs)
        values |= exact_values
    else:
        raise damaged("its checksum does not match")
    if preset not in generator.presets:
        raise VoxolithError(
            f"This share code uses the preset {brief(preset)} of {generator.id} {version}, "
            f"which the installed version, {generator.version}, does not have."
        )
    if version != generator.version:
        _warn(
            f"This share code is from {generator.id} {version}, and {generator.version} is installed: "
            "the model may differ."
        )
    return State(generator.id, preset, check_seed(seed), generator.values(generator.presets[preset]) | values)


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


def _read_value(reader: Reader, spec: ParamSpec) -> Value:
    value = from_index(spec, reader.number())
    if value is None:
        raise damaged(f"its {spec.path} is out of range")
    return value


def _read_tail(reader: Reader, specs: Sequence[ParamSpec]) -> tuple[str, dict[str, Value]]:
    if reader.take(1)[0] != _TAIL_VERSION:
        raise VoxolithError("This share code was written by a later voxolith-engine: upgrade to open it.")
    preset, exact_values = reader.string(), {}
    for _ in range(reader.number()):
        place, (value,) = reader.number(), struct.unpack(">d", reader.take(8))
        if place >= len(specs):
            raise damaged("it sets a parameter that does not exist")
        exact_values[specs[place].path] = specs[place].parse(value)
    if reader.rest:
        raise damaged("it goes on past its end")
    return preset, exact_values


def _checksum(data: bytes) -> bytes:
    # Little-endian, so that the CRC's guarantee about runs of errors covers its own bytes too.
    return zlib.crc32(data).to_bytes(_CRC_BYTES, "little")


def _warn(message: str) -> None:
    warnings.warn(message, VoxolithWarning, stacklevel=3)
