"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("bd6bc30fb14a5faf", "35f63b6cdd4ac200"),
    "sandstone": ("c0e81f0781b6aef3", "232adc822842716a"),
    "basalt": ("c5d8ee157a7f3fef", "c4e9d3a802a8563d"),
    "limestone": ("42c8915467af562d", "57073368b9c558f7"),
    "mossy": ("ad9b4d1716655bed", "03518740dffaf298"),
    "outcrop": ("8f8e5c918a5e0f70", "0c8051996390d0f2"),
    "pebbles": ("2c6fa0cf7ca8116a", "84443a8e53b644d4"),
    "cliff": ("bdff3f9a7f6a05d9", "33f1cc1aea482f78"),
    "arch": ("552f3ad3f67d9256", "bb8b6a0469cbd3f0"),
    "hoodoo": ("1003003d5b5f32c9", "bd1aac3f29c97eae"),
    "slab": ("b25aca92146aef4e", "56699816359886f3"),
    "stalagmite": ("aa3c342217562b65", "176d3853b2cfadde"),
    "crystal": ("60989a79b3cbbfd4", "081bf3e68c610135"),
    "scree": ("14bf6d3dfdc58226", "887bee636f3b02c1"),
    "river stones": ("e396cfd1753ae6e9", "e86ca0b6d1dc35c6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
