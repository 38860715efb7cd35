"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.2.1"
DIGESTS = {
    "boulder": ("6ec6eca788d22125", "4b8b101975308171"),
    "sandstone": ("3fc71975e31f1ca4", "855bc790611376e6"),
    "basalt": ("cac0ccb39d372c90", "247a305509b18f8c"),
    "limestone": ("be17f4669e930a16", "cdba41405b632dab"),
    "mossy": ("45b1fce4d80c3207", "3ecc3935ec3ea47e"),
    "outcrop": ("2c6f481ee1a256ff", "150ba67cbad2a5db"),
    "pebbles": ("33a0ca90c3c92eb6", "ee7dcf26b8e9744e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
