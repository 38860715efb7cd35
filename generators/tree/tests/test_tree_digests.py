"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "oak": ("90732362ff937cb0", "08749cc886954567"),
    "maple": ("317e4c53c97a7342", "3aefd0c94b6565d3"),
    "birch": ("190122fa4760992e", "4f1b940cdd7e130a"),
    "willow": ("31b0efb2d5df9321", "5660610955e1f13e"),
    "cherry": ("7d11b60b7f501935", "9884fd3ab308ed48"),
    "apple": ("f8952c8a868df827", "441e480641104841"),
    "beech": ("21b0999886252bae", "050d2f30e529afb0"),
    "poplar": ("39293c73b5431bee", "82a6f1ad578c6c03"),
    "acacia": ("28c64b833be753a9", "94ca17949aa67163"),
    "baobab": ("516a1fbcc76575d9", "7eabc60e7b021816"),
    "olive": ("7e13b1c72c1905a9", "4007c820131aac91"),
    "mangrove": ("05c17f24e6f01147", "e765eb2d08e41c8b"),
    "kapok": ("f59d1865b7fb5a1b", "6162b3e8d9384901"),
    "spruce": ("44ae6131511033ef", "dcda96cc72d64575"),
    "pine": ("16acb487a0b55cdd", "acd009abfd43303f"),
    "fir": ("0fd3fbf8a109cbfa", "3fd5bb60fe43a080"),
    "larch": ("c1ee31e97f0a2657", "f3aad2bcb0bf24c3"),
    "cypress": ("44053bba039760d1", "903219edb23659f6"),
    "cedar": ("32543879b578b7c3", "2928b7e6433b4338"),
    "redwood": ("c2f0d63a72c1d2f4", "00dfe701b7df9a45"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
