"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "grass": ("8ee2046b8d87c9d7", "f385ad9b1f97a183"),
    "meadow": ("43c7cb941dfb9894", "3b4446684941a30b"),
    "reeds": ("dbe43eb722da1bed", "207b21a239b9f95c"),
    "fern": ("dcf65d79304f536d", "8b186fab7cd0283b"),
    "dry": ("c6097d7b456cc947", "dd2d7ebf0dd7caeb"),
    "wheat": ("21352fa40ed279d4", "976a94872f8b52c7"),
    "pampas": ("b0e839e75607614d", "a6cfb1e83e5d73ac"),
    "turf": ("a940456e9130124e", "0c4b91358eb450f6"),
    "sedge": ("341f2ebf1ae48169", "fbe36a76212f3f6b"),
    "bracken": ("f3905942fefb6950", "c37092a483237595"),
    "clover": ("5f5395d08faf8200", "a5929dfb3132d423"),
    "moss": ("44e7ac36afd0573f", "0d3199f132a62038"),
    "leaf litter": ("a349a977daf56214", "6c6139d1735da017"),
    "twigs": ("9dd0f17761685a8a", "663c0909e0805d72"),
    "pine cones": ("10544c06c36dcdbb", "182468bf0945bf0f"),
    "roots": ("e46ed17877bf834e", "39e84107424c0151"),
    "driftwood": ("9dfa4c92220fa813", "0d5a0b89abbaf857"),
    "shells": ("aa766fe17f23038f", "dd70a52883b17e72"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
