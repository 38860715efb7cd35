"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "sunflower": ("9861baf1a780c55c", "be59544e3c28b668"),
    "poppy": ("aee4a1a306c4aa4e", "2ce5a8ea7a2d5159"),
    "daisy": ("d21b03129166d6d9", "bcf830b3be62b2f9"),
    "tulip": ("e4d3cde52917ade7", "b4922ef25c43a110"),
    "foxglove": ("345bdbdf3735c35d", "72f204180a7a2104"),
    "lavender": ("f8555dfd9ab712cd", "040c454f202eb06e"),
    "water lily": ("792ae6d9bb3bc2f4", "85069a2feb148d5f"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
