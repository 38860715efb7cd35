import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from tools.engines.godot import find_godot, run_headless
from tools.landscapes.standing import View
from tools.landscapes.visiting import visit
from voxolith_formats import save
from voxolith_scatter import scatter

pytestmark = pytest.mark.slow

GAME = Path("game")
PHYSICS = ["GodotPhysics3D", "Jolt Physics"]


@pytest.fixture(autouse=True)
def godot(engine_needed):
    with engine_needed():
        find_godot()


def add_settings(text):
    with (GAME / "project.godot").open("a") as file:
        file.write(text)


@pytest.mark.parametrize("physics", PHYSICS)
def test_a_player_crosses_a_bridge_swims_and_is_stopped_by_a_rock(level, physics):
    scatter(level, seed=1).save(godot=GAME)
    add_settings(f'[physics]\n3d/physics_engine="{physics}"\n')
    walks = ["way", [(40, 10), (50, 10), (60, 10)], [(74, 20), (86, 20)]]
    found = visit(GAME, places=[(20, 20), (50.5, 5), (30, 5)], walks=walks)
    (bridge, swim, stopped), (tree, river, lawn) = found.walks, found.answers
    assert (bridge["reached"], swim["reached"], stopped["reached"]) == (bridge["points"], 3, 1)
    assert bridge["deepest_in_water"] == 0
    assert 1 < swim["deepest_in_water"] < 1.7
    assert max(walk["deepest"] for walk in found.walks) < 0.1
    assert stopped["end"][0] == pytest.approx(80 - 0.3 - 0.3, abs=0.15)
    assert tree["solid"] > tree["ground"] + 2
    assert (river["ground"], river["water"], river["is_in_water"]) == (pytest.approx(1.6, abs=0.01), 3.5, True)
    assert (lawn["ground"], lawn["water"], lawn["is_in_water"]) == (4, None, False)
    assert found.sites == ["camp"]


@pytest.mark.parametrize("physics", PHYSICS)
def test_collision_matches_the_drawn_triangles_at_cliffs(physics):
    x, z = np.mgrid[:33, :21]
    Image.fromarray((65535 * (x + 0.6 * z > 20)).astype(np.uint16).T).save("cliff.png")
    scatter({}, seed=1, area=(32, 20), ground="cliff.png", relief=10).save(godot=GAME)
    add_settings(f'[physics]\n3d/physics_engine="{physics}"\n')
    along, across = np.random.default_rng(1).uniform((1, -1), (19, 1), (40, 2)).T
    answers = visit(GAME, places=np.stack([20 - 0.6 * along + across, along], axis=1).tolist()).answers
    assert sum(1 < one["ground"] < 9 for one in answers) > 10
    assert [one["solid"] for one in answers] == pytest.approx([one["ground"] for one in answers], abs=0.05)


def test_a_moved_folder_opens_in_the_editor_with_all_its_scripts_typed(world):
    scatter(world, seed=2).save(godot="written")
    shutil.copytree("written", GAME / "some/where", ignore=shutil.ignore_patterns("project.godot"))
    add_settings("config_version=5\n[debug]\ngdscript/warnings/untyped_declaration=2\n")
    run_headless(GAME, "--import")
    run_headless(GAME, "--editor", "res://some/where/world/play/play.tscn", "--quit-after", "30")
    places = [(x, z) for x in range(10, 300, 40) for z in range(10, 260, 40)]
    assert {one["biome"] for one in visit(GAME, places=places, folder="some/where/").answers} == {"wood", "stones"}


def test_the_ground_has_no_cracks_or_pops_and_quality_trades_triangles():
    red = {"colors": ["#ff0000"]}
    ground = {"relief": 90, "hill_size": 120, "ridges": 1, "ledges": 6, "bedrock": red, "surfaces": {"all": red}}
    scatter({"ground": ground}, seed=1, area=(400, 400)).save(godot=GAME)
    views = [View(200.3, 190.6, 40, -89, 3), View(131.9, 255.9, 10, -89, 14), View(64.1, 64.1, 70, -89, 330)]
    views += [View(x, 256, 80, -20, 6) for x in (255.9999, 256.0001)]  # between these, four rings move
    frames = visit(GAME, views, size=(400, 400), renderer="gl_compatibility").frames
    before, after = (np.asarray(frame.picture, int) for frame in frames[3:])
    assert (np.abs(before - after).max(axis=2) > 12).mean() < 0.01
    for frame in frames[:3]:
        reds, _, blues = np.asarray(frame.picture, int).reshape(-1, 3).T
        assert (reds > blues).all()  # the sky is blue in every direction
    (light,) = visit(GAME, views[:1], size=(40, 40), renderer="gl_compatibility", quality=0.25).frames
    assert light.seen.triangles < frames[0].seen.triangles


def test_a_wall_casts_its_shadow_and_loose_stones_are_of_the_bedrock():
    Image.fromarray(np.tile(65535 * (np.abs(np.arange(81) - 40) < 3), (41, 1)).astype(np.uint16)).save("wall.png")
    ground = {"bedrock": {"colors": ["#0000ff"]}, "surfaces": {"all": {"colors": ["#808080"], "substance": "stone"}}}
    scatter({"ground": ground}, seed=1, area=(80, 40), ground="wall.png", relief=20).save(godot=GAME)
    views = [View(40, 20, 0, -89, 30), View(25, 15, 0, -89, 4)]
    above, close = (np.asarray(frame.picture, int) for frame in visit(GAME, views, renderer="gl_compatibility").frames)
    sunward, behind, beyond = (np.median(above[75:105, x : x + 12, 0]) for x in (115, 185, 250))
    assert behind < 0.8 * min(sunward, beyond)
    assert 0.002 < (close[..., 2] > close[..., 0] + 30).mean() < 0.5


@pytest.mark.parametrize(("substance", "parts"), [("leaf", True), ("stone", False)])
def test_leaves_part_at_the_eye(substance, parts):
    curtain = vx.DenseModel(np.ones((60, 40, 1), np.uint8), [vx.Role("red", "Red", (1, 0, 0), substance)], (30, 0, 0))
    save(vx.Entity("curtain", "prop", curtain), "curtain.npz")
    scene = {"props": {"curtain": {"model": "curtain.npz", "at": [10, 10]}}}
    scatter(scene, seed=1, area=(20, 20), ground="flat").save(godot=GAME)
    frames = visit(GAME, [View(10, 10.6, 0), View(10, 13, 0)], renderer="gl_compatibility").frames
    middles = np.array([frame.picture for frame in frames], int)[:, 30:65, 130:190]  # above its mirror images
    close, back = (middles[..., 0] > middles[..., 1] + 60).mean(axis=(1, 2))
    assert close == (0 if parts else 1)
    assert back > 0.6


def test_the_sky_has_the_scenes_skyline_and_hour():
    def skies(**sky):
        scatter({"sky": sky}, seed=1, area=(20, 20), ground="flat").save(godot=GAME)
        frames = visit(GAME, [View(10, 10, yaw) for yaw in (-90, 90)], renderer="gl_compatibility").frames
        return np.array([frame.picture for frame in frames], int)[:, :88]

    bare, mesas, morning = skies(skyline="none"), skies(skyline="mesas"), skies(skyline="none", hour=8)
    is_hidden = np.abs(bare - mesas).max(axis=3) > 8
    assert is_hidden[:, -4:].mean() > 0.3
    assert not is_hidden[:, :40].any()
    (east, west), (early_east, early_west) = (np.median(sky[..., 0], axis=(1, 2)) for sky in (bare, morning))
    assert west > east
    assert early_east > early_west
