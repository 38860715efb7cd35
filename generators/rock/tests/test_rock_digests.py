"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("48f7ea7749efef94", "b73b49574f57e3cb"),
    "sandstone": ("ab8ade00175a3a8b", "b2a9bb0849517598"),
    "basalt": ("9198eebff1ec8838", "0e122c5555163ca1"),
    "limestone": ("1a708ec7829c235b", "cbc22fb11753a9a9"),
    "mossy": ("17f1b6601071d32b", "b1e6f4e8e9964140"),
    "outcrop": ("25cb9e71f60268db", "0e5ab20fc69ce99c"),
    "pebbles": ("ddfd2182b7893f15", "c4a8fe30e23abb35"),
    "cliff": ("94b0f05314879cc8", "c0da838719e4994e"),
    "arch": ("ddee733f313bc815", "0bbeafb505eaa056"),
    "hoodoo": ("f2f342d04ce8ccc0", "eea5f62a77e1ceff"),
    "slab": ("7082689eb5a33fd1", "fac8f14a5daa95a2"),
    "stalagmite": ("60f0e8b24ae5e583", "5974292ecc9fc4e7"),
    "crystal": ("aa9f5f3d5f813e17", "c5ee1c20b678cea5"),
    "scree": ("5eabee7e2de6a033", "f62ea4f08e745442"),
    "river stones": ("234ec5616c212b60", "a260e40b85985c05"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
