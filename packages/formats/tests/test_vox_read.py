"""Reading .vox files: real ones, and ones put together here a chunk at a time."""

import json
import os
import tracemalloc
import zlib
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest

import voxolith_engine as vx
from packages.formats.tests.vox_bytes import DOT, REDS, chunk, group, ints, model, pairs, shape, transform, vox
from voxolith_formats import load, save

REAL_FILES = Path(os.environ.get("REAL_VOX_FILES", ""))


@pytest.fixture
def read(tmp_path):
    def run(data):
        (tmp_path / "scene.vox").write_bytes(data)
        return load(tmp_path / "scene.vox")

    return run


def in_their_axes(entity):
    """Give each voxel's colour by its cell, counted from the corner of the box."""
    positions, values = entity.model.voxels()
    cells = positions[:, [0, 2, 1]] * (1, -1, 1)
    colors = [tuple(round(255 * part) for part in role.color) for role in entity.model.roles]
    return {tuple(cell): colors[value - 1] for cell, value in zip((cells - cells.min(0)).tolist(), values, strict=True)}


def reds(entity):
    return {cell: color[0] for cell, color in in_their_axes(entity).items()}


@pytest.mark.skipif("REAL_VOX_FILES" not in os.environ, reason="needs a folder of other projects' .vox files")
def test_real_files_have_the_expected_voxels():
    expected = json.loads((REAL_FILES / "expected.json").read_text())
    assert expected
    for name, figures in expected.items():
        cells, checksum = in_their_axes(load(REAL_FILES / name)), 0
        for (x, y, z), (r, g, b) in cells.items():
            h = (73856093 * x + 19349663 * y + 83492791 * z + 2654435761 * (r << 16 | g << 8 | b)) % 2**32
            checksum += 2246822519 * (h ^ h >> 15)
        found = [len(cells), (np.max(list(cells), axis=0) + 1).tolist(), checksum % 2**32]
        assert found == [figures["voxels"], figures["bbox_size"], figures["checksum_mixed"]], name


def test_their_z_is_up_and_the_anchor_is_under_the_middle(read):
    entity = read(vox(model((2, 3, 4), (0, 0, 0, 1), (1, 0, 0, 2), (0, 2, 0, 3), (0, 0, 3, 255)), REDS))
    data = entity.model.data
    assert (data.shape, entity.model.anchor, entity.id) == ((2, 4, 3), (1, 0, 1.5), "scene")
    assert [data[0, 0, 2], data[1, 0, 2], data[0, 0, 0], data[0, 3, 2]] == [1, 2, 3, 4]
    assert [role.id for role in entity.model.roles] == ["color.010000", "color.020000", "color.030000", "color.ff0000"]


def test_without_a_palette_the_default_applies(read):
    indices = [1, 2, 7, 215, 216, 226, 245, 255]
    found = in_their_axes(read(vox(model((8, 1, 1), *((x, 0, 0, index) for x, index in enumerate(indices))))))
    colors = [bytes(found[x, 0, 0]).hex() for x in range(8)]
    assert colors == ["ffffff", "ffffcc", "ffccff", "000033", "ee0000", "00ee00", "000011", "111111"]


def test_indices_of_one_colour_are_twins_that_answer_to_one_id(read):
    entity = read(vox(model((2, 1, 1), (0, 0, 0, 1), (1, 0, 0, 9)), chunk(b"RGBA", b"\x10\x20\x30\xff" * 256)))
    assert entity.model.role_counts() == {"color.102030": 1, "color.102030-9": 1}
    assert set(in_their_axes(entity.with_colors({"color.102030": "#ff0000"})).values()) == {(255, 0, 0)}
    assert reds(entity.with_colors({"color.102030-9": "#ff0000"})) == {(0, 0, 0): 16, (1, 0, 0): 255}


