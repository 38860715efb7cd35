"""MagicaVoxel's `MATL` dictionaries as materials, and back."""

import math

import voxolith_engine as vx

from ._layout import Pairs

_METALS, _GLASSES = (b"_metal", b"_blend"), (b"_glass", b"_blend", b"_media")
_EDITORS_ROUGHNESS, _EDITORS_IOR = 0.1, 1.3
_CLOUD_TRANSPARENCY = 0.5  # a cloud has a density and no transparency, and we have no volumes
_MOST_FLUX = 4


def read_material(pairs: Pairs) -> vx.Material | None:
    """Give the material of a dictionary. The editor keeps the settings of types that are not chosen: they are idle."""
    kind = pairs.get(b"_type")
    if kind not in (*_METALS, *_GLASSES, b"_emit"):
        return None
    # Older files have one strength, whose meaning depends on the type.
    weight = _number(pairs, b"_weight", _CLOUD_TRANSPARENCY if kind == b"_media" else 0)
    transparency = _number(pairs, b"_trans", _number(pairs, b"_alpha", weight))
    emission = _number(pairs, b"_emit", weight) * (1 + _number(pairs, b"_flux", 0, high=_MOST_FLUX))
    return vx.Material(
        metallic=_number(pairs, b"_metal", weight) if kind in _METALS else 0.0,
        roughness=1.0 if kind == b"_emit" else _number(pairs, b"_rough", _EDITORS_ROUGHNESS),
        opacity=round(1 - transparency, 6) if kind in _GLASSES else 1.0,
        emission=emission if kind == b"_emit" else 0.0,
        ior=_number(pairs, b"_ri", 1 + _number(pairs, b"_ior", _EDITORS_IOR - 1, high=2), low=1, high=3),
    )


def write_material(material: vx.Material | None) -> Pairs:
    """Give the dictionary that comes nearest to a material. In the editor, what glows is neither metal nor glass."""
    if material is None:
        return {b"_type": b"_diffuse"}
    numbers = {b"_rough": material.roughness, b"_ri": material.ior, b"_ior": material.ior - 1}
    if material.emission:
        kind, flux = b"_emit", min(math.ceil(material.emission) - 1, _MOST_FLUX)
        numbers |= {b"_emit": min(material.emission / (1 + flux), 1), b"_flux": flux}
    else:
        kind = b"_metal" if material.opacity == 1 else b"_blend" if material.metallic else b"_glass"
        numbers |= {b"_metal": material.metallic, b"_trans": 1 - material.opacity, b"_alpha": 1 - material.opacity}
    return {b"_type": kind} | {key: b"%g" % number for key, number in numbers.items()}


def _number(pairs: Pairs, key: bytes, default: float, *, low: float = 0, high: float = 1) -> float:
    """Read a setting as the editor's slider would hold it."""
    try:
        number = float(pairs[key].replace(b",", b"."))  # some exporters write numbers in their user's language
    except (KeyError, ValueError):
        number = default
    return float(default if math.isnan(number) else min(max(number, low), high))
