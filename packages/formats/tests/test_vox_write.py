"""What someone else's reader finds in our .vox files."""

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import load, save


def expected_world(model):
    positions, values = model.voxels()
    cells = (positions - np.floor(model.anchor).astype(int)).tolist()
    return {(x, -z - 1, y): value for (x, y, z), value in zip(cells, values.tolist(), strict=True)}


def test_arms_keep_their_handedness(arms, their_vox, tmp_path):
    save(arms, tmp_path / "arms.vox")
    world = their_vox(tmp_path / "arms.vox")["world"]
    red, green, blue, white = (np.mean([c for c in world if world[c] == index], axis=0) for index in (1, 2, 3, 4))
    assert white.tolist() == [0, -1, 0]
    assert [(arm - white).tolist() for arm in (red, green, blue)] == [[2, 0, 0], [0, 0, 3], [0, -5, 0]]
    assert np.linalg.det([red - white, green - white, blue - white]) > 0


def test_the_first_and_last_indices_have_their_colours(entity_of, their_vox, tmp_path):
    save(entity_of([[[1]], [[255]]]), tmp_path / "ends.vox")
    file = their_vox(tmp_path / "ends.vox")
    assert file["world"] == {(0, -1, 0): 1, (1, -1, 0): 255}
    assert (file["colors"][1], file["colors"][255]) == ((1, 254, 7), (255, 0, 249))


@pytest.mark.parametrize("axis", [0, 1, 2])
@pytest.mark.parametrize("length", [255, 256, 257, 513])
def test_long_models_lose_nothing(entity_of, their_vox, tmp_path, axis, length):
    data = np.random.default_rng(length).integers(1, 200, np.roll([length, 2, 3], axis))
    entity = entity_of(data, anchor=(1.5, 0, 1), sparse=bool(length % 2))
    save(entity, tmp_path / "long.vox")
    file = their_vox(tmp_path / "long.vox")
    assert file["world"] == expected_world(entity.model)
    assert len(file["size"]) == -(-length // 256)
    assert max(max(size.values()) for size in file["size"]) <= 256


def test_a_wide_model_lies_inside_the_editors_world(entity_of, their_vox, tmp_path):
    save(entity_of(np.ones((1500, 1, 1)), anchor=(750, 0, 0)), tmp_path / "wide.vox")
    across = [x for x, _, _ in their_vox(tmp_path / "wide.vox")["world"]]
    assert (min(across), max(across), len(across)) == (-750, 749, 1500)


def test_a_huge_box_warns_and_writes_only_the_tiles_in_use(far_apart, their_vox, tmp_path):
    with pytest.warns(vx.VoxolithWarning, match="100000x100000x100000.*world ends"):
        save(far_apart, tmp_path / "far.vox")
    file = their_vox(tmp_path / "far.vox")
    assert file["world"] == expected_world(far_apart.model)
    assert len(file["size"]) == 2


def test_notes_name_the_roles_and_hold_the_code(arms, their_vox, tmp_path):
    save(arms, tmp_path / "arms.vox")
    notes = their_vox(tmp_path / "arms.vox")["note"]["colorNames"]
    assert notes == ["AQ-a-share-code", *[""] * 30, "Red, Green, Blue, White"]
    assert (tmp_path / "arms.vox").read_bytes()[:8] == b"VOX \x96\0\0\0"


def test_no_note_is_longer_than_a_reader_can_hold(entity_of, tmp_path):
    entity = entity_of([[[1]]], roles=[vx.Role("a", "é" * 200, (1, 0, 0))], code="A" * 255)
    (path,) = save(entity, tmp_path / "a.vox")
    notes = path.read_bytes().partition(b"NOTE")[2].partition(b"VXLT")[0][12:]
    assert notes == bytes(4 * 31) + (254).to_bytes(4, "little") + "é".encode() * 127
    assert load(path).code == entity.code


def test_teardown_takes_each_substance_from_its_range(entity_of, their_vox, tmp_path):
    substances = ["wood", "leaf", "stone", "soil", "wood", "moss", "snow"]
    roles = [vx.Role(f"r{n}", "Role", (n / 255, 0, 0), substance) for n, substance in enumerate(substances)]
    save(entity_of([[range(1, 8)]], roles=roles), tmp_path / "game.vox", palette="teardown")
    file = their_vox(tmp_path / "game.vox")
    indices = [file["world"][0, -z - 1, 0] for z in range(7)]
    assert indices == [57, 9, 41, 25, 58, 10, 26]
    assert [file["colors"][index][0] for index in indices] == list(range(7))


def test_teardown_merges_the_rarest_of_too_many_roles(entity_of, their_vox, tmp_path):
    roles = [vx.Role(f"r{n}", "Role", (n * n / 400, 0, 0), "stone") for n in range(1, 18)]
    values = [value for value in range(1, 18) for _ in range(1 if value == 5 else 2)]
    with pytest.warns(vx.VoxolithWarning, match="the 1 least used"):
        save(entity_of([[values]], roles=roles), tmp_path / "game.vox", palette="teardown")
    world = their_vox(tmp_path / "game.vox")["world"]
    assert set(world.values()) == set(range(41, 57))
    assert world[0, -values.index(5) - 1, 0] == world[0, -values.index(4) - 1, 0]


def test_teardown_warns_of_a_scale_that_is_not_its_own(entity_of, tmp_path):
    with pytest.warns(vx.VoxolithWarning, match="5 times its true size"):
        save(entity_of([[[1]]], scale=50), tmp_path / "game.vox", palette="teardown")
