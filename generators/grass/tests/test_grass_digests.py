"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "grass": ("b54dbf7c569217af", "92614560fd2e34e5"),
    "meadow": ("694fab6dc5a77a65", "9b108863984743c5"),
    "reeds": ("990f5c2a15f05902", "ffa43b02fd2ae211"),
    "fern": ("16ecb778045681fe", "918af07fa0c543c8"),
    "dry": ("9ccb2f5a6927685f", "854f781b68bba064"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
