"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "grass": ("27fae3aa958d21f4", "b7e99c6cc7131216", "27fae3aa958d21f4"),
    "meadow": ("8c625dc33a5b4235", "312baf9e21b76698", "8c625dc33a5b4235"),
    "reeds": ("62f89f1f3031c7d5", "068cbbe72655ab7a", "62f89f1f3031c7d5"),
    "fern": ("c171a91b74cde907", "67572b00a0805397", "c171a91b74cde907"),
    "dry": ("a16670ae3bdfc3aa", "fee1b0ebc2de7d62", "a16670ae3bdfc3aa"),
    "wheat": ("1de990b4c08b962b", "ba364a62b3e26d4f", "c72745196030ae29"),
    "pampas": ("dd0b78605c55149d", "b579c0158938dfe6", "d8bd14a93eeb0800"),
    "turf": ("a940456e9130124e", "0c4b91358eb450f6", "2b199bc9e533e258"),
    "sedge": ("56b56d13b1f4a9e9", "4982f168ff23087f", "a43cb93976671436"),
    "bracken": ("b80b53e0f6207154", "2d791826ba6e0d17", "23062d61d8a471ac"),
    "clover": ("bf7d00878c721597", "098394c34cbe745a", "15c0812f2f12742c"),
    "moss": ("44e7ac36afd0573f", "0d3199f132a62038", "2a8fb1e7fbeb22b0"),
    "leaf litter": ("a349a977daf56214", "6c6139d1735da017", "4ec98a51de466a26"),
    "twigs": ("9dd0f17761685a8a", "663c0909e0805d72", "329e22672b6ae251"),
    "pine cones": ("10544c06c36dcdbb", "182468bf0945bf0f", "68de068b38338eff"),
    "roots": ("e46ed17877bf834e", "39e84107424c0151", "dbf8a46d56b683fa"),
    "driftwood": ("9dfa4c92220fa813", "0d5a0b89abbaf857", "caf5c1df89e6780d"),
    "shells": ("aa766fe17f23038f", "dd70a52883b17e72", "c622d61dacb54571"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
