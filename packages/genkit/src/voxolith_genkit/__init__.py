"""The toolkit that voxel generators are written with. The renderer is in `voxolith_genkit.preview`.

Everything here is deterministic: randomness comes only from the `Rng` or `Noise` that it is given.
The public names are listed in `__init__.pyi` and imported on first use, so that a generator's presets can
name `Level` or `SEASONS` without starting numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
