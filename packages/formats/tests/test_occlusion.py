import io

import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from voxolith_formats import save
from voxolith_formats._voxels._occlusion import occluded

WHITE = vx.Role("white", "White", (1, 1, 1), "stone")


def table():
    """A floor, half of which lies under a roof."""
    data = np.zeros((48, 24, 24), np.uint8)
    data[:, 10], data[:24, 16], data[:, :10] = 1, 1, 1
    return vx.DenseModel(data, [WHITE], (24, 0, 12))


def brightness_of(model):
    return np.array([0, *(role.color[1] for role in model.roles)])[model.to_dense().data]


def test_what_is_under_a_roof_is_darker_and_no_voxel_moves():
    light = brightness_of(occluded(table()))
    assert ((light > 0) == (table().data > 0)).all()
    assert light[2:22, 16].mean() > 0.95
    assert light[36:46, 10].mean() > 0.9
    assert light[6:18, 10, 6:18].mean() < 0.8


def test_a_roof_of_glass_casts_no_shade():
    data = table().data.copy()
    data[:24, 16] = 2
    glass = vx.Role("glass", "Glass", (1, 1, 1), material=vx.Material(opacity=0.5))
    assert brightness_of(occluded(vx.DenseModel(data, [WHITE, glass], (24, 0, 12))))[6:18, 10, 6:18].mean() > 0.9


def test_a_lamp_keeps_its_colour_and_a_full_palette_is_left_alone():
    lamp = vx.Role("lamp", "Lamp", (1, 1, 1), material=vx.Material(emission=2))
    assert set(np.unique(brightness_of(occluded(vx.DenseModel(table().data, [lamp], (0, 0, 0)))))) == {0, 1}
    roles = [vx.Role(f"r{value}", "", (1, 1, 1)) for value in range(255)]
    full = vx.DenseModel(np.arange(1, 256, dtype=np.uint8).reshape(5, 3, 17), roles, (0, 0, 0))
    assert occluded(full) is full


@pytest.mark.parametrize(
    ("options", "is_shaded"),
    [({"game": True}, True), ({"game": True, "occlusion": False}, False), ({"mesh": "opaque"}, False)],
)
def test_a_game_has_it_unless_it_is_turned_off(options, is_shaded):
    save(vx.Entity("a", "a", table()), file := io.BytesIO(), format="glb", lods=1, collider=False, **options)
    (mesh,) = trimesh.load(io.BytesIO(file.getvalue()), "glb").geometry.values()
    assert (len(mesh.visual.material.baseColorTexture.convert("RGB").getcolors()) > 3) == is_shaded


def test_it_needs_a_texture(tmp_path):
    with pytest.raises(vx.VoxolithError, match="cutout or the opaque"):
        save(vx.Entity("a", "a", table()), tmp_path / "a.glb", occlusion=True)
