"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("48f7ea7749efef94", "b73b49574f57e3cb", "48f7ea7749efef94"),
    "sandstone": ("ab8ade00175a3a8b", "b2a9bb0849517598", "ab8ade00175a3a8b"),
    "basalt": ("afcef1d0be401d40", "0196df0039bda16b", "afcef1d0be401d40"),
    "limestone": ("1a708ec7829c235b", "cbc22fb11753a9a9", "1a708ec7829c235b"),
    "mossy": ("17f1b6601071d32b", "b1e6f4e8e9964140", "17f1b6601071d32b"),
    "outcrop": ("25cb9e71f60268db", "0e5ab20fc69ce99c", "25cb9e71f60268db"),
    "pebbles": ("ddfd2182b7893f15", "c4a8fe30e23abb35", "ddfd2182b7893f15"),
    "cliff": ("94b0f05314879cc8", "c0da838719e4994e", "a05e308b1a1f04b1"),
    "arch": ("ddee733f313bc815", "0bbeafb505eaa056", "ddee733f313bc815"),
    "hoodoo": ("f2f342d04ce8ccc0", "eea5f62a77e1ceff", "ad6b659247461177"),
    "slab": ("bd59923225bb186c", "4555ac0659b44445", "71fb2d24a1d787ac"),
    "stalagmite": ("60f0e8b24ae5e583", "5974292ecc9fc4e7", "914e9244740ffe6f"),
    "crystal": ("aa9f5f3d5f813e17", "c5ee1c20b678cea5", "ea7ef8014a2eca3b"),
    "scree": ("5eabee7e2de6a033", "f62ea4f08e745442", "38b49577c1c482b0"),
    "river stones": ("234ec5616c212b60", "a260e40b85985c05", "05c6749dfafb34b9"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