def rotations():
    for columns, signs in product(permutations(range(3)), product((0, 1), repeat=3)):
        matrix = np.eye(3, dtype=int)[list(columns)] * (1 - 2 * np.array(signs))[:, None]
        yield columns[0] | columns[1] << 2 | signs[0] << 4 | signs[1] << 5 | signs[2] << 6, matrix


@pytest.mark.parametrize("nested", [False, True])
def test_a_3x4x5_model_lands_right_under_all_48_rotations(read, nested):
    voxels = [(*cell, index) for index, cell in enumerate(np.ndindex(3, 4, 5), 2)]
    outer_bits, outer = list(rotations())[29] if nested else (4, np.eye(3, dtype=int))
    for bits, matrix in rotations():
        scene = [transform(0, 1), group(1, 2, 4), transform(2, 3, _t="-50 -50 -50"), shape(3, 0)]
        scene += [transform(4, 5, _r=outer_bits, _t="1 2 3"), group(5, 6), transform(6, 7, _r=bits, _t="7 -8 9")]
        expected = {(0, 0, 0): 1}
        for *cell, index in voxels:
            point = outer @ (matrix @ (np.array(cell) + 0.5 - (1, 2, 2)) + (7, -8, 9)) + (1, 2, 3)
            expected[tuple(np.floor(point).astype(int) + 50)] = index
        assert reds(read(vox(DOT, model((3, 4, 5), *voxels), *scene, shape(7, 1), REDS))) == expected


def two_dots(first, second, *more, version=150):
    models = [DOT, model((1, 1, 1), (0, 0, 0, 2))]
    return vox(
        *models,
        transform(0, 1),
        group(1, 2, 4),
        first,
        shape(3, 0),
        second,
        shape(5, 1, 0),
        REDS,
        *more,
        version=version,
    )


def test_hidden_nodes_and_layers_are_left_out(read):
    layers = [chunk(b"LAYR", ints(layer), pairs(_hidden=layer), ints(-1)) for layer in (0, 1)]
    assert reds(read(two_dots(transform(2, 3, hidden=1), transform(4, 5, _t="1 0 0")))) == {(0, 0, 0): 2}
    assert reds(read(two_dots(transform(2, 3, layer=0), transform(4, 5, layer=1), *layers))) == {(0, 0, 0): 1}


@pytest.mark.parametrize(("version", "winner"), [(150, 2), (200, 1)])
def test_the_version_decides_which_of_two_overlapping_models_wins(read, version, winner):
    assert reds(read(two_dots(transform(2, 3), transform(4, 5), version=version))) == {(0, 0, 0): winner}


def test_only_the_first_frame_counts(read):
    moving = transform(4, 5, pairs(_t="9 9 9", _f=5), _t="2 0 0")
    assert reds(read(two_dots(transform(2, 3), moving))) == {(0, 0, 0): 1, (2, 0, 0): 2}


def test_a_shape_can_have_several_parents(read):
    assert reds(read(two_dots(transform(2, 3), transform(4, 3, _t="0 3 0")))) == {(0, 0, 0): 1, (0, 3, 0): 1}


def test_models_far_apart_stay_sparse(read):
    loaded = read(two_dots(transform(2, 3), transform(4, 5, _t="90000 90000 90000"))).model
    assert (loaded.size, len(loaded.bricks)) == ((90_001,) * 3, 2)


def test_a_graph_deeper_than_pythons_stack_is_read(read):
    chain = [transform(node, node + 1) for node in range(3000)]
    assert read(vox(DOT, *chain, shape(3000, 0))).model.count() == 1


