"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "sunflower": ("344916e0680bc312", "cad6ee89860f299d"),
    "poppy": ("5305a328a423b332", "6c3a85912e86f43c"),
    "daisy": ("44ae2b1ffbea11f1", "2eb69532df0a9d51"),
    "tulip": ("2dd5db71bb75418c", "9d3de3d043de81a4"),
    "foxglove": ("1e63cadd1b9f726a", "7b07f0edd2215071"),
    "lavender": ("e73772882af231e9", "c5f657f65da14da7"),
    "water lily": ("865db00cc9565615", "f80f78caf9322171"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
