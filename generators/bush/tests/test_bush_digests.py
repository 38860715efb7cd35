"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "bush": ("72456e83549b033b", "a2fb5189a0edc333"),
    "thicket": ("b5f75fa264909899", "5de1150ea77f84f0"),
    "bramble": ("a8e46f0e9633e643", "200cb273491d1ad8"),
    "flowering": ("081bd373ad79e4e3", "4170a0a05a221663"),
    "hedge": ("708feec4d0fbe3ee", "96e3219f3332b72f"),
    "rose": ("96e19f711617806d", "b47c1540bbfd3287"),
    "heather": ("c68268b8e49cbdbc", "b3bc2c70e8082c95"),
    "sagebrush": ("de9a56a53af8949c", "49b9a03454c981d6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
