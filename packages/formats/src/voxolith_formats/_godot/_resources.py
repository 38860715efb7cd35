"""Meshes, materials and textures, as Godot itself saves them.

They lie inside the scene, so no importer runs: it would compress the texture, and make levels of its own.
"""

import struct

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._meshes._atlas import Page
from .._meshes._hull import Hull
from .._meshes._mesh import TRIANGLES_OF_QUAD, Attribute, Mesh, Paint, Surface
from .._shaders import wind_shader
from ._text import Raw, Scene, numbers

# The bits of Mesh.ArrayFormat: the layout of Godot 4.2 on, with positions, normals, tangents and indices.
_FORMAT, _OPTIONAL_FORMATS = 1 << 35 | 1 << 12 | 0b111, {"uv": 1 << 4, "wind": 1 << 5}
_TRIANGLES = 3
_MAX_SHORT_VERTICES = 65_535
# By side: its normal and a tangent, each folded onto an octahedron.
_NORMALS = np.array(
    [
        [0x0000, 0x7FFF, 0x7FFF, 0xBFFF],
        [0xFFFF, 0x7FFF, 0x7FFF, 0xBFFF],
        [0x7FFF, 0x0000, 0x0000, 0xBFFF],
        [0x7FFF, 0xFFFF, 0x0000, 0xBFFF],
        [0xFFFF, 0xFFFF, 0x7FFF, 0x8000],
        [0x7FFF, 0x7FFF, 0x7FFF, 0x8000],
    ],
    "<u2",
)
_LOSSLESS, _PNG, _RGBA8 = 0, 2, 5
_ALPHA_BLEND, _ALPHA_SCISSOR, _CULL_DISABLED, _NEAREST = 1, 2, 2, 0
_DYNAMIC_LIGHT = 2
# A texture's own `keep_compressed_buffer` does not do: Godot saves it after the data, and so reads it too late.
# Plain images would need no script, but make an oak's file five times as large.
_KEEPER = """extends PortableCompressedTexture2D

# Keeps the textures' data in memory, as the editor does. Without it, a scene that a script saves would lose them.
static func _static_init() -> void:
\tPortableCompressedTexture2D.set_keep_all_compressed_buffers(true)
"""


class Resources:
    """Adds resources to a scene, each only once however many nodes use it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._added: dict[Mesh | Page | str, Raw] = {}

    def mesh(self, mesh: Mesh) -> Raw:
        """Add a mesh with its materials."""
        if mesh not in self._added:
            surfaces = [self._surface(mesh, surface) for surface in mesh.surfaces]
            self._added[mesh] = self._scene.add_resource("ArrayMesh", {"_surfaces": surfaces})
        return self._added[mesh]

    def shape(self, hull: Hull) -> Raw:
        """Add a piece of a collider."""
        points = numbers("PackedVector3Array", hull.corners.ravel().tolist())
        return self._scene.add_resource("ConvexPolygonShape3D", {"points": points})

    def _surface(self, mesh: Mesh, surface: Surface) -> dict[str, object]:
        def whole(attribute: Attribute) -> NDArray[np.float32]:
            return np.concatenate(list(mesh.values_of(surface, attribute)), dtype="<f4")

        count, optional = 4 * surface.count_quads(), mesh.attributes_of(surface)[2:]
        sides = np.concatenate([np.full(4 * len(run.quads.voxels), run.quads.side) for run in surface.runs])
        # Godot's triangles run clockwise.
        indices = np.arange(0, count, 4)[:, None] + TRIANGLES_OF_QUAD[::-1]
        described: dict[str, object] = {
            "aabb": box(*mesh.bounds_of(surface)),
            "format": _FORMAT + sum(_OPTIONAL_FORMATS[attribute] for attribute in optional),
            "primitive": _TRIANGLES,
            "material": self._material(surface.paint, mesh.wind.sway if mesh.wind else 0),
            "vertex_count": count,
            "vertex_data": whole("position").tobytes() + _NORMALS[sides].tobytes(),
            "index_count": indices.size,
            "index_data": indices.astype("<u2" if count <= _MAX_SHORT_VERTICES + 1 else "<u4").tobytes(),
        }
        return described | ({"attribute_data": np.hstack(list(map(whole, optional))).tobytes()} if optional else {})

    def _material(self, paint: Paint, sway: float) -> Raw:
        material = paint.material or vx.Material()
        color = numbers("Color", (*paint.color, material.opacity))
        finish = {"metallic": float(material.metallic), "roughness": float(material.roughness)}
        kind = "GLASS" if material.opacity < 1 else "CUTOUT" if paint.page and paint.page.is_cutout else "OPAQUE"
        if sway:
            uniforms = {"color": color, **finish, "emission": float(material.emission), "sway": float(sway)}
            uniforms |= {"page": self._texture(paint.page)} if paint.page else {}
            parameters = {f"shader_parameter/{name}": value for name, value in uniforms.items()}
            return self._scene.add_resource(
                "ShaderMaterial", {"resource_name": paint.name, "shader": self._shader(kind), **parameters}
            )
        properties: dict[str, object] = {"resource_name": paint.name, "albedo_color": color, **finish}
        properties["transparency"] = {"GLASS": _ALPHA_BLEND, "CUTOUT": _ALPHA_SCISSOR}.get(kind, 0)
        if paint.page:
            properties |= {"albedo_texture": self._texture(paint.page), "texture_filter": _NEAREST}
            properties |= {"texture_repeat": False, "cull_mode": _CULL_DISABLED}
        if material.emission:
            properties |= {"emission_enabled": True, "emission": numbers("Color", (*paint.color, 1))}
            properties["emission_energy_multiplier"] = float(material.emission)
        return self._scene.add_resource("StandardMaterial3D", properties)

    def _shader(self, kind: str) -> Raw:
        if kind not in self._added:
            self._added[kind] = self._scene.add_resource("Shader", {"code": f"#define {kind}\n{wind_shader('godot')}"})
        return self._added[kind]

    def _texture(self, page: Page) -> Raw:
        if page not in self._added:
            (height, width), picture = page.values.shape, b"PNG " + page.png
            data = struct.pack("<2H5I", _LOSSLESS, _PNG, _RGBA8, 1, width, height, len(picture)) + picture
            properties = {"_data": data, "script": self._keeper()}
            self._added[page] = self._scene.add_resource("PortableCompressedTexture2D", properties)
        return self._added[page]

    def _keeper(self) -> Raw:
        if _KEEPER not in self._added:
            self._added[_KEEPER] = self._scene.add_resource("GDScript", {"script/source": _KEEPER})
        return self._added[_KEEPER]


def lighting_of(mesh: Mesh) -> dict[str, object]:
    """Give the properties of a node that shows a mesh. Godot would bake a lightmap on a static one, by its wind."""
    return {"gi_mode": _DYNAMIC_LIGHT} if mesh.wind else {}


def box(low: NDArray[np.floating], high: NDArray[np.floating]) -> Raw:
    """Write the box between two corners."""
    return numbers("AABB", [*low.tolist(), *(high - low).tolist()])
