"""What kernels and their helpers may do, and how often they are compiled."""

import numpy as np
import pytest
from numba.core import errors, event

from voxolith_engine.kernels import inline_kernel, kernel


def uncached(source):
    """Define kernels that have no file, and so no place on disk."""
    names = {"__name__": "an_author", "np": np, "kernel": kernel, "inline_kernel": inline_kernel}
    exec(source, names)
    return names["run"]


def test_a_helper_is_compiled_once_for_all_constants():
    run = uncached("""
@inline_kernel
def scaled(x, factor=10):
    return x * factor

@kernel
def run(x):
    return scaled(1, 2) + scaled(3, factor=4) + scaled(x, x)
""")
    with event.install_recorder("numba:compile") as heard:
        assert run(5) == 2 + 12 + 25
    assert [one.data["dispatcher"].__name__ for _, one in heard.buffer if one.is_start] == ["run", "scaled"]


def test_a_helper_has_defaults_and_can_pick_from_a_mixed_tuple():
    run = uncached("""
@inline_kernel
def picked(pair, place, factor=10):
    return pair[place] * factor

@kernel
def run(x):
    return picked((x, 0.25), 1) + picked((x, 0.25), 0, factor=2)
""")
    assert run(3) == 2.5 + 6


def test_a_mistake_in_a_helper_is_named():
    run = uncached("@inline_kernel\ndef bad(x):\n    return x.absent\n@kernel\ndef run(x):\n    return bad(x)")
    with pytest.raises(errors.TypingError, match="absent"):
        run(1)


def test_an_authors_kernel_can_make_an_array():
    assert uncached("@kernel\ndef run(n):\n    return np.zeros(n)")(2).tolist() == [0, 0]
