"""Every preset is life size unless it is asked to be otherwise, and what was stored keeps its size."""

import pytest

import voxolith_engine as vx
from voxolith_bake import list_files

PRESETS = [f"{generator.id}:{preset}" for generator in vx.generators().values() for preset in generator.presets]
AGARICS_PER_METRE = 1 / vx.find_species("fly agaric").life_unit


def scale_of(name, **request):
    return vx.generate(name, **request).model.voxels_per_metre


def test_every_preset_is_life_size():
    assert [name for name in PRESETS if vx.resolve(name).height != "life"] == []
    model = vx.generate("fly agaric", seed=1).model
    assert 0.1 < model.size[1] / model.voxels_per_metre < 0.3


@pytest.mark.parametrize("k", [0.5, 1, 2])
def test_design_size_has_the_same_voxels_at_ten_units_to_a_metre(k):
    design = vx.generate("fly agaric", seed=1, height="Design", voxels_per_metre=10 * k)
    life = vx.generate("fly agaric", seed=1, voxels_per_metre=AGARICS_PER_METRE * k)
    assert (design.model.to_dense() == life.model.to_dense()).all()
    assert vx.decode(design.code).height == "design"
    assert scale_of(design.code) == 10


@pytest.mark.filterwarnings("ignore::voxolith_engine.VoxolithWarning")
def test_a_code_of_the_typescript_project_is_design_size():
    code = "ARF2b3hvbGl0aC9tdXNocm9vbQUwLjEuMGoHKgoCDAUIBgAGCg"
    assert scale_of(code) == scale_of(vx.decode(code)) == scale_of(vx.encode(code, seed=2)) == 10
    assert scale_of(code, height="life") == pytest.approx(AGARICS_PER_METRE)


@pytest.mark.parametrize(
    ("text", "height"),
    [
        ('extends = "grass"', None),
        ('extends = "poppy"', "life"),
        ('generator = "voxolith/flower"', None),
        ('version = 2\nextends = "grass"', "life"),
        ('version = 2\ngenerator = "voxolith/grass"', "life"),
        ('version = 2\nextends = "poppy"\nheight = "design"', "design"),
        ('version = 2\nextends = "tall.toml"', 3),
    ],
)
def test_a_species_files_size_goes_by_its_version(tmp_path, text, height):
    (tmp_path / "tall.toml").write_text('extends = "grass"\nheight = 3')
    (tmp_path / "own.toml").write_text(text)
    assert vx.resolve(tmp_path / "own.toml").height == vx.resolve(vx.encode(tmp_path / "own.toml")).height == height


@pytest.mark.parametrize(
    ("top", "scales"),
    [
        ({}, ["10vpm", "native"]),
        ({"version": 1}, ["10vpm", "native"]),
        ({"version": 2}, ["native", "native"]),
        ({"version": 2, "height": "design"}, ["10vpm", "10vpm"]),
    ],
)
def test_a_kits_sizes_go_by_its_version(top, scales):
    kit = top | {"formats": ["npz"], "asset": [{"name": "grass"}, {"name": "poppy"}]}
    assert list_files(kit) == [f"grass_seed-1_{scales[0]}.npz", f"poppy_seed-1_{scales[1]}.npz"]


def test_a_species_that_extends_nothing_has_the_life_size_of_its_kind(tmp_path):
    (tmp_path / "own.toml").write_text('version = 2\ngenerator = "voxolith/grass"')
    entity = vx.generate(str(tmp_path / "own.toml"), seed=1)
    assert entity.model.voxels_per_metre == vx.generate("grass", seed=1).model.voxels_per_metre > 30
    assert vx.generate(entity.code).model.digest() == entity.model.digest()
