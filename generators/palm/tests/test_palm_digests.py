"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_palm import PALM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "coconut palm": ("621648b2c91d603d", "e77f77c0590e9db6"),
    "date palm": ("28c71025b616ffaa", "bfc1978f6ae37d5b"),
    "fan palm": ("7f6e3e41544235b7", "95645a6f0dbcea21"),
    "banana": ("0c2d5eb09e271b03", "12eebb499269d94b"),
    "bamboo": ("869b564ec6c5bc4f", "10c855fc6a40d537"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (PALM.version, digests(preset)) == (VERSION, DIGESTS[preset])
