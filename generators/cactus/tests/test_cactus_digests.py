"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "saguaro": ("c4ccdb8ff862018b", "090912be0c137694"),
    "prickly pear": ("fd7d494d7acbd136", "4299e7b5f67949f9"),
    "barrel cactus": ("838ff45d8a7f27e9", "38675d497bceb0fb"),
    "agave": ("919b820b08984d6d", "5fc33d72f762b3b6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
