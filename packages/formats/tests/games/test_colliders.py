"""Colliders are a few closed, convex pieces that follow what is firm."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from voxolith_formats import save

LEAF, STONE = 2, 3


@pytest.fixture
def collider(glbs):
    """Give a test of whether points lie in an entity's collider, after checking what holds of every collider."""

    def make(entity):
        _, file = glbs(entity, collider=True)
        pieces = [trimesh.Trimesh(piece.POSITION, piece.triangles, process=False) for piece in file.primitives]
        assert sum(len(piece.faces) for piece in pieces) <= 300
        assert all(piece.is_volume and depth(piece, piece.vertices).min() > -1e-4 for piece in pieces)
        assert all(node["name"].endswith("-convcolonly") for node in file.json["nodes"])
        return lambda points: np.any([depth(piece, np.array(points)) > 0 for piece in pieces], axis=0)

    return make


def depth(piece, points):
    """How far each point lies behind the nearest plane of a convex piece."""
    return ((piece.triangles[:, 0] * piece.face_normals).sum(axis=1) - points @ piece.face_normals.T).min(axis=1)


def test_a_box_is_one_piece_of_twelve_triangles(garden, glbs):
    _, file = glbs(garden(np.full((30, 10, 50), STONE), anchor=(10, 2, 20), scale=20), collider=True)
    assert len(file.all("triangles")) == 12
    assert file.bounds() == pytest.approx(np.array([[-0.5, -0.1, -1], [1, 0.4, 1.5]]))


@pytest.mark.parametrize("thickness", [1, 0.2], ids=["solid", "shell"])
def test_a_ball_is_followed_closely(garden, collider, thickness):
    centres = np.moveaxis(np.indices((44,) * 3), 0, -1) - 21.5
    radii = np.linalg.norm(centres, axis=-1) / 20
    holds = collider(garden(STONE * ((radii <= 1) & (radii >= 1 - thickness)), anchor=(22, 22, 22)))
    assert holds(centres[radii < 0.9][::7] / 10).all()
    assert not holds(centres[radii > 1.1][::7] / 10).any()


def test_a_player_walks_through_an_arch(garden, collider):
    data = np.full((40, 30, 8), STONE)
    data[8:32, :22] = 0
    holds = collider(garden(data))
    assert holds([(0.4, 1, 0.4), (3.6, 1, 0.4), (2, 2.6, 0.4)]).all()
    assert not holds([(0.9, 2.1, 0.4), (2, 1, 0.4), (3.1, 2.1, 0.4)]).any()


def test_without_limbs_the_wood_is_firm_and_the_leaves_are_not(lollipop, collider):
    assert collider(lollipop)([(0, 0.1, 0), (0, 2.9, 0), (0.3, 1, 0), (0.8, 3, 0)]).tolist() == [1, 1, 0, 0]


def test_limbs_give_the_trunk_and_thick_limbs_without_twigs_or_roots(lollipop, collider):
    limbs = (
        vx.Limb((0, 0, 0), (0, 2, 0), 0.4, 0.3, 0),
        vx.Limb((0, 2, 0), (2, 4, 0), 0.3, 0.2, 0),
        vx.Limb((0, 2, 0), (-2, 3, 0), 0.2, 0.1, 1),
        vx.Limb((0, 2, 0), (0, 3, 2), 0.02, 0.02, 1),
        vx.Limb((0, 0, 0), (0, 0, 2), 0.3, 0.1, -1),
    )
    holds = collider(replace(lollipop, limbs=limbs))
    assert holds([(0.3, 0.5, 0), (0, 2, 0), (1, 3, 0), (-1, 2.5, 0)]).all()
    assert not holds([(0.5, 1, 0), (1, 2, 0), (0, 2.5, 1), (0, 0, 1)]).any()


@pytest.mark.parametrize("seed", range(6))
def test_any_rubble_and_any_limbs_keep_within_the_limit(garden, collider, seed):
    rng = np.random.default_rng(seed)
    data = STONE * (rng.random(rng.integers(1, 14, 3)) < rng.uniform(0.05, 0.6))
    data[0, 0, 0] = STONE
    assert collider(garden(data))((np.argwhere(data) + 0.5) / 10).mean() > 0.7
    limbs = [vx.Limb(*map(tuple, rng.uniform(-3, 3, (2, 3))), *rng.uniform(0, 0.3, 2), 1) for _ in range(40)]
    thickest = max(limbs, key=lambda limb: limb.start_radius)
    assert collider(garden(data, limbs=tuple(limbs)))([np.add(thickest.start, thickest.end) / 2])


@pytest.mark.parametrize("suffix", ["glb", "obj", "tscn"])
def test_leaves_alone_get_none_and_a_warning(garden, tmp_path, suffix):
    with pytest.warns(vx.VoxolithWarning, match="gets no collider"):
        save(garden(np.full((3, 3, 3), LEAF)), tmp_path / f"a.{suffix}", collider=True)
    assert not list(tmp_path.glob("*collider*"))
    assert b"StaticBody3D" not in (tmp_path / f"a.{suffix}").read_bytes()
