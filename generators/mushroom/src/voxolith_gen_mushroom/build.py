"""The shape of a group of mushrooms."""

from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import NATIVE_SCALE, Model, Rng, Shape

from ._bodies import grow_bodies, on_grid
from ._distance import sample
from ._paint import DEEPEST_GROOVE, Paint
from ._patterns import make_patterns
from .params import MushroomParams
from .roles import GILL, ROLES, SPOT, STEM

# Design units between the samples that warts and a skirt need, and the same from the `k` that shows more of them.
_SPACING, _CLOSE_SPACING, _CLOSE_FROM_K = 0.58, 0.42, 8
_FEWEST_LAYERS = 3.5  # with fewer there is no room for a cap on a stem, and the native voxels are reduced


def build_mushroom(params: MushroomParams, rng: Rng) -> Shape:
    """Measure out the mushrooms, whose flesh is the stem's colour throughout, and paint what shows."""
    return _Group(params, rng)


class _Group(Shape):
    """One mushroom and its young. Each dense grid gets a solid of its own, in which the stems are centred."""

    def __init__(self, params: MushroomParams, rng: Rng) -> None:
        super().__init__()
        self._params, self._rng = params, rng
        self._bodies = grow_bodies(params, rng.branch("bodies"))
        self._patterns = make_patterns(params, rng.branch("patterns"))
        self._native = self._solid(1.0)
        counts = np.bincount(self._native.skin_roles, minlength=len(ROLES) + 1).tolist()
        self.stats.update(self._native.stats, gills=counts[GILL], spots=counts[SPOT])
        self.meta.update(species=params.species)

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit."""
        if k >= _CLOSE_FROM_K:
            return self._solid(1.0, is_close=True).draw(k)
        is_tiny = k < min(_FEWEST_LAYERS / self._native.volume.size[1], 1)
        if is_tiny and self._params.look.spots:  # they would now and then win the whole cap
            return _Group(replace(self._params, look=replace(self._params.look, spots=0)), self._rng).draw(k)
        if is_tiny or k >= 1:
            return self._native.draw(k)
        model = self._solid(1 / k).model
        model.voxels_per_metre = k * NATIVE_SCALE
        return model

    def _solid(self, step: float, *, is_close: bool = False) -> gk.Solid:
        """Sample and paint it in voxels that are `step` design units wide. The finest scales need it `is_close`."""
        spacing, groove = (_CLOSE_SPACING, DEEPEST_GROOVE) if is_close else (_SPACING, DEEPEST_GROOVE - 1)
        fitted = on_grid(self._bodies, step)
        field = sample(fitted, self._patterns, step)
        mass = gk.Mass(field.values / np.float32(step), np.floor(np.divide(field.corner, step) + 0.5))

        def with_warts() -> gk.Field:
            height = self._params.form.wart_height * bool(self._params.look.spots)
            return sample(self._bodies, self._patterns, spacing, (height, min(paint.wart_outline, 0.0)))

        def roles_of(cells: gk.Cells) -> gk.Roles:
            return paint.skin_roles if cells is solid.skin else paint.fine(self._bodies, cells)

        solid = gk.Solid(ROLES, mass, STEM, self._rng, closer=with_warts)
        paint = Paint(self._params, fitted, self._patterns, solid.skin, self._rng.branch("paint"))
        return solid.paint(roles_of, layers=groove + 1)
