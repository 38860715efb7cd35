"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "grass": ("8ee2046b8d87c9d7", "f385ad9b1f97a183"),
    "meadow": ("43c7cb941dfb9894", "3b4446684941a30b"),
    "reeds": ("dbe43eb722da1bed", "207b21a239b9f95c"),
    "fern": ("dcf65d79304f536d", "8b186fab7cd0283b"),
    "dry": ("c6097d7b456cc947", "dd2d7ebf0dd7caeb"),
    "wheat": ("21352fa40ed279d4", "976a94872f8b52c7"),
    "pampas": ("b0e839e75607614d", "a6cfb1e83e5d73ac"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
