"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "bush": ("27108b8a6bdcb401", "1a58f96390eccca9"),
    "thicket": ("898b90cdf60dd1eb", "99934cff78030a6d"),
    "bramble": ("6454ec9c7c1c22ec", "577da40b1a1dc821"),
    "flowering": ("2a0e5287a2471ff1", "55cce0f4f53644bd"),
    "hedge": ("84e870a20d4cc82a", "d4de95703abb8260"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
