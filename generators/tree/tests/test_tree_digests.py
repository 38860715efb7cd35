"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "oak": ("d7cf46e8d2dd2288", "7b71608b45ffb676"),
    "maple": ("5cd0365dd3a91254", "470826c573888dc0"),
    "birch": ("190122fa4760992e", "e69c1c5113443c40"),
    "willow": ("31b0efb2d5df9321", "123a3e298fbc8a20"),
    "cherry": ("7d11b60b7f501935", "c15ae7d43edf832e"),
    "apple": ("f8952c8a868df827", "a0bc7ac548ca2f1f"),
    "beech": ("21b0999886252bae", "fdb8cc37fd8d928f"),
    "poplar": ("39293c73b5431bee", "b2d0db13df3e52d1"),
    "acacia": ("28c64b833be753a9", "5d0780c5fc071ce9"),
    "baobab": ("516a1fbcc76575d9", "48696cc9c24f63ca"),
    "olive": ("7e13b1c72c1905a9", "d81af1f752255e99"),
    "mangrove": ("05c17f24e6f01147", "e2cd2e7853feb2e5"),
    "kapok": ("f59d1865b7fb5a1b", "273c6803e006530d"),
    "spruce": ("b84b53765b0989b8", "451a9fd8ee514e3e"),
    "pine": ("16acb487a0b55cdd", "5eeb147fc0457476"),
    "fir": ("0fd3fbf8a109cbfa", "3fd5bb60fe43a080"),
    "larch": ("c1ee31e97f0a2657", "f3aad2bcb0bf24c3"),
    "cypress": ("44053bba039760d1", "903219edb23659f6"),
    "cedar": ("32543879b578b7c3", "71f700c7d0e872fb"),
    "redwood": ("c2f0d63a72c1d2f4", "69310118553aca9e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
