"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "sunflower": ("323b993b829d8845", "4df4e0c953b9b1a2", "0ef16fc514bef262"),
    "poppy": ("ebef1ed6ae7b7ba9", "c261a2f657a04249", "5733fd57a2cff640"),
    "daisy": ("deb314cfa9e4f18e", "1008b89402ebcd7e", "e315f49c70622b60"),
    "tulip": ("03b5c772b7d5c490", "a374c0ad224b9d9b", "3eea4ed7b0bd0628"),
    "foxglove": ("7804e116295a6ce5", "2b24f6346a4cf6da", "5710d22ed31ac0aa"),
    "lavender": ("601b4d6fdc7ad628", "856432cc9e6973b5", "2dd546dc190c7a27"),
    "water lily": ("6367852c79c145e2", "44305644f9d7ac82", "bd6f161df4bd9e5d"),
    "buttercup": ("23e4d2db65357d19", "4ad4c01f7ba759f3", "8f865f4d9174c7f6"),
    "lupin": ("b5490f61520ad1e5", "18dc89abb81c5830", "fdec223d9bb0bc29"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
