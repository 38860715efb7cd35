"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "fly agaric": ("d1a7c8ced709fc45", "b54d1aa283b8f8b9"),
    "penny bun": ("57a1caac71d702a0", "661143a3f3f29536"),
    "chanterelle": ("81da07b91bba82be", "407389c12d7c992f"),
    "inkcap": ("3bd91bde0498b600", "f1dbee3bac1b8dd1"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