@pytest.mark.parametrize(
    "data",
    [
        vox(chunk(b"PACK", ints(2)), DOT, model((1, 1, 1), (0, 0, 0, 2)), REDS),
        vox(chunk(b"rOBJ", b"anything"), DOT, chunk(b"IMAP", bytes(range(255, -1, -1))), REDS),
        vox(model((2, 1, 1), (0, 0, 0, 1), (1, 0, 0, 0)), REDS),
        vox(DOT, chunk(b"RGBA", b"\1\0\0\xff")),
        vox() + DOT + REDS,
        vox(DOT, REDS) + b"\r\n",
        vox(DOT, REDS) + bytes(100),
    ],
    ids=["no graph", "unknown chunks", "index 0", "short palette", "MAIN of no length", "a line end", "padding"],
)
def test_exporters_habits_are_accepted(read, data):
    assert in_their_axes(read(data)) == {(0, 0, 0): (1, 0, 0)}


def test_a_voxel_outside_its_box_is_kept_with_a_warning(read, tmp_path):
    with pytest.warns(vx.VoxolithWarning, match="1 voxel outside the size"):
        entity = read(vox(model((2, 1, 1), (0, 0, 0, 1), (1, 0, 0, 2), (2, 3, 0, 3)), REDS))
    assert reds(entity) == {(0, 0, 0): 1, (1, 0, 0): 2, (2, 3, 0): 3}
    save(entity, tmp_path / "mended.vox")
    assert reds(load(tmp_path / "mended.vox")) == reds(entity)


def packed(size, cells, ending=zlib.Z_SYNC_FLUSH):
    deflater = zlib.compressobj()
    return chunk(b"SIZE", ints(*size)) + chunk(b"TDCZ", ints(*size), deflater.compress(cells), deflater.flush(ending))


@pytest.mark.parametrize("ending", [zlib.Z_SYNC_FLUSH, zlib.Z_FINISH])
def test_teardowns_compressed_models_have_x_fastest(read, ending):
    entity = read(vox(packed((2, 3, 4), bytes(range(24)), ending), REDS))
    assert reds(entity) == {(x, y, z): x + 2 * y + 6 * z for x, y, z in list(np.ndindex(2, 3, 4))[1:]}


