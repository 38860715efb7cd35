"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "grass": ("b54dbf7c569217af", "92614560fd2e34e5"),
    "meadow": ("694fab6dc5a77a65", "9b108863984743c5"),
    "reeds": ("990f5c2a15f05902", "ffa43b02fd2ae211"),
    "fern": ("92bd41e1b61e3f0a", "93d860ff2350a957"),
    "dry": ("3ac19d223f019bcc", "e724b2f9606bee1b"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
