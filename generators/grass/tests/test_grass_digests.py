"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "grass": ("ec11993120872cfa", "2783dd22436bd3f8"),
    "meadow": ("df1b5f71d6563e54", "4ebfcce572cfe2d6"),
    "reeds": ("f60cad1c526fc2f3", "108ef18f16e23ff8"),
    "fern": ("befd6fb98458c4aa", "51447eab327b9a7b"),
    "dry": ("8a3b533911b4c8bf", "ec1180817b5437a2"),
    "wheat": ("c39bd840099f9414", "0e53631cc68b32b5"),
    "pampas": ("0086ff8380b5ab5c", "30bcd1c8604478c4"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
