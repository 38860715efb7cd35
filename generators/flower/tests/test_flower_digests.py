"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "sunflower": ("1807bfe726b213e4", "0008881f776c1048"),
    "poppy": ("9d592ea5b8b3dae1", "0065137855c6538b"),
    "daisy": ("6e8ae4fc63199a12", "fe7589178ffdafa3"),
    "tulip": ("48625132ba243e61", "b96a394401428440"),
    "foxglove": ("a1f4173ff54d36b6", "d201ab7cacc4c1ca"),
    "lavender": ("64e5c7fbdffa3d73", "05eca516fc157c28"),
    "water lily": ("f183d7abbe76c933", "b4e755308f0413ec"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
