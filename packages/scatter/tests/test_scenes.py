from importlib.metadata import entry_points
from pathlib import Path

import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_scatter import BIOMES, WORLDS, biome_toml, scatter
from voxolith_scatter._library._variants import plan_variants
from voxolith_scatter._scenes import read_scene

SCENE = (
    'season = "autumn"\n[ground]\nkind = "flat"\n[layers.low_plants]\nspecies = ["sprig"]\ndensity = 9\nscale = 10\n'
)


def from_file(content):
    Path("scene.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return scatter("scene.toml", seed=1, area=(10, 10)).record()


def test_there_are_eight_biomes():
    assert BIOMES == ("alpine", "boreal-forest", "desert", "jungle", "meadow", "savanna", "temperate-forest", "wetland")


@pytest.mark.parametrize("biome", BIOMES + WORLDS)
def test_a_biome_is_legal_in_every_season_and_names_what_it_needs(biome):
    owners = {point.load().id: point.dist.name for point in entry_points(group="voxolith.generators")}
    scenes = [read_scene(biome, {"season": season}) for season in ("spring", "summer", "autumn", "winter")]
    variants = [variant for scene in scenes for layer in plan_variants(scene, 1).values() for variant in layer.values()]
    used, named = {owners[variant.state.generator] for variant in variants}, set(scenes[0].needs)
    assert used == named if biome in BIOMES else used <= named


def test_a_printed_biome_is_that_biome():
    Path("meadow.toml").write_text(biome_toml("Meadow"))
    assert read_scene("meadow.toml", {}) == read_scene("meadow", {})


def test_a_scene_extends_a_biome_key_by_key():
    changes = {"Extends": "Temperate Forest", "Layers": {"Young-Trees": {"Density": 0}, "ferns": {"density": 1}}}
    base, scene = read_scene("temperate-forest", {}), read_scene(changes, {})
    assert (scene.layers["ferns"].density, scene.layers["ferns"].shade) == (1, base.layers["ferns"].shade)
    assert set(plan_variants(base, 1)) - set(plan_variants(scene, 1)) == {"young_trees"}


@pytest.mark.parametrize(
    "content",
    [
        SCENE.upper(),
        SCENE.replace("_", "-").replace("\n", "\r\n\r\n"),
        SCENE.encode("utf-16"),
        SCENE.encode("utf-8-sig"),
    ],
)
def test_a_scene_reads_alike_however_it_was_saved(content):
    assert from_file(content)["placements"] == from_file(SCENE)["placements"]


def test_the_season_reaches_the_plants():
    assert vx.decode(from_file(SCENE)["assets"]["sprig-1"]["code"]).values["season"] == "autumn"


def test_paths_count_from_the_scene_file():
    Path("far").mkdir()
    Path("far/mine.toml").write_text('extends = "sprig"\nname = "my sprig"')
    Image.new("L", (2, 2), 255).save("far/mask.png")
    Path("far/scene.toml").write_text('mask = "mask.png"\n' + SCENE.replace('"sprig"', '"mine.toml"'))
    assert list(scatter("far/scene.toml", seed=1, area=(10, 10)).record()["assets"]) == ["my-sprig-1"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# nothing", "The file is empty"),
        ("[layers", "scene.toml: This is not valid TOML"),
        ('extends = "tundra"', "extends: Unknown biome or world 'tundra'"),
        (SCENE + "densty = 3", "Did you mean 'density'"),
        (SCENE + "Density = 3", "given twice"),
        (SCENE + "shade = [1, 0]", r"layers.low_plants: shade .* write \[0, 1\]"),
        (SCENE + "spacing = nan", "expected a number"),
        (SCENE + "moisture = [0, 1]", "Only a world has moisture"),
        ('extends = "scene.toml"', "or in a circle"),
        ("[biomes.medow]", "biomes.medow: Unknown biome or world 'medow'"),
        ("[biomes.valley]", "only a biome can be part of one"),
        ("[biomes.meadow]\nshade = [0, 1]", "cannot depend on shade"),
        ("[land]\n" + SCENE.partition("\n")[2] + 'biome = "moor"', "Unknown biome of this scene"),
        ("[ground]\nrelief = 1001", r"ground.relief: expected a number <= 1000"),
        (SCENE + 'near = "low plants"', "Unknown earlier layer"),
        (SCENE + "downhill = true", "needs near"),
        (SCENE + "values = { girth = 3 }", "layers.low_plants: .*girth"),
        (SCENE.replace("sprig", "sprog"), "Did you mean 'sprig'"),
        ('needs = ["numpy", "elm-trees"]\n' + SCENE.replace("sprig", "elm"), "has 'elm'. Install .*: elm-trees.$"),
        ('[ground.surfaces.mud]\ncolors = ["brown"]', "ground.surfaces.mud: 'brown' is not a colour"),
        ("[ground]\nstream_width = 3", "needs ground.water"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(content, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        from_file(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"area": (4001, 5)}, "each from 1 to 4,000"),
        ({"area": (0, 5)}, "An area is two whole numbers"),
        ({"area": (2.5, 5)}, "An area is two whole numbers"),
        ({"origin": (1e9, 0)}, "An origin is"),
        ({"seed": -1}, "A seed is"),
        ({"season": "monsoon"}, "season: invalid choice"),
        ({"ground": "hilly"}, "Unknown ground 'hilly'"),
        ({"ground": "missing.png"}, "height map missing.png: No such file"),
        ({"mask": "text.png"}, "it is not a PNG"),
        ({"mask": "cut.png"}, "Cannot read the mask cut.png: "),
        ({"mask": "vast.png"}, "over the limit of 8193x8193 pixels"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_generated(scene, monkeypatch, options, cause):
    Path("text.png").write_text("hello")
    Image.effect_noise((64, 64), 60).save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:900])
    if options.get("mask") == "vast.png":
        Image.new("1", (9000, 9000)).save("vast.png")
    monkeypatch.delattr(vx, "generate")
    with pytest.raises(vx.VoxolithError, match=cause):
        scatter(scene, **options)
