"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("db0fd83d04beb900", "c0eb6c90cff28da0"),
    "sandstone": ("e45647b840293a92", "d418b18fe37b5fc1"),
    "basalt": ("3f3f3d55c1085737", "62c2fd252ffc8a3d"),
    "limestone": ("5a87344b4a5f8e0e", "a3c376cb5ee68538"),
    "mossy": ("3c9e03f63555560d", "2ef4761ba9edf8ed"),
    "outcrop": ("50bc7c97183427b5", "509bd57a4ce6866e"),
    "pebbles": ("eb0dc11f6b16459b", "d965b2f29f546799"),
    "cliff": ("2285ad5226f7e7e4", "19c95b1083812c7e"),
    "arch": ("59bfec6e53c720bc", "1c890ce1669bb181"),
    "hoodoo": ("0df199cf9597aa8d", "c60514fee002c3f2"),
    "slab": ("cba697baf32b901f", "3f8d8f77c041c079"),
    "stalagmite": ("76e6f4e1be2d0ca6", "01dd11f3dcf0c4e1"),
    "crystal": ("56b95b1d55244fab", "78464b831d480e99"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
