"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "bush": ("d325491d057d1602", "2f1fed8f7f7c72e9"),
    "thicket": ("a55677d4ff51ce29", "b80318ac9311f7a0"),
    "bramble": ("3884589851bf94f0", "b7e33361d3829f48"),
    "flowering": ("64ef72ec0b312f87", "5d5c43a625aabfb7"),
    "hedge": ("97903c64c0c2395c", "7c7a3851414c62a0"),
    "rose": ("f4fe9275ffb6bbb9", "651529b0e694fa68"),
    "heather": ("2a8ec54d1c1d692a", "9651228a1ea34e53"),
    "sagebrush": ("022dd11857577888", "e7587ff6e9189660"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