def test_a_compressed_model_is_held_to_the_budget_before_it_is_kept(tmp_path):
    (tmp_path / "solid.vox").write_bytes(vox(packed((400, 400, 400), b"\1" * 400**3)))
    tracemalloc.start()
    with pytest.raises(vx.OverBudgetError, match=r"at least 488\.3 MB"):
        load(tmp_path / "solid.vox", memory_budget=50 << 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 << 20


def doubling(levels, content=DOT):
    return vox(content, *(group(node, node + 1, node + 1) for node in range(levels)), shape(levels, 0))


FAULTS = {
    "it is empty": b"",
    "not a MagicaVoxel file": b"PK\3\4" + bytes(40),
    "cut off after 50 of 64 bytes": vox(DOT)[:50],
    "version 300": vox(DOT, version=300),
    "holds no model": vox(REDS),
    "no visible voxels": vox(DOT, transform(0, 1, hidden=1), shape(1, 0)),
    "no SIZE before it": vox(chunk(b"XYZI", ints(0))),
    "XYZI chunk is damaged": vox(chunk(b"SIZE", ints(1, 1, 1)), chunk(b"XYZI", ints(2**31 - 1))),
    "nGRP chunk is damaged": vox(DOT, chunk(b"nGRP", ints(0, 2**31 - 1))),
    "chunk at byte 20 is damaged": vox(b"SIZE" + ints(-12, 0)),
    "model of 2147483647x1x1": vox(model((2**31 - 1, 1, 1))),
    "model of 5000x1x1 is over the limit": vox(packed((5000, 1, 1), b"")),
    "68,719,476,736 cells, over the limit": vox(packed((4096,) * 3, b"")),
    "TDCZ chunk is damaged: it holds less": vox(packed((1000,) * 3, b"\1\2")),
    "cannot be inflated": vox(chunk(b"TDCZ", ints(1, 1, 1), b"no stream")),
    "cycle: node 0 contains itself": vox(DOT, transform(0, 1), group(1, 0)),
    "needs node 7": vox(DOT, transform(0, 7)),
    "needs model 3": vox(DOT, transform(0, 1), shape(1, 3)),
    "two nodes .* id 0": vox(DOT, shape(0, 0), shape(0, 0)),
    "'0' for a rotation": vox(DOT, transform(0, 1, _r=0), shape(1, 0)),
    "'1 2' for a position": vox(DOT, transform(0, 1, _t="1 2"), shape(1, 0)),
    "65,536 models, over the limit": doubling(60),
    "voxels, over the limit": doubling(15, model((20, 20, 20), *((*cell, 1) for cell in np.ndindex(20, 20, 20)))),
    "nodes, over the limit": vox(DOT, *(group(node, node + 1, node + 1) for node in range(60)), group(60)),
    "spans 2000000001x1x1": two_dots(transform(2, 3), transform(4, 5, _t="2000000000 0 0")),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_file_is_refused_with_its_cause_and_no_large_allocation(read, cause):
    read(vox(DOT))  # imports the reader
    tracemalloc.start()
    with pytest.raises(vx.VoxolithError, match=f"Cannot read .*scene.vox: .*{cause}"):
        read(FAULTS[cause])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20


def test_a_few_voxels_scattered_over_too_many_bricks_are_refused(read):
    dust = model((256,) * 3, *((8 * x, 8 * y, 8 * z, 1) for x, y, z in np.ndindex(32, 32, 32)))
    copies = [transform(node, 1, _t=f"{256 * node} 0 0") for node in range(2, 202)]
    with pytest.raises(vx.VoxolithError, match="over the limit of 2,048 MB"):
        read(vox(dust, group(0, *range(2, 202)), shape(1, 0), *copies))


@pytest.mark.parametrize("size", [(257, 3, 258), (4, 513, 5), (259, 2, 300)])
def test_our_own_tiles_rejoin_with_all_that_was_known(entity_of, tmp_path, size):
    data = np.pad(np.random.default_rng(1).integers(0, 5, size), [(0, 0), (1, 0), (2, 1)])
    entity = entity_of(data, anchor=(2.5, 1, 3.25), scale=50, code="AQ", meta={"name": "Ōak 🌳"}, stats={"n": 1})
    save(entity, tmp_path / "ours.vox")
    loaded = load(tmp_path / "ours.vox")
    assert (loaded.model.digest(), loaded.model.roles) == (entity.model.digest(), entity.model.roles)
    assert (loaded.id, loaded.code, loaded.meta, loaded.stats) == ("sample", "AQ", entity.meta, entity.stats)
    assert loaded.model.voxels_per_metre == 50


def test_roles_come_back_from_the_teardown_palette(arms, tmp_path):
    save(arms, tmp_path / "game.vox", palette="teardown")
    assert load(tmp_path / "game.vox").model.digest() == arms.model.digest()


def test_a_file_of_ours_that_was_edited_loses_its_code(arms, read, tmp_path):
    save(arms, tmp_path / "arms.vox")
    edited = (tmp_path / "arms.vox").read_bytes().replace(b"\xff\0\0\xff", b"\x80\0\0\xff")
    with pytest.warns(vx.VoxolithWarning, match="edited or damaged"):
        loaded = read(edited)
    assert (loaded.code, loaded.model.role_counts()["color.800000"]) == (None, 3)


def test_a_flipped_bit_anywhere_in_the_record_is_refused(arms, read, tmp_path):
    save(arms, tmp_path / "arms.vox")
    data = (tmp_path / "arms.vox").read_bytes()
    for place in range(data.index(b"VXLT"), len(data)):
        with pytest.raises(vx.VoxolithError, match="damaged"):
            read(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])


def test_an_editor_that_keeps_only_main_leaves_a_plain_file(arms, read, tmp_path):
    save(arms, tmp_path / "arms.vox")
    data = (tmp_path / "arms.vox").read_bytes()
    loaded = read(data[: data.index(b"VXLT")])
    assert (loaded.code, in_their_axes(loaded)) == (None, in_their_axes(arms))
