"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "grass": ("a03f63d4dff9c5d5", "51fb67f5cd0f4830"),
    "meadow": ("8841980494d80b95", "bdcc92408aade1dc"),
    "reeds": ("652492cc1890b710", "bee0572ef0a91200"),
    "fern": ("68b504231a08d41d", "c44d709ab1d4944a"),
    "dry": ("7377185539429912", "9c7a3eb5f80c4a94"),
    "wheat": ("1de990b4c08b962b", "ba364a62b3e26d4f"),
    "pampas": ("efd9aea2b4f7ff67", "a4da01f0149fa1d7"),
    "turf": ("a940456e9130124e", "0c4b91358eb450f6"),
    "sedge": ("56b56d13b1f4a9e9", "4982f168ff23087f"),
    "bracken": ("38d626d401626b7d", "9408b22b5391e25b"),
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
