"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "sunflower": ("e700ecc57226684a", "be59544e3c28b668"),
    "poppy": ("aee4a1a306c4aa4e", "9f051f9f65128721"),
    "daisy": ("9ced71fd7f0e0673", "9374bb3cedd71c66"),
    "tulip": ("b092048a26eb8272", "ba4e6d5306604f0c"),
    "foxglove": ("e597cb490f321696", "ca36fe231001e3ee"),
    "lavender": ("b55b2c9be574032f", "af3496b1c5ebdc41"),
    "water lily": ("ed1fdc65c1f293ad", "e6bcc35c74911b9a"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
