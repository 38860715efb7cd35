"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "fly agaric": ("8bbd963641051de3", "0e8f81bffad020fa"),
    "penny bun": ("65e24b84c903cc1d", "aa2626eb37fbd0b7"),
    "chanterelle": ("b3fe70278a08a784", "fe6fc345672172f5"),
    "inkcap": ("dfef3697bf2e7b87", "b9df267eedf6854e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
