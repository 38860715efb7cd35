"""A volume whose voxels know which bone they move with."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Bone, DenseModel, Rig, Role, Vec3, VoxolithError, unknown_name

from .._checks import check_vector, check_whole
from ._primitives import capsule, ellipsoid
from ._scan import SURFACE, scan
from ._volume import Volume, crop_box, cut_out

_MAX_BONES = 255


class RiggedVolume:
    """Two volumes drawn together: `volume` holds roles, and `binding` the number of each voxel's bone.

    A later fill takes over what it overwrites. That makes a joint: fill the parent, then the child with a
    ball at its head, and the ball turns with the child without opening a gap.

    Args:
        size: The width, height and depth, in voxels.
        corner: Where the low corner of the box lies.
    """

    def __init__(self, size: ArrayLike, corner: ArrayLike = (0, 0, 0)) -> None:
        self.volume, self.binding = Volume(size, corner), Volume(size, corner)
        self._bones: list[Bone] = []

    def bone(self, id: str, parent: str | None, head: Vec3, tail: Vec3) -> None:
        """Declare a bone, after its parent.

        Args:
            id: Its name, which the drawing methods take as `bone`.
            parent: The id of an earlier bone, or `None` for a root.
            head: The point that it turns about.
            tail: Its other end.
        """
        if any(bone.id == id for bone in self._bones):
            raise VoxolithError(f"There is a bone {id!r} already.")
        if len(self._bones) == _MAX_BONES:
            raise VoxolithError(f"A rig holds at most {_MAX_BONES} bones.")
        above = None if parent is None else self._number(parent) - 1
        self._bones.append(Bone(id, above, check_vector("head", head), check_vector("tail", tail)))

    def capsule(
        self, bone: str, start: ArrayLike, end: ArrayLike, start_radius: ArrayLike, end_radius: ArrayLike, role: int
    ) -> int:
        """Draw as `gk.capsule` does, and bind the voxels to the bone with the id `bone`."""
        number, written = self._number(bone), capsule(self.volume, start, end, start_radius, end_radius, role)
        capsule(self.binding, start, end, start_radius, end_radius, number)
        return written

    def ellipsoid(self, bone: str, centre: ArrayLike, radii: ArrayLike, role: int) -> int:
        """Draw as `gk.ellipsoid` does, and bind the voxels to the bone with the id `bone`."""
        number, written = self._number(bone), ellipsoid(self.volume, centre, radii, role)
        ellipsoid(self.binding, centre, radii, number)
        return written

    def line(self, bone: str, start: ArrayLike, end: ArrayLike, role: int) -> int:
        """Draw as `gk.line` does, and bind the voxels to the bone with the id `bone`."""
        return self.capsule(bone, start, end, 0, 0, role)

    def set(self, bone: str, points: ArrayLike, role: ArrayLike) -> None:
        """Write voxels as `Volume.set` does, and bind them to the bone with the id `bone`."""
        number = self._number(bone)
        self.volume.set(points, role)
        self.binding.set(points, number)

    def layer_interior(self, layers: Sequence[tuple[int, int]], replace: Collection[int] | None = None) -> None:
        """Give voxels roles by their depth under the surface, such as skin, flesh and bone.

        Args:
            layers: `(role, thickness)` pairs, from the surface inward. The last layer fills the rest.
            replace: If given, only voxels of these roles change, which spares painted details.
        """
        data = self.volume.data
        left = data != 0
        may_change = True if replace is None else np.isin(data, list(replace))
        for role, thickness in layers:
            data[left & may_change] = check_whole("role", role, 1, 255)
            for _ in range(min(check_whole("thickness", thickness, 1), min(data.shape))):
                left.reshape(-1)[scan(left, SURFACE)] = False

    def crop(self, roles: Sequence[Role], anchor: Vec3 = (0, 0, 0)) -> DenseModel:
        """Make the model as `Volume.crop` does, with its rig in the model's own coordinates."""
        model = self.volume.crop(roles, anchor)
        binding = cut_out(self.binding.data, *crop_box(self.volume, anchor)) * (model.data != 0)
        if unbound := np.count_nonzero(model.data) - np.count_nonzero(binding):
            raise VoxolithError(f"{unbound} voxels belong to no bone: draw them through the rigged volume.")
        shift = np.subtract(model.anchor, anchor)
        bones = (
            Bone(bone.id, bone.parent, check_vector("head", shift + bone.head), check_vector("tail", shift + bone.tail))
            for bone in self._bones
        )
        model.rig = Rig(tuple(bones), binding)
        return model

    def _number(self, bone: str) -> int:
        ids = [known.id for known in self._bones]
        if bone not in ids:
            raise unknown_name("bone", bone, ids)
        return ids.index(bone) + 1
