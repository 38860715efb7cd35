"""The voxels of a release's generators. Run as a script, it needs only the engine and those generators.

It reads `{"CODE SCALE": digest}` from a file, and fails if what is installed gives any other digest.
"""

import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import voxolith_engine as vx

_SCALES = (1, 2, 5, 10, 20, 50)
_SCALES_OF_VARIANTS = (5, 10, 20)
_FINEST = 100
_MOST_VOXELS_FOR_THE_FINEST = 40_000  # native ones: a larger model takes long, and runs no other code
_VARIANTS = 4


def record_voxels() -> dict[str, str]:
    """Give the digests of every preset at coarse, native and refined scales, and of some other values."""
    requests = []
    for generator in vx.generators().values():
        for preset in generator.presets:
            code = vx.encode(f"{generator.id}:{preset}", seed=42)
            is_small = vx.generate(code).model.count() <= _MOST_VOXELS_FOR_THE_FINEST
            requests += [f"{code} {scale}" for scale in (*_SCALES, *[_FINEST] * is_small)]
        requests += [f"{code} {scale}" for code in _variants(generator) for scale in _SCALES_OF_VARIANTS]
    return {request: _digest(request) for request in requests}


def _variants(generator: vx.Generator[Any]) -> Iterator[str]:
    """Go through the presets and the options, seasons among them, with large seeds and a look of their own."""
    presets = list(generator.presets)
    for number in range(_VARIANTS):
        rng, values = vx.seeded_random(number + 1), dict[str, Any]()
        for spec in generator.params:
            if spec.options:
                values[spec.path] = spec.options[number % len(spec.options)]
            elif spec.kind == "number" and spec.path.startswith("look."):
                low, high = spec.min or 0, spec.max or 0
                values[spec.path] = low + rng.random() * (high - low)
        yield vx.encode(f"{generator.id}:{presets[-number % len(presets)]}", seed=70_001 << 4 * number, values=values)


def _digest(request: str) -> str:
    code, scale = request.split()
    return vx.generate(code, voxels_per_metre=int(scale)).model.digest()


def _check(recorded: dict[str, str]) -> None:
    warnings.simplefilter("error", vx.VoxolithWarning)  # a code warns if its generator is not the released one
    moved = [request for request, digest in recorded.items() if _digest(request) != digest]
    for code, scale in map(str.split, moved):
        print(f"{vx.decode(code).preset} has other voxels: voxolith generate {code} --scale {scale}")
    print(f"{len(recorded) - len(moved)} of {len(recorded)} models have their recorded voxels.")
    sys.exit(1 if moved or not recorded else 0)


if __name__ == "__main__":
    _check(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
