"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_flower import FLOWER, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "sunflower": ("5078492e77556877", "303c291eae44387e"),
    "poppy": ("3941c5543472a12f", "4bbd8405c1187f69"),
    "daisy": ("b1c737324cc01ed4", "141b189d448e6893"),
    "tulip": ("b1c3d493e16892a9", "e1db04a15ed4f344"),
    "foxglove": ("9ca7adb0aaa2f663", "9bac162db65a0ef7"),
    "lavender": ("ac7f7e6bf6238eb1", "aa3f0afee33a5cd1"),
    "water lily": ("5f676fd889367f45", "3f914416abb79bb0"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (FLOWER.version, digests(preset)) == (VERSION, DIGESTS[preset])
