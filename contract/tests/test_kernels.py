"""The compiled searches, against slow and obvious ones."""

import itertools

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract._grounding import count_grounded
from voxolith_contract._leaks import leaks
from voxolith_contract._strays import find_strays

FACES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def noise(shape, fill, seed):
    rng = np.random.default_rng(seed)
    return (rng.integers(1, 4, shape) * (rng.random(shape) < fill)).astype(np.uint8)


def shuffled_bricks(data):
    sparse = vx.DenseModel(data, (), (0, 0, 0)).to_sparse()
    order = np.random.default_rng(0).permutation(len(sparse.coords))
    return vx.SparseModel(data.shape, sparse.coords[order], sparse.bricks[order], (), (0, 0, 0))


def walk(solid, layers):
    cells = set(map(tuple, np.argwhere(solid).tolist()))
    waiting = [cell for cell in cells if cell[1] < layers]
    reached = set(waiting)
    while waiting:
        x, y, z = waiting.pop()
        new = ({(x + dx, y + dy, z + dz) for dx, dy, dz in FACES} & cells) - reached
        reached |= new
        waiting += new
    return len(reached), len(cells)


# Near a fill of 0.31, paths are at their longest and wind in and out of bricks.
@pytest.mark.parametrize("fill", [0, 0.01, 0.3, 0.35, 0.5, 1])
@pytest.mark.parametrize(("shape", "layers"), [((24, 32, 16), 2), ((19, 27, 21), 11), ((1, 9, 40), 1)])
def test_grounding(shape, layers, fill):
    data = noise(shape, fill, seed=layers)
    assert count_grounded(shuffled_bricks(data), layers) == walk(data != 0, layers)
    assert count_grounded(shuffled_bricks(data), layers, [2]) == walk((data != 0) & (data != 2), layers)


def escapes(data, start):
    waiting, reached = [start], {start}
    while waiting:
        place = waiting.pop()
        for cell in (tuple(map(sum, zip(place, face, strict=True))) for face in FACES):
            if cell[1] >= 0 and not all(0 <= at < side for at, side in zip(cell, data.shape, strict=True)):
                return True
            if cell[1] >= 0 and cell not in reached and not data[cell]:
                reached.add(cell)
                waiting.append(cell)
    return False


def test_leaks():
    # Only the middle voxel of this cube is deep.
    native = vx.DenseModel(np.ones((5, 5, 5), np.uint8), [vx.Role("stone", "", (0, 0, 0))], (0, 0, 0))
    answers = []
    for seed in range(60):
        data = noise((35, 35, 35), 0.72, seed)
        data[16:24, 8:24, 16:24] = 0  # two bricks that are not stored
        answers.append(escapes(data, (17, 17, 17)))
        assert leaks(shuffled_bricks(data), native, 7) == answers[-1]
    assert 10 < sum(answers) < 50


@pytest.mark.parametrize("k", [2, 3, 5])
def test_strays(k):
    native = noise((7, 6, 5), 0.02, seed=k)
    data = noise((7 * k, 6 * k, 5 * k), 0.1, seed=k + 1)
    near = {
        (x + dx, y + dy, z + dz)
        for x, y, z in np.argwhere(native).tolist()
        for dx, dy, dz in itertools.product((-1, 0, 1), repeat=3)
    }
    expected = {(x, y, z) for x, y, z in np.argwhere(data).tolist() if (x // k, y // k, z // k) not in near}
    strays = find_strays(shuffled_bricks(data), vx.DenseModel(native, (), (0, 0, 0)), k)
    assert 0 < strays.total == len(expected) < np.count_nonzero(data)
    assert strays.example in expected


def test_voxels_that_overhang_the_box_have_strayed():
    native = vx.DenseModel(np.ones((3, 3, 3), np.uint8), (), (0, 0, 0))
    brick = vx.SparseModel((6, 6, 6), np.zeros((1, 3), np.int32), np.ones((1, 8, 8, 8), np.uint8), (), (0, 0, 0))
    assert find_strays(brick, native, 2).total == 8**3 - 6**3
