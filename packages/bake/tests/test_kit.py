"""Reading a kit: what it stands for, and what is refused before any work."""

from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_bake._kit import read_kit

KIT = """formats = ["glb", "png"]
scales = [10, 5]

[[asset]]
name = "keep"
seeds = [1, 2, 3]
set = { "shape.halfWidth" = 3 }
vary = { "look.season" = ["summer", "autumn"], "shape.height" = [8], "look.wear" = [0.25] }
"""
HEAD = 'formats = ["vox"]\n[[asset]]\nname = "keep"\n'


def test_every_combination_has_a_name_and_a_code(kit):
    kit(KIT)
    jobs = read_kit("kit.toml")
    assert [job.paths for job in jobs] == [
        tuple(f"keep_seed-{seed}_season-{season}_wear-0.25_height-8_{scale}vpm.{suffix}" for suffix in ("glb", "png"))
        for seed in (1, 2, 3)
        for season in ("summer", "autumn")
        for scale in (10, 5)
    ]
    values = {"shape.halfWidth": 3, "shape.height": 8, "look.season": "autumn", "look.wear": 0.25}
    assert (jobs[-1].code, jobs[-1].scale) == (vx.encode("keep", seed=3, values=values), 5)


@pytest.mark.parametrize(
    "data",
    [
        KIT.encode("utf-8-sig"),
        KIT.encode("utf-16"),
        KIT.replace("\n", "\r\n").encode(),
        KIT.replace('"shape.halfWidth"', "shape.half_width")
        .replace('"look.season"', "look.season")
        .replace('"look.wear"', "look.wear")
        .replace('"shape.height"', "shape.height")
        .encode(),
        KIT.replace("[1, 2, 3]", "3").replace('"glb"', '".GLB"').replace("keep", "Test/Tower").encode(),
        f"version = 1\n{KIT}".encode(),
        KIT.replace("formats", "Formats").replace("[[asset]]", "[[ASSET]]").replace("[10, 5]", "[10.0, 5]").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "CRLF", "dotted keys", "other spellings", "its version", "case and decimals"],
)
def test_how_it_is_written_changes_nothing(kit, data):
    kit(KIT)
    Path("other.toml").write_bytes(data)
    assert read_kit("other.toml") == read_kit("kit.toml")


def test_a_share_code_keeps_its_seed_and_values(kit):
    code = vx.encode("low wall", seed=77, values={"look.wear": 0.33})
    kit(HEAD.replace("keep", code))
    (job,) = read_kit("kit.toml")
    assert (job.code, job.paths) == (code, (f"low-wall-{vx.fingerprint(code)}_seed-77_10vpm.vox",))


