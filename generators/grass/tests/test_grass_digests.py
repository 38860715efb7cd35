"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "grass": ("b54dbf7c569217af", "3616329dd96ce42d"),
    "meadow": ("694fab6dc5a77a65", "ccef3302cd447390"),
    "reeds": ("990f5c2a15f05902", "0140acdabc213f4d"),
    "fern": ("16ecb778045681fe", "00f195d631e2c0d4"),
    "dry": ("9ccb2f5a6927685f", "5543da519af45df0"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
