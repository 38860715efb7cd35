"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "oak": ("61e889b9decab2a4", "6943b8293fd8bf87"),
    "maple": ("7206029f6e872c5f", "c9c512d1d6f2f194"),
    "birch": ("f9b353f846508ebe", "12cf68215af6a366"),
    "spruce": ("42e4a10416fb628d", "0e8615f4dd5f2fb7"),
    "pine": ("362cc21c570e468d", "b8a263adc0af7835"),
    "willow": ("7f76c9ccd065f274", "2ce511ebfb3c2272"),
    "poplar": ("a71c947042a8afae", "9118635264eb3ea2"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
