"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "grass": ("27fae3aa958d21f4", "b7e99c6cc7131216"),
    "meadow": ("8c625dc33a5b4235", "312baf9e21b76698"),
    "reeds": ("62f89f1f3031c7d5", "068cbbe72655ab7a"),
    "fern": ("d42fd133355bedd6", "5a38d14ffb735899"),
    "dry": ("a16670ae3bdfc3aa", "fee1b0ebc2de7d62"),
    "wheat": ("1de990b4c08b962b", "ba364a62b3e26d4f"),
    "pampas": ("dd0b78605c55149d", "b579c0158938dfe6"),
    "turf": ("a940456e9130124e", "0c4b91358eb450f6"),
    "sedge": ("56b56d13b1f4a9e9", "4982f168ff23087f"),
    "bracken": ("f8a5b093692e632b", "35e9814b172b1e50"),
    "clover": ("bf7d00878c721597", "098394c34cbe745a"),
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
