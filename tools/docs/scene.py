"""Setting many models together as one, since the renderer draws one."""

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx


class Scene:
    """A box that voxels are put into. Later ones cover earlier ones, and those outside are dropped."""

    def __init__(self, size: tuple[int, int, int], voxels_per_metre: int) -> None:
        self._size, self._scale = size, voxels_per_metre
        self._grid = tuple(-(-side // vx.BRICK) for side in size)
        self._values: dict[vx.Color, int] = {}
        self._parts: list[tuple[NDArray[np.intp], NDArray[np.int16], NDArray[np.uint8]]] = []

    def value_of(self, color: vx.Color) -> int:
        """Give the voxel value that shows a colour. Models share values, as there are only 255."""
        return self._values.setdefault(color, len(self._values) + 1)

    def put(self, positions: NDArray[np.integer], values: NDArray[np.uint8]) -> None:
        """Add voxels, with values from `value_of`."""
        inside = ((positions >= 0) & (positions < self._size)).all(axis=1)
        bricks, cells = np.divmod(positions[inside].T, vx.BRICK)
        cell_numbers = np.ravel_multi_index(tuple(cells), (vx.BRICK,) * 3).astype(np.int16)
        self._parts.append((np.ravel_multi_index(tuple(bricks), self._grid), cell_numbers, values[inside]))

    def stand(self, model: vx.Model, place: vx.Vec3) -> None:
        """Add a model with its anchor at a place, given in voxels."""
        counts = model.role_counts()
        table = np.array([0, *(self.value_of(role.color) if counts[role.id] else 0 for role in model.roles)], np.uint8)
        positions, values = model.voxels()
        self.put(positions + np.rint(np.subtract(place, model.anchor)).astype(np.int32), table[values])

    def to_model(self) -> vx.SparseModel:
        """Give all that was added."""
        used = np.unique(np.concatenate([np.unique(numbers) for numbers, _, _ in self._parts]))
        bricks = np.zeros((len(used), vx.BRICK**3), np.uint8)
        for numbers, cells, values in self._parts:
            bricks[np.searchsorted(used, numbers), cells] = values
        coords = np.stack(np.unravel_index(used, self._grid), axis=1).astype(np.int32)
        roles = [vx.Role(f"color.{value}", "Colour", color) for color, value in self._values.items()]
        return vx.SparseModel(self._size, coords, bricks.reshape(-1, *[vx.BRICK] * 3), roles, (0, 0, 0), self._scale)
