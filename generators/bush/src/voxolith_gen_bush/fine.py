"""The step that a program may call to refine a design by itself. The shape does the work."""

from voxolith_engine import Rng, Shape, SparseModel


def refine_bush(design: Shape, k: int, rng: Rng) -> SparseModel:
    """Draw what `build_bush` gave with `k` voxels to a design unit."""
    return design.draw(k).to_sparse()
