from dataclasses import dataclass

import numpy as np
import pytest

import voxolith_contract as contract
import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = tuple(vx.Role(name, name.title(), (0.5, 0.4, 0.3)) for name in ("fur", "fat", "flesh", "bone", "eye"))
FUR, FAT, FLESH, BONE, EYE = range(1, 6)


@dataclass(frozen=True)
class MouseParams:
    legs: int = vx.integer(4, 2, 7, label="Leg length")


def build_mouse(params, rng):
    mouse, back = gk.RiggedVolume((40, 24, 20), (-20, 0, -10)), params.legs + 5
    mouse.bone("spine", None, (-6, back, 0), (6, back, 0))
    mouse.ellipsoid("spine", (0, back, 0), (9, 5.5, 5.5), FUR)
    mouse.bone("head", "spine", (8, back + 1, 0), (14, back, 0))
    mouse.capsule("head", (8, back + 1, 0), (14, back, 0), 3.5, 1.2, FUR)
    mouse.set("head", [(10, back + 2, 1), (10, back + 2, -2)], EYE)
    mouse.bone("tail", "spine", (-8, back, 0), (-17, back, 0))
    mouse.line("tail", (-8, back, 0), (-17, back + rng.uniform(0, 8), rng.uniform(-6, 6)), FUR)
    for x, z in ((-4, -3), (-4, 3), (4, -3), (4, 3)):
        hip, foot = (x, back - 3, z), (x, 0.5, z)
        mouse.bone(f"leg {x} {z}", "spine", hip, foot)
        mouse.capsule(f"leg {x} {z}", hip, foot, 1.8, 0.5, FUR)
    mouse.layer_interior([(FUR, 1), (FAT, 1), (FLESH, 1)], replace=[FUR])
    mouse.line("spine", (-4, back, 0), (4, back, 0), BONE)
    return vx.Design(mouse.crop(ROLES))


MOUSE = vx.Generator(
    id="test/mouse",
    name="Mouse",
    version="0.1.0",
    description="A rigged creature.",
    kind="creature",
    roles=ROLES,
    presets={"mouse": MouseParams()},
    build=build_mouse,
)


@pytest.fixture
def mouse(rng):
    return build_mouse(MouseParams(), rng).model


def test_the_mouse_passes_the_contract():
    contract.full(MOUSE).assert_passed(strict=True)


def test_layers_go_by_depth_and_spare_details(mouse, slow):
    solid = mouse.data != 0
    skin = slow.surface(solid)
    under = slow.surface(solid & ~skin)
    is_painted = np.isin(mouse.data, (EYE, BONE))
    assert np.array_equal(mouse.data[~is_painted], np.select([skin, under, solid], [FUR, FAT, FLESH])[~is_painted])
    assert (mouse.role_counts()["eye"], mouse.role_counts()["bone"]) == (2, 9)


def test_a_child_owns_its_joint_in_the_models_own_space(mouse):
    bones = mouse.rig.bones
    assert [bone.parent for bone in bones] == [None, 0, 0, 0, 0, 0, 0]
    assert np.subtract(bones[1].head, mouse.anchor).tolist() == [8, 10, 0]
    assert [mouse.rig.binding[tuple(map(int, bone.head))] for bone in bones] == [1, 2, 3, 4, 5, 6, 7]


def test_a_rig_refuses_what_would_break_it():
    rig = gk.RiggedVolume((4, 4, 4))
    rig.bone("root", None, (0, 0, 0), (0, 1, 0))
    with pytest.raises(vx.VoxolithError, match="already"):
        rig.bone("root", None, (0, 0, 0), (0, 1, 0))
    with pytest.raises(vx.VoxolithError, match="Did you mean 'root'"):
        rig.bone("arm", "rot", (0, 0, 0), (0, 1, 0))
    with pytest.raises(vx.VoxolithError, match="role"):
        rig.ellipsoid("root", (2, 2, 2), 2, 300)
    assert rig.binding.count() == 0
    rig.volume.set((1, 1, 1), FUR)
    with pytest.raises(vx.VoxolithError, match="no bone"):
        rig.crop(ROLES)
    for number in range(254):
        rig.bone(str(number), "root", (0, 0, 0), (0, 1, 0))
    with pytest.raises(vx.VoxolithError, match="255 bones"):
        rig.bone("one more", "root", (0, 0, 0), (0, 1, 0))
