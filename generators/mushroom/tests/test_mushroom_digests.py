"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "fly agaric": ("eaf911782febede0", "d837f69bcd568ce4"),
    "penny bun": ("7dce18fbb029d190", "782d24947ec2b8ac"),
    "chanterelle": ("4b500a7485054a39", "decb961ead49fdad"),
    "inkcap": ("6a216627a95814e5", "95ba29218b7dd4a5"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
