"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "grass": ("1110f21b29f3d6bf", "876fe28ff85e9fc0"),
    "meadow": ("104dcb4c784297ae", "b2d974f39dca2cb9"),
    "reeds": ("f60cad1c526fc2f3", "108ef18f16e23ff8"),
    "fern": ("6d5f355064c76d76", "f885c0312234cf10"),
    "dry": ("478c16479867a325", "541646fe1adb2b75"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
