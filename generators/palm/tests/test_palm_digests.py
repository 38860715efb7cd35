"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_palm import PALM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "coconut palm": ("9947205f42db7262", "ecba0a3fd731ddb5", "9947205f42db7262"),
    "date palm": ("df5fdd69b365e97f", "f732d425a5d6e15a", "ec54056d5218bc28"),
    "fan palm": ("7dc73b82c947cb2a", "d96a83f138092c2c", "0659895eb94375a2"),
    "banana": ("dca6e7feb8210612", "1894d09612e54d31", "0f9619977144606b"),
    "bamboo": ("906f1dd5ed538129", "7d091368fe72a19b", "8185d16f0b4ed4e6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (PALM.version, digests(preset)) == (VERSION, DIGESTS[preset])
