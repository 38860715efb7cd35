"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("db0fd83d04beb900", "24379acb2f95349f"),
    "sandstone": ("e45647b840293a92", "0ddb05e1d48cbba4"),
    "basalt": ("3f3f3d55c1085737", "206c32adf43119c1"),
    "limestone": ("5a87344b4a5f8e0e", "92e27e2aa480b9c3"),
    "mossy": ("3c9e03f63555560d", "133054b78ce62bba"),
    "outcrop": ("50bc7c97183427b5", "e50e5fbb6cd3b267"),
    "pebbles": ("eb0dc11f6b16459b", "be631aebf8e6a71a"),
    "cliff": ("b37142a9553f13ce", "aeac05e8f401514e"),
    "arch": ("59bfec6e53c720bc", "191d0d0bd934c6ec"),
    "hoodoo": ("32ebf2e3e892b6ce", "8c324693cccb16af"),
    "slab": ("0396a1a4736d402f", "e9253a8b88289464"),
    "stalagmite": ("1a50f3be3d82191a", "01dd11f3dcf0c4e1"),
    "crystal": ("3f205081360ac473", "eb9259bd2c9e8f2c"),
    "scree": ("f255108eb3ac79d4", "e825536464940292"),
    "river stones": ("5ebc8de55fedc68a", "0bf61b0309063777"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
