"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("1d6d71b1aa7700de", "1bdabae510ecef9c"),
    "sandstone": ("8eb4d2b10a50358b", "6e8d4323162dafae"),
    "basalt": ("d4c99ed56574f1fa", "5b0baf988e8386bb"),
    "limestone": ("941caf2af2754ec6", "1c0099d20b6d14e6"),
    "mossy": ("ad9b4d1716655bed", "03518740dffaf298"),
    "outcrop": ("26f13f5ff4612df6", "0434f80fb706bc69"),
    "pebbles": ("f58f9e24ed9b86e4", "2639f5bee0547bd5"),
    "cliff": ("e7d7e1c55dcfa8dd", "6547cf17aaf15884"),
    "arch": ("552f3ad3f67d9256", "bb8b6a0469cbd3f0"),
    "hoodoo": ("1003003d5b5f32c9", "bd1aac3f29c97eae"),
    "slab": ("5369130bd0e002a9", "dead3d3c01d2f4a6"),
    "stalagmite": ("db9bb139ca413f71", "3198833bb57468df"),
    "crystal": ("b15e993dd49d4580", "fbe61312c2e32378"),
    "scree": ("14bf6d3dfdc58226", "887bee636f3b02c1"),
    "river stones": ("988f13c717a9d006", "af8f36315713c8ac"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
