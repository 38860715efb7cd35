"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("1d6d71b1aa7700de", "1bdabae510ecef9c"),
    "sandstone": ("c0e81f0781b6aef3", "232adc822842716a"),
    "basalt": ("f86bf5f5aca2436f", "063eaef10437c71d"),
    "limestone": ("42c8915467af562d", "57073368b9c558f7"),
    "mossy": ("ad9b4d1716655bed", "03518740dffaf298"),
    "outcrop": ("955fce64b6a35405", "524769757062373e"),
    "pebbles": ("f58f9e24ed9b86e4", "2639f5bee0547bd5"),
    "cliff": ("bdff3f9a7f6a05d9", "33f1cc1aea482f78"),
    "arch": ("552f3ad3f67d9256", "bb8b6a0469cbd3f0"),
    "hoodoo": ("1003003d5b5f32c9", "bd1aac3f29c97eae"),
    "slab": ("db7079a4e94304f7", "2a2586c15062f6f1"),
    "stalagmite": ("aa3c342217562b65", "176d3853b2cfadde"),
    "crystal": ("b15e993dd49d4580", "fbe61312c2e32378"),
    "scree": ("14bf6d3dfdc58226", "887bee636f3b02c1"),
    "river stones": ("988f13c717a9d006", "af8f36315713c8ac"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
