"""The file formats, on our own generators' models."""

import json
import warnings

import nbtlib
import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from voxolith_formats import fill_solid, load, save

PRESETS = [preset for generator in vx.generators().values() for preset in generator.presets]
COVER = ["turf", "sedge", "bracken", "clover", "moss", "leaf litter", "twigs", "pine cones", "roots", "driftwood"]
COVER += ["shells", "scree", "river stones"]
SEASONS = ["spring", "summer", "autumn", "winter"]
WOODS = {"oak": "oak", "maple": "dark_oak", "birch": "birch", "spruce": "spruce", "pine": "spruce"}
TURNED = {f"{color}_{block}" for color in ("yellow", "orange", "red") for block in ("wool", "terracotta", "concrete")}
TURNED |= {"brown_wool", "honeycomb_block"}
TEARDOWN = {"stone": range(41, 57), "wood": range(57, 73)}


@pytest.fixture
def blocks_of(tmp_path):
    def export(name, values=None, scale=10):
        save(
            vx.generate(name, seed=1, values=values, height="design", voxels_per_metre=scale), tmp_path / "model.schem"
        )
        states = nbtlib.load(tmp_path / "model.schem", gzipped=True)["Palette"]
        assert not any("distance=7" in state for state in states)  # which would decay at once
        return {state.removeprefix("minecraft:").partition("[")[0] for state in states} - {"air"}

    return export


@pytest.mark.parametrize("season", SEASONS)
@pytest.mark.parametrize(("tree", "wood"), WOODS.items())
def test_a_tree_has_its_own_log_and_leaves(blocks_of, tree, wood, season):
    blocks = blocks_of(tree, {"look.season": season, "shape.height": 96}, scale=2)
    is_bare = season == "winter" and wood != "spruce"
    if season == "autumn" and wood != "spruce":
        assert len(blocks & TURNED) >= 2
        blocks = blocks - TURNED | {f"{wood}_leaves"}
    others = {block for block in blocks if not block.endswith(("_leaves", "_fence", "_wall"))}
    assert others - {"snow", "brown_terracotta"} == {f"{wood}_wood"}
    assert (f"{wood}_leaves" in blocks) != is_bare
    assert ("snow" in blocks) == (season == "winter")


@pytest.mark.parametrize(
    ("name", "values", "expected", "wrong"),
    [
        ("bush", {"look.season": "autumn"}, "orange_terracotta", "cherry_leaves"),
        ("flowering", {}, "cherry_leaves", "pink_wool"),
        ("bramble", {}, "purple_concrete", "gray_concrete"),
        ("grass", {"look.seedHeads": 0.5}, "hay_block", "pink_wool"),
        ("fly agaric", {}, "red_mushroom_block", "white_wool"),
        ("penny bun", {}, "brown_mushroom_block", "red_mushroom_block"),
        ("sandstone", {}, "smooth_sandstone", "stone"),
        ("boulder", {}, "stone", "smooth_sandstone"),
    ],
)
def test_other_models_get_fitting_blocks(blocks_of, name, values, expected, wrong):
    assert blocks_of(name, values) & {expected, wrong} == {expected}


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_teardown_finds_each_material_in_its_range(preset, tmp_path):
    entity = vx.generate(preset, seed=1, voxels_per_metre=10)
    save(entity, tmp_path / "model.vox", palette="teardown")
    indices = np.concatenate(list(palette_indices_in((tmp_path / "model.vox").read_bytes())))
    counts = entity.model.role_counts()
    assert len(indices) == entity.model.count()
    for substance, material in TEARDOWN.items():
        expected = sum(counts[role.id] for role in entity.model.roles if role.substance == substance)
        assert np.isin(indices, material).sum() == expected
    assert load(tmp_path / "model.vox").model.digest() == entity.model.digest()


def palette_indices_in(vox):
    place = 20  # past the file's header and MAIN's
    while place < len(vox):
        length = int.from_bytes(vox[place + 4 : place + 8], "little")
        if vox[place : place + 4] == b"XYZI":
            yield np.frombuffer(vox, np.uint8, length - 4, place + 16)[3::4]
        place += 12 + length


@pytest.mark.parametrize(
    ("name", "values", "metres_up", "inside"),
    [("oak", {"shape.height": 128}, 2.6, "wood.heart"), ("boulder", {}, 1, "rock.mid")],
)
def test_solid_fills_the_middle(name, values, metres_up, inside):
    shell = vx.generate(name, seed=1, values=values, voxels_per_metre=20)
    middle = tuple(np.add(shell.model.anchor, (0, 20 * metres_up, 0)).astype(int))
    assert shell.model.to_dense()[middle] == 0
    assert ["air", *(role.id for role in shell.model.roles)][fill_solid(shell).model.to_dense()[middle]] == inside


