"""Our presets are species files like anyone's."""

import re
from pathlib import Path

import pytest

import voxolith_engine as vx

PRESETS = sorted({name for generator in vx.generators().values() for name in generator.presets})
SOURCES = list(Path(__file__).parents[1].glob("generators/*/src/**/*.py"))


def looks(entity):
    return entity.model.digest(), entity.model.roles, entity.model.voxels_per_metre, entity.meta.get("minecraft")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_written_out_gives_the_same_model_and_so_does_its_code(preset, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(vx.species_toml(preset), encoding="utf-8")
    mine = vx.generate(file, seed=5)
    file.unlink()
    assert looks(mine) == looks(vx.generate(preset, seed=5)) == looks(vx.generate(mine.code))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_has_a_description_and_tags(preset):
    species = vx.find_species(preset)
    assert species.description
    assert species.tags


def test_no_generator_tests_for_a_species():
    comparison = re.compile(r"species\s*(==|!=|in\b|not in\b)\s*[\"'(\[{]")
    assert SOURCES
    assert [file.name for file in SOURCES if comparison.search(file.read_text(encoding="utf-8"))] == []


def test_a_name_gives_one_code_however_its_accents_are_spelt(tmp_path):
    def code(name):
        (tmp_path / "a.toml").write_text(f'extends = "oak"\nname = "{name}"', encoding="utf-8")
        return vx.encode(tmp_path / "a.toml", seed=1)

    assert code("Ch\u00eane") == code("Che\u0302ne") != code("Chene \U0001f468\u200d\U0001f3a8")


def test_the_example_is_a_low_heap_at_life_size():
    model = vx.generate(Path(__file__).parents[1] / "examples/scree.toml", seed=1).model
    assert model.size[1] / model.voxels_per_metre == pytest.approx(0.6, abs=0.2)
    assert model.size[0] > 2 * model.size[1]
