"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "saguaro": ("eb8c4a084845acba", "4008851b49ae6a78", "e9da353e0b1393c4"),
    "prickly pear": ("dfbfbdd37ec69631", "2a9e612cd84cef1b", "2fc72d6f1277cf6c"),
    "barrel cactus": ("8e5109d1be72ea51", "83faadf4b05cfe50", "71ed52f3a10690b7"),
    "agave": ("eb560449543f63fd", "08da37fb26401a4e", "6176084510fb36a7"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
