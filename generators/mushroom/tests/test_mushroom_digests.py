"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "fly agaric": ("224209da5a86694b", "9c8d0af7239f028d"),
    "penny bun": ("aeb5abb88b8f3f26", "abb57bc3675acd78"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
