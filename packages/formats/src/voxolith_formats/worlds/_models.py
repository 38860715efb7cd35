"""An asset as the runtimes take it: a parcel for each level of detail, a collider, and pictures for the distance."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._artist_palette import apply_palette
from .._meshes._collider import pieces_of
from .._meshes._hull import Hull
from .._meshes._mesh import Attribute, Mesh, Surface
from .._meshes._meshing import Style, make_mesh
from .._meshes._wind import Wind, wind_in_landscape
from ._parcels import parcel_of
from ._portraits import Portraits, portraits_of

_STILL = Wind(0, 0, 1, 1)
_THIN = ("leaf", "grass", "flower")  # the sun shines through them
_BRIGHTEST = 8  # the emission that a palette's 255 stands for
_BENDS_FROM = 40  # voxels high. In a lower level, the gaps that wind opens between long quads are not seen.


class Prepared(NamedTuple):
    """All that is made from one asset's voxels."""

    levels: list[bytes]
    wind: Wind
    hulls: Sequence[Hull]
    portraits: Portraits | None


def prepare(
    entity: vx.Entity,
    scales: Sequence[float],
    palette: Sequence[vx.Color] | None,
    *,
    has_occlusion: bool,
    is_solid: bool,
    is_seen_from_afar: bool,
) -> Prepared:
    """Draw an entity at each of some scales, from the finest, and mesh it."""
    models = [apply_palette(level, palette).model for level in vx.rescale_each(entity, scales)]
    style = Style("cutout", occlusion=has_occlusion)
    wind = wind_in_landscape(entity) or _STILL
    meshes = [
        make_mesh(model, entity.id, style, wind if model.size[1] >= _BENDS_FROM else None, lambda _: None)
        for model in models
    ]
    portraits = portraits_of(meshes[len(meshes) // 2].model) if is_seen_from_afar else None
    return Prepared(list(map(_parcel_of, meshes)), wind, pieces_of(entity) if is_solid else [], portraits)


def _parcel_of(mesh: Mesh) -> bytes:
    arrays: dict[str, NDArray[Any]] = {"palette": _palette_of(mesh.model.roles)}
    for number, surface in enumerate(mesh.surfaces):
        arrays |= {f"{name}{number}": array for name, array in _arrays_of(mesh, surface).items()}
    return parcel_of({"surfaces": len(mesh.surfaces), "voxels_per_metre": float(mesh.model.voxels_per_metre)}, arrays)


def _arrays_of(mesh: Mesh, surface: Surface) -> dict[str, NDArray[Any]]:
    def whole(attribute: Attribute) -> NDArray[Any]:
        return np.concatenate(list(mesh.values_of(surface, attribute)))

    corners = {"positions": whole("position"), "normals": whole("normal")}
    if page := surface.paint.page:
        return corners | {"uvs": whole("uv"), "page": page.values}
    # A role with a material of its own has no page, so it gets one of a single texel.
    return corners | {"uvs": 0 * corners["normals"][:, :2], "page": np.full((1, 1), surface.runs[0].value, np.uint8)}


def _palette_of(roles: Sequence[vx.Role]) -> NDArray[np.uint8]:
    """Give two rows: each value's colour and opacity; and its thinness, emission, roughness and metalness."""
    palette = np.zeros((2, vx.MAX_ROLES + 1, 4))
    for value, role in enumerate(roles, 1):
        finish = role.material or vx.Material()
        palette[0, value] = *role.color, finish.opacity
        palette[1, value] = role.substance in _THIN, finish.emission / _BRIGHTEST, finish.roughness, finish.metallic
    return np.rint(np.minimum(palette, 1) * 255).astype(np.uint8)
