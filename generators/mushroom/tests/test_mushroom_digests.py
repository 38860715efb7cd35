"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "fly agaric": ("8bbd963641051de3", "0e8f81bffad020fa", "8bbd963641051de3"),
    "penny bun": ("65e24b84c903cc1d", "aa2626eb37fbd0b7", "65e24b84c903cc1d"),
    "chanterelle": ("b3fe70278a08a784", "fe6fc345672172f5", "03de128a95800d36"),
    "inkcap": ("dfef3697bf2e7b87", "b9df267eedf6854e", "2b7fe540ab2ea858"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
