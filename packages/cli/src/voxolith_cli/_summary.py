"""What the command says about generators and models, as text and as JSON."""

from collections.abc import Iterable
from typing import Any

import voxolith_engine as vx

from ._console import Console

_USUAL_SCALES = (10, 20, 50, 100)  # of a generator with no refine step, which draws at any scale


def generator_fields(generator: vx.Generator[Any]) -> dict[str, Any]:
    """Give what `list` and `describe` both tell of a generator."""
    return {
        "id": generator.id,
        "name": generator.name,
        "version": generator.version,
        "description": generator.description,
        "kind": generator.kind,
        "presets": list(generator.presets),
        "scales": sorted(generator.scales) if generator.refine else _USUAL_SCALES,
        "coarse_scales": vx.COARSE_SCALES,
    }


def species_fields(state: vx.State) -> dict[str, Any]:
    """Give what a preset, or the user's species over it, says of itself."""
    generator, own = vx.discover().generators[state.generator], state.species or {}
    stands_alone = "generator" in own
    base = (
        vx.Species(name="", generator=generator.id, params=None) if stands_alone else generator.species_of(state.preset)
    )
    fields = {key: own.get(key, getattr(base, key)) for key in ("description", "tags", "life_unit")}
    return {"name": species_name(state), **fields}


def species_name(state: vx.State) -> str:
    """Name a state's species: the user's own, or else the preset."""
    return (state.species or {}).get("name", state.preset)


def role_fields(role: vx.Role) -> dict[str, Any]:
    """Give a role as JSON holds it."""
    color = vx.hex_color(role.color)
    return {"id": role.id, "name": role.name, "color": color, "substance": role.substance, "loose": role.loose}


def value_text(value: vx.Value) -> str:
    """Write a parameter's value as `--set` takes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def height_text(height: vx.Height) -> str:
    """Write a height that was asked for."""
    return f"{height} size" if isinstance(height, str) else f"{height:g} m tall"


def scale_text(scale: float) -> str:
    """Write a scale with its unit."""
    return f"{scale:g} voxel{'' if scale == 1 else 's'} per metre"


def report_entity(
    entity: vx.Entity, written: Iterable[str], console: Console, *, as_json: bool, **fields: object
) -> None:
    """Print an entity, and its files as `written` gives them. `fields` are added to the JSON."""
    if as_json:
        console.say_json({**_entity_fields(entity), **fields, "files": list(written)})
        return
    # Before the files, so that a random seed is not lost if one of them cannot be written.
    for label, text in _entity_lines(entity):
        console.say(f"{label:<8}{text}")
    for path in written:
        console.say(f"{'wrote':<8}{path}")


def _entity_lines(entity: vx.Entity) -> list[tuple[str, object]]:
    model, meta = entity.model, entity.meta
    origin = f" ({meta['generator']} {meta.get('version', '')})" if "generator" in meta else ""
    voxels = " x ".join(map(str, model.size))
    metres = " x ".join(f"{side:.4g}" for side in _size_in_metres(model))
    lines = [
        ("model", f"{entity.id}{origin}"),
        ("seed", meta.get("seed")),
        ("size", f"{voxels} at {scale_text(model.voxels_per_metre)} ({metres} m)"),
        ("voxels", f"{model.count():,}"),
        ("code", entity.code),
    ]
    return [(label, text) for label, text in lines if text is not None]


def _size_in_metres(model: vx.Model) -> list[float]:
    return [side / model.voxels_per_metre for side in model.size]


def _entity_fields(entity: vx.Entity) -> dict[str, Any]:
    model, counts = entity.model, entity.model.role_counts()
    return {
        "id": entity.id,
        "kind": entity.kind,
        **{key: entity.meta.get(key) for key in ("generator", "version", "preset", "seed")},
        "code": entity.code,
        "size": model.size,
        "size_in_metres": _size_in_metres(model),
        "anchor": model.anchor,
        "voxels_per_metre": model.voxels_per_metre,
        "voxels": sum(counts.values()),
        "digest": model.digest(),
        "roles": [{**role_fields(role), "voxels": counts[role.id]} for role in model.roles],
        "meta": entity.meta,
        "stats": entity.stats,
    }
