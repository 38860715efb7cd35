"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "oak": ("61e889b9decab2a4", "6943b8293fd8bf87"),
    "maple": ("7206029f6e872c5f", "c9c512d1d6f2f194"),
    "birch": ("f9b353f846508ebe", "12cf68215af6a366"),
    "willow": ("7f76c9ccd065f274", "2ce511ebfb3c2272"),
    "cherry": ("8feba2bdb04ba6cb", "e1d1723324267ef6"),
    "apple": ("b5eef26655b68020", "6d495f30db95faae"),
    "beech": ("6d4417e08175ca0e", "6ec493e78b3dc126"),
    "poplar": ("a71c947042a8afae", "9118635264eb3ea2"),
    "acacia": ("89ecb56ed0ad176f", "a22360a3b5b7eca5"),
    "baobab": ("bb574f0918ab3437", "d8a98e5251bde05b"),
    "olive": ("23055b5d8097c50c", "50e3389e5db29d94"),
    "mangrove": ("6453030eeb5ab6e6", "e6eb8ac97f77d7f2"),
    "kapok": ("b559cef007c768ce", "46f02b4de3b16f61"),
    "spruce": ("42e4a10416fb628d", "0e8615f4dd5f2fb7"),
    "pine": ("362cc21c570e468d", "b8a263adc0af7835"),
    "fir": ("c9eaf53ac0b76bf4", "e14a76f6353a124b"),
    "larch": ("ee8fb12f67e4a733", "dcdb99e4396eb26d"),
    "cypress": ("5bbb035797a41bd5", "e3b37b275334af17"),
    "cedar": ("ea6dee4e81881add", "16cf9bedf024f80a"),
    "redwood": ("b4ba9cb3db39d3dc", "94759b49be15ae1d"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
