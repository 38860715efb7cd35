"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_grass import GRASS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "grass": ("ded146aaccf38a30", "6b5b51ef015823ae"),
    "meadow": ("8557552a200461cd", "5b032324e6544949"),
    "reeds": ("0b39a6b7b80fa6fc", "bcd092fee09ec3be"),
    "fern": ("2f291dc3859ce105", "f0bebd94f2d36900"),
    "dry": ("55e415582555342d", "fb53e11d4949ab03"),
    "wheat": ("0bd3aca5047a495e", "7dc9ff8888951b53"),
    "pampas": ("b901fe1d39419769", "9ece878ea36ff685"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (GRASS.version, digests(preset)) == (VERSION, DIGESTS[preset])
