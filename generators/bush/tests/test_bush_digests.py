"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "bush": ("f5cebb7cb8c89f54", "7620b9bd0f78c46e"),
    "thicket": ("39d3226826182a77", "a6bd3af9f94f7b2d"),
    "bramble": ("6d8cf21e36e340b1", "570fa5c80c6e8e39"),
    "flowering": ("7ced32f8849a3ade", "d2a90308f002333a"),
    "hedge": ("d86574070f5792ef", "c373ab250547bd65"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