def test_an_entry_overrides_the_top(kit):
    kit(f'seeds = 2\n{HEAD}[[asset]]\nname = "keep"\nid = "Tür 2"\nseeds = [9]\nscales = [2]\nformats = ["npz"]')
    paths = [path for job in read_kit("kit.toml") for path in job.paths]
    assert paths == ["keep_seed-1_10vpm.vox", "keep_seed-2_10vpm.vox", "Tür 2_seed-9_2vpm.npz"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seed = 3", "Unknown key 'seed'. Did you mean 'seeds'?"),
        ("seeds = 0", "seeds: Expected a count from 1 up"),
        ("seeds = true", "seeds: expected a whole number or a list, not true or false"),
        ("seeds = []", "seeds: Expected a list such as [1, 2, 3], not []."),
        ("seeds = [-1]", "seeds: A seed is a whole number from 0"),
        ("seeds = [0, 1]", "seeds: 1 means the same as an earlier item, 0."),
        ("scales = [300]", "scales: A model of this size has no scale 300."),
        ('scales = ["10"]', "scales[0]: expected a number, not text."),
        ('height = "tall"', "height: A height is 'life', 'design' or a number of metres"),
        ("game = true", "options: game is for .glb or .tscn files"),
        ('options.palette = "absent.hex"', "options: Cannot read the palette absent.hex"),
        ('formats = ["fbx"]', "formats: Unknown format 'fbx'."),
        ("set = { shape.height = 99 }", "set: shape.height must be a whole number from 4 to 40, not 99."),
        ("set = { look.wear = nan }", "set: look.wear must be a number from 0 to 1, not nan."),
        ("set = { height = 9 }", "set: Unknown parameter 'height'. Did you mean 'shape.height'?"),
        ('set = { shape.height = 9, "shape.height" = 8 }', "set: shape.height is given twice."),
        ("set = 3", "set: expected a table"),
        ('vary = { look.season = "summer" }', "vary: look.season: Expected a list"),
        ('vary = { look.season = ["fall"] }', "vary: look.season: Unknown look.season option 'fall'."),
        ("set.look.wear = 1\nvary.look.wear = [0]", "vary: look.wear is varied, so set may not name it too."),
        ('colors = { roof = "#ff0000" }', "colors: Unknown role 'roof'."),
        ('colors = { core = "red" }', "colors: core: 'red' is not a colour"),
        ('solid = "yes"', "solid: expected true or false"),
        ("options = { vertex_colors = true }", "options: vertex_colors is for .glb files"),
        ('options = { palette = "doom" }', "options: Unknown palette 'doom'."),
        ('formats = ["schem"]\noptions.blocks = "blocks.toml"', "options: blocks: expected a table"),
        ('formats = ["schem"]\noptions.blocks.roof = "stone"', "options: Unknown role or substance 'roof'."),
    ],
)
def test_an_error_names_the_entry_and_the_key(run, kit, line, message):
    kit(f'{HEAD}[[asset]]\nname = "low wall"\n{line}')
    status, out, err = run("bake kit.toml -o out")
    assert (status, out) == (2, "")
    assert err.startswith(f"voxolith: kit.toml: asset 2 ('low wall'): {message}")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A kit needs at least one entry"),
        (HEAD.replace("[[asset]]", "[asset]"), "with both brackets"),
        (HEAD.replace('"keep"', "keep"), "not valid TOML: Invalid value (at line 3, column 8)"),
        (HEAD.replace("keep", "kep"), "asset 1 ('kep'): name: Unknown preset or generator 'kep'."),
        (HEAD.replace('name = "keep"', ""), "asset 1: Missing the key 'name'"),
        (HEAD.replace('formats = ["vox"]', ""), "asset 1 ('keep'): formats: Name some"),
        (f"version = 3\nnovelty = 1\n{HEAD}", "version: This release reads kits up to version 2, not 3"),
        (f"{HEAD}seeds = 4000000000", "4,000,000,000 models, over the limit of 100,000"),
        (f'{HEAD}[[asset]]\nname = "keep"\nid = "KEEP"', "id: The name KEEP_seed-1_10vpm is taken by asset 1"),
        (f'{HEAD}id = "{"x" * 300}"', "is too long"),
        *[(f"{HEAD}id = '{text}'", "id: An id is letters") for text in ("../up", "/top", "a\\b", "C:d", "", ".bake")],
    ],
)
def test_a_kit_that_cannot_work_is_refused(run, kit, text, message):
    kit(text)
    status, _, err = run("bake kit.toml -o out")
    assert status == 2
    assert message in err
    assert [path.name for path in Path().iterdir()] == ["kit.toml"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("missing.toml -o out", "Cannot read missing.toml"),
        ("kit.toml -o kit.toml", "Cannot bake into kit.toml: it is not a folder."),
        ("kit.toml -o out --jobs 0", "jobs must be a whole number from 1 up"),
        ("kit.toml -o out --jobs 2 --scheduler 127.0.0.1:1", "jobs is for this machine."),
        ("kit.toml -o a -o b", "-o may be given only once"),
    ],
)
def test_mistakes_on_the_command_line(run, kit, line, message):
    kit(HEAD)
    status, _, err = run(f"bake {line}")
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    ("lines", "name", "height"),
    [
        ("scales = [2.5]", "keep_seed-1_2.5vpm.glb", None),
        ("height = 3", "keep_seed-1_native.glb", 3),
        ('height = "life"\nscales = [20]', "keep_seed-1_20vpm.glb", "life"),
        ("game = true", "keep_seed-1_native.glb", "life"),
        ("options.game = true\nheight = 3", "keep_seed-1_native.glb", 3),
    ],
)
def test_heights_and_scales(kit, lines, name, height):
    kit(HEAD.replace("vox", "glb") + lines)
    (job,) = read_kit("kit.toml")
    assert (job.paths, vx.decode(job.code).height) == ((name,), height)
