"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_palm import PALM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "coconut palm": ("64d784ca463f0415", "6279033177d5e201"),
    "date palm": ("9c5cd53837f0df2e", "9007f79f7cd14d45"),
    "fan palm": ("7a0e85b950515650", "306448c265e267a6"),
    "banana": ("411f0de8fbb88c5b", "64c4d17074a015d1"),
    "bamboo": ("906f1dd5ed538129", "7d091368fe72a19b"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (PALM.version, digests(preset)) == (VERSION, DIGESTS[preset])
