"""What users store with a release: share codes, model files, and a kit with its baked folder."""

import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

import voxolith_cli
import voxolith_engine as vx
import voxolith_formats as formats

from .growth import as_json
from .typed import SAMPLES

_SMALL_ROCK = {"shape.size": 12, "shape.cluster": 2}


def record_codes() -> dict[str, dict[str, Any]]:
    """Give codes with what they hold: each preset, each generator at limits and heights, and users' species."""
    codes = []
    for generator in vx.generators().values():
        codes += [vx.encode(f"{generator.id}:{preset}", seed=42) for preset in generator.presets]
        codes += [vx.encode(generator.id, seed=vx.MAX_SEED, values=values) for values in _unusual_values(generator)]
        codes += [vx.encode(generator.id, seed=7, height=height) for height in ("design", 1.25)]
    codes += [vx.encode(file, seed=9) for file in sorted(SAMPLES.glob("species/*.toml"))]
    return {code: asdict(vx.decode(code)) for code in codes}


def record_files(folder: Path) -> dict[str, dict[str, Any]]:
    """Save small models in each format that can be read back, and give what each file holds."""
    (folder / "files").mkdir()
    facts = {}
    for name, entity, options in _small_files():
        formats.save(entity, folder / "files" / name, **options)
        facts[name] = entity_facts(formats.load(folder / "files" / name))
    return facts


def entity_facts(entity: vx.Entity) -> dict[str, Any]:
    """Give all that an entity holds, with a digest for its voxels."""
    model = entity.model
    facts = {key: getattr(entity, key) for key in ("id", "kind", "code", "meta", "stats", "limbs")}
    facts |= {key: getattr(model, key) for key in ("size", "anchor", "voxels_per_metre")}
    roles = {str(number): asdict(role) for number, role in enumerate(model.roles, 1)}
    return as_json(facts | {"digest": model.digest(), "counts": model.role_counts(), "roles": roles})


def record_kit(folder: Path) -> None:
    """Write a kit and bake it. The folder is kept as a project would commit it, without `.bake`."""
    code = vx.encode("pebbles", seed=77, values=_SMALL_ROCK | {"look.moss": 0.33})
    kit = (SAMPLES / "kit.toml").read_text(encoding="utf-8").replace("{code}", code)
    (folder / "kit.toml").write_text(kit, encoding="utf-8", newline="\n")
    if status := voxolith_cli.main(["bake", str(folder / "kit.toml"), "-o", str(folder / "baked"), "--jobs", "1"]):
        raise RuntimeError(f"The bake ended with status {status}")
    shutil.rmtree(folder / "baked/.bake")


def _unusual_values(generator: vx.Generator[Any]) -> list[dict[str, Any]]:
    lowest, highest, between = dict[str, Any](), dict[str, Any](), dict[str, Any]()
    for spec in generator.params:
        ends = spec.options or ((False, True) if spec.min is None else (spec.min, spec.max))
        lowest[spec.path], highest[spec.path] = ends[0], ends[-1]
        if spec.kind == "number":
            between[spec.path] = (spec.min or 0) + 1.37 * (spec.step or 0)
    return [lowest, highest, between]


def _small_files() -> Iterator[tuple[str, vx.Entity, dict[str, Any]]]:
    entities = {
        "pebbles": vx.generate("pebbles", seed=42, values=_SMALL_ROCK, height="design"),
        "refined": vx.generate("boulder", seed=42, values={"shape.size": 8}, voxels_per_metre=20),
        "coarse": vx.generate("oak", seed=42, voxels_per_metre=1).with_colors({"leaf.mid": "#a03020"}),
        "life": vx.generate("fly agaric", seed=42, voxels_per_metre=62.5),
        "species": vx.generate(SAMPLES / "species/own-maple.toml", seed=42, voxels_per_metre=2),
        "long": _long_beam(),
    }
    for name, entity in entities.items():
        yield from ((name + suffix, entity, {}) for suffix in (".npz", ".vox"))
    yield "teardown.vox", entities["pebbles"], {"palette": "teardown"}


def _long_beam() -> vx.Entity:
    """Make a model that no generator made, and that is too long for one piece of a .vox file."""
    data = np.ones((300, 2, 3), np.uint8)
    data[::7, 1, 0], data[::5, 0, 2] = 2, 0
    roles = [vx.Role("beam", "Träger", (0.5, 0.25, 0.125), "wood"), vx.Role("nail", "Nail", (0.75, 0.75, 1))]
    return vx.Entity("beam", "prop", vx.DenseModel(data, roles, (150, 0, 1.5)), {"note": "its maker's"})