def test_a_fine_tree_reads_back(tmp_path):
    tree = vx.generate("birch", seed=1, values={"shape.height": 60}, voxels_per_metre=50)
    for suffix in ("vox", "npz", "glb"):
        save(tree, tmp_path / f"tree.{suffix}")
    assert load(tmp_path / "tree.vox").model.digest() == load(tmp_path / "tree.npz").model.digest()
    assert load(tmp_path / "tree.npz").model.digest() == tree.model.digest()
    positions, _ = tree.model.voxels()
    in_metres = (np.array([positions.min(axis=0), positions.max(axis=0) + 1]) - tree.model.anchor) / 50
    assert trimesh.load(tmp_path / "tree.glb", process=False).bounds == pytest.approx(in_metres, abs=1e-4)


def triangles_by_call(path):
    """Count the triangles of each primitive in a .glb."""
    with path.open("rb") as file:
        document = json.loads(file.read(int.from_bytes(file.read(20)[12:16], "little")))
    primitives = [primitive for mesh in document["meshes"] for primitive in mesh["primitives"]]
    return [document["accessors"][primitive["indices"]]["count"] // 3 for primitive in primitives]


@pytest.mark.parametrize(
    ("mesh", "scale", "triangles", "megabytes"),
    [("cutout", 10, 45_000, 4), ("cutout", 5, 10_000, 1), ("opaque", 10, 350_000, 20)],
)
def test_the_oak_is_light(tmp_path, mesh, scale, triangles, megabytes):
    oak = vx.generate("oak", seed=1, voxels_per_metre=scale)
    (path,) = save(oak, tmp_path / "oak.glb", mesh=mesh, wind=mesh == "cutout")
    assert sum(triangles_by_call(path)) <= triangles
    assert path.stat().st_size <= megabytes * 1e6


@pytest.mark.parametrize("preset", COVER)
def test_what_lies_about_by_the_thousand_is_a_few_hundred_triangles(tmp_path, preset):
    (path,) = save(vx.generate(preset, seed=1, voxels_per_metre=32), tmp_path / "a.glb", mesh="cutout")
    assert sum(triangles_by_call(path)) <= 450


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_one_draw_call_and_cut_out_a_fifth_of_the_triangles(tmp_path, preset):
    entity = vx.generate(preset, seed=1)
    full, opaque, cutout = (
        triangles_by_call(*save(entity, tmp_path / "a.glb", mesh=mesh)) for mesh in ("roles", "opaque", "cutout")
    )
    assert (len(opaque), len(cutout)) == (1, 1)
    assert sum(cutout) <= sum(full) / 5


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_fit_for_a_game(tmp_path, preset):
    entity = vx.generate(preset, seed=1, height="life")
    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
        paths = save(entity, tmp_path / "a.glb", game=True)
    points = (entity.model.voxels()[0] + 0.5 - entity.model.anchor) / entity.model.voxels_per_metre
    for level, path in enumerate(paths[:3]):
        (low, high), voxel = trimesh.load(path, process=False).bounds, 2**level / entity.model.voxels_per_metre
        # A coarse level may lose the thinnest tips.
        assert ((low - voxel < points) & (points < high + voxel)).all(axis=1).mean() > 0.95
        assert (np.maximum(points.min(axis=0) - low, high - points.max(axis=0)) < 3 * voxel).all()
    if entity.kind == "groundcover":
        assert (len(paths), ["gets no collider" in str(remark.message) for remark in remarks]) == (3, [True])
    else:
        assert remarks == []
        assert 0 < sum(triangles_by_call(paths[3])) <= 300


@pytest.mark.parametrize("suffix", ["glb", "obj", "tscn"])
@pytest.mark.parametrize(("name", "metres", "scale"), [("grass", 0.3, None), ("birch", 4, 12.5)])
def test_a_mesh_is_as_tall_as_was_asked(tmp_path, suffix, name, metres, scale):
    entity = vx.generate(name, seed=1, height=metres, voxels_per_metre=scale)
    (path, *_) = save(entity, tmp_path / f"a.{suffix}", lods=1, collider=False)
    if suffix == "tscn":
        height = float(path.read_text().partition('"aabb": AABB(')[2].split(",")[4])
    else:
        height = trimesh.load(path, process=False).extents[1]
    assert height == pytest.approx(metres, abs=max(0.03 * metres, 1.001 / entity.model.voxels_per_metre))
