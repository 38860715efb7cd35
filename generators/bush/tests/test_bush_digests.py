"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "bush": ("829837899a429620", "adfba42f3af33cbf", "829837899a429620"),
    "thicket": ("31c2f6837127e267", "9906e20e7b60a9c2", "31c2f6837127e267"),
    "bramble": ("736f23e3476c8830", "c376448e5224e30b", "736f23e3476c8830"),
    "flowering": ("ff3c49ef3ff5259c", "5dc32ca1ac03af18", "ff3c49ef3ff5259c"),
    "hedge": ("97903c64c0c2395c", "7c7a3851414c62a0", "97903c64c0c2395c"),
    "rose": ("f4fe9275ffb6bbb9", "651529b0e694fa68", "17077eb9f359118d"),
    "heather": ("2a8ec54d1c1d692a", "9651228a1ea34e53", "ab92854858003089"),
    "sagebrush": ("022dd11857577888", "e7587ff6e9189660", "7c905c1c7ff324f1"),
    "gorse": ("d4c6f4b89b7849d4", "becc552719cddd22", "fed3e59e3bcb2621"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
