"""Pictures of models, made on the CPU: single previews, contact sheets, cut-aways and sprites.

The public names are listed in `__init__.pyi` and imported on first use, so that a sheet of finished pictures does
not start numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
