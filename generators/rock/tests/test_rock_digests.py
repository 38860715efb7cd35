"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("08fea7f26df4873e", "8b907adf895bcc57"),
    "sandstone": ("51c7edef39c2820e", "60d26bce52a42624"),
    "basalt": ("53361d2f4cb1bbad", "3a2753894446b96a"),
    "limestone": ("15c1af1dba186d5d", "74a3bf8267549fa4"),
    "mossy": ("9b5486c6c18fad8f", "b4a5c7ff6ba89c2c"),
    "outcrop": ("d4fbd57c2d9fd2b9", "67d2896840d6967a"),
    "pebbles": ("40c9cf685117ae73", "4c1d1f2464388bbb"),
    "cliff": ("a912d3529b4ee768", "2b959b9f66c727ac"),
    "arch": ("f5021ebf4e0e8209", "17ac885a82db8922"),
    "hoodoo": ("91921fbf1b3ea55b", "d63bc2770f44aeb0"),
    "slab": ("97e79b648a084a93", "7684604be692233e"),
    "scree": ("43f9c71d3e179652", "431a29cd40dce921"),
    "stalagmite": ("00ed1a6a89068269", "81386ab7f00a8992"),
    "crystal": ("55bf8d39ee09d404", "daae0897fe90160e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
