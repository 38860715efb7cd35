"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "oak": ("245e7521c672f7eb", "e2b970439a9e026f"),
    "maple": ("91bfddc967dc30d6", "9954df8b58754a68"),
    "birch": ("cc4b0b8066ecdfbe", "0159fa3a599cbc47"),
    "willow": ("36e219899ab8ac0d", "70b72b72e63b349e"),
    "cherry": ("a25dd88e240018fb", "b0dbe9a930729e13"),
    "apple": ("113159438521c715", "08ce42deee2b4a7e"),
    "beech": ("fa0037edbd174192", "4cd2bb6c14dfa54d"),
    "poplar": ("37fb84bf8c767246", "c96ce13f7a56f7ec"),
    "acacia": ("af5c2cc5240ccba2", "1c1d51c625c7f1f0"),
    "baobab": ("a49b9c94bfb330aa", "cc9b7e867ee830eb"),
    "olive": ("b356ea2beca4452d", "ff95063f480b02fc"),
    "mangrove": ("f90638a3ed01e459", "cb3fa2f7027d348f"),
    "kapok": ("e793c982fdf8ada9", "36e09cff288956a8"),
    "spruce": ("9351bfd230165523", "8336b1d2f4870533"),
    "pine": ("6d84d4fdd711641c", "d063b07f16c3354d"),
    "fir": ("aec0cf96e3d9a1ed", "0c5144d15a1313c9"),
    "larch": ("fa45c34e9f304e80", "99a55d4beaef0890"),
    "cypress": ("38a7786d9a72dcf8", "919a0d436094833a"),
    "cedar": ("4cf77b238aee48fc", "19283f669c5de972"),
    "redwood": ("d593eceff4758f9e", "4cb0288f0760f864"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
