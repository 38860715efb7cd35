"""Paint as glTF describes it."""

from typing import Any

import voxolith_engine as vx

from .._colors import to_linear
from .._meshes._mesh import Paint
from .._names import plain_name

_MATT = vx.Material()
# Texels are clear or solid, so any cutoff draws them alike. But Unity makes mipmaps whatever the sampler says, and an
# oak's third keeps 2% of its faces at the usual 0.5, and 89% at this.
_ALPHA_CUTOFF = 0.1


def describe_material(paint: Paint, texture: int | None, blank: int | None) -> dict[str, Any]:
    """Describe a material. `texture` is its page, and `blank` a white texture if its mesh has wind."""
    material, color = paint.material or _MATT, to_linear(paint.color)
    # Left unsaid, a material would be a metal.
    surface: dict[str, Any] = {
        "baseColorFactor": [*color, float(material.opacity)],
        "metallicFactor": float(material.metallic),
        "roughnessFactor": float(material.roughness),
    }
    described: dict[str, Any] = {"name": plain_name(paint.name), "pbrMetallicRoughness": surface}
    if blank is not None:
        # Optimisers strip coordinates that no texture reads, and the validator remarks on them.
        surface["baseColorTexture"], described["occlusionTexture"] = {"index": blank}, {"index": blank, "texCoord": 1}
    if paint.page:
        surface["baseColorTexture"], described["doubleSided"] = {"index": texture}, True
    if paint.page and paint.page.is_cutout:
        described |= {"alphaMode": "MASK", "alphaCutoff": _ALPHA_CUTOFF}
    elif material.opacity < 1:
        described["alphaMode"] = "BLEND"
    if material.emission:
        described["emissiveFactor"] = [part * min(material.emission, 1) for part in color]
    extensions = {}
    if material.emission > 1 and any(color):
        extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": float(material.emission)}
    if material.opacity < 1 and material.ior != _MATT.ior:
        extensions["KHR_materials_ior"] = {"ior": float(material.ior)}
    return described | ({"extensions": extensions} if extensions else {})
