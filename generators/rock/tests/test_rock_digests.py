"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("0123791657d3c08a", "71f49ff5da90feb0"),
    "sandstone": ("e45647b840293a92", "d418b18fe37b5fc1"),
    "basalt": ("3f3f3d55c1085737", "62c2fd252ffc8a3d"),
    "limestone": ("65b207a3b2465b30", "489d14776db6811b"),
    "mossy": ("329a4d0edd2a80d8", "8ceb31ecdd73485a"),
    "outcrop": ("c0ebb76d909a9be7", "ccf7244121c1455c"),
    "pebbles": ("cecd18db98adf9df", "7c8ca347a593a1e9"),
    "cliff": ("3d9b4316bdca2cdb", "855fb5225bbf55ef"),
    "arch": ("59bfec6e53c720bc", "1c890ce1669bb181"),
    "hoodoo": ("0df199cf9597aa8d", "c60514fee002c3f2"),
    "slab": ("cba697baf32b901f", "3f8d8f77c041c079"),
    "stalagmite": ("76e6f4e1be2d0ca6", "01dd11f3dcf0c4e1"),
    "crystal": ("56b95b1d55244fab", "78464b831d480e99"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
