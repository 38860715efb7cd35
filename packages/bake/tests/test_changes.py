"""Baking again says which files have other voxels, and why."""

from dataclasses import replace
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_formats import load

KIT = 'formats = ["vox", "npz"]\nscales = [20]\n[[asset]]\nname = "folly"\n'


def test_an_upgrade_is_named_with_the_number_of_files(run, kit, bake_here, folly):
    def build(params, rng):
        return folly.build(params, rng.branch("new") if rng.state == 1 else rng)

    kit(KIT + "seeds = 2")
    assert bake_here().changed == {}
    vx.register(replace(folly, version="1.1.0", build=build))
    out = run("bake kit.toml -o out --jobs 1").out
    assert "4 baked" in out
    assert "2 files have other voxels than before: test/folly was 1.0.0 and is now 1.1.0. For the old voxels" in out


@pytest.mark.parametrize(
    ("line", "reasons"),
    [
        ("set.look.wear = 1", {"the values, the height or the species changed."}),
        ("solid = true", {"solid changed."}),
        ('colors.core = "#000000"', set()),
    ],
)
def test_a_change_in_the_kit(kit, bake_here, line, reasons):
    kit(KIT)
    bake_here()
    kit(KIT + line)
    assert set(bake_here().changed.values()) == reasons


def test_the_files_that_a_kit_names_lie_beside_it_and_are_watched(bake_here):
    def color():
        return vx.hex_color(load("out/old-keep_seed-1_10vpm.npz").model.roles[0].color)

    Path("art/species").mkdir(parents=True)
    kit = "formats = ['npz']\n[[asset]]\nname = 'species\\Old Keep.toml'\n"
    Path("art/kit.toml").write_text(kit)
    for shell in ("#102030", "#a03020"):
        Path("art/species/Old Keep.toml").write_text(f'extends = "keep"\ncolors.shell = "{shell}"')
        bake_here("art/kit.toml")
        assert color() == shell
    assert bake_here("art/kit.toml").baked == []
    Path("art/kit.toml").write_text(kit + 'options.palette = "one.hex"')
    for only in ("#00ff00", "#0000ff"):
        Path("art/one.hex").write_text(only)
        bake_here("art/kit.toml")
        assert color() == only
