"""The one policy for compiled loops, and the threads that run them. Needs the `[jit]` extra.

Validate and allocate in Python, then loop in a private kernel over plain arrays: a kernel checks no bounds.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from inspect import Parameter, Signature
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import intrinsic

from ._context import COMPILING, report_progress
from ._errors import VoxolithError
from ._threads import parallel_map, thread_count

__all__ = ["inline_kernel", "kernel", "parallel_map", "thread_count"]

_F = TypeVar("_F", bound=Callable[..., Any])

# No fastmath: it lets each CPU round in its own way, and a seed must give the same voxels on all of them.
_POLICY = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# These packages' kernels do without numba's runtime for allocating, and so compile 4% sooner.
_MAKE_NO_ARRAYS = ("voxolith_genkit", "voxolith_formats")

# Each package that has kernels, with the packages whose kernels they can call (itself among them).
_reaches: dict[str, set[str]] = {}


def kernel(function: _F) -> _F:
    """Compile a function on its first call, to run without the GIL, and keep the result on disk."""
    if numba.config.DISABLE_JIT:
        return _without_jit(function)
    # Numba's cache watches only the kernel's own file, and names its entries after __qualname__. With
    # this digest in the name, a change in anything that the kernel calls makes a new entry.
    function.__qualname__ += f"_{_digest_of_reach(cast(FunctionType, function))}"
    makes_arrays = _package_of(function.__module__) not in _MAKE_NO_ARRAYS
    compiled = numba.njit(_nrt=makes_arrays, **_POLICY)(function)
    with suppress(RuntimeError):  # with no place for a cache, each process compiles for itself
        _keep_on_disk(compiled, makes_arrays=makes_arrays)
    return cast(_F, compiled)


def _keep_on_disk(compiled: Any, *, makes_arrays: bool) -> None:
    try:
        from ._kernel_cache import KernelCache

        compiled._cache = KernelCache(compiled.py_func, makes_arrays=makes_arrays)
    except (ImportError, AttributeError, TypeError):  # numba's private classes have changed, so its own cache must do
        compiled.enable_caching()


def inline_kernel(function: _F) -> _F:
    """Compile a small helper into the kernels that call it. Python itself cannot call it.

    It may read and write the arrays that it is given, but neither make nor return one.
    """
    _note_reach(cast(FunctionType, function))
    if numba.config.DISABLE_JIT:
        return function
    # Counting references to its arrays at every call made stamping leaves three times as slow.
    jit = numba.njit(forceinline=True, no_cpython_wrapper=True, _nrt=False, **_POLICY)
    return cast(_F, _without_literals(function, cache(lambda: jit(function))))


def _without_literals(function: Callable[..., Any], compiled: Callable[[], Any]) -> Any:
    """Call a helper through an intrinsic, to which a constant argument is an integer like any other.

    Numba compiles a helper that is called directly once more for each constant, and for each counter that starts
    from one. That was a twelfth of all compiling.
    """

    @wraps(function)
    def resolve(typing: Any, /, *types: Any, **named: Any) -> tuple[Any, Callable[..., Any]]:
        callee = numba.typeof(compiled())

        def call(target: Any, builder: Any, signature: Any, values: Any) -> Any:
            return target.get_function(callee, signature)(builder, values)

        return typing.resolve_function_type(callee, types, named), call

    context = Parameter("_context", Parameter.POSITIONAL_ONLY)
    resolve.__dict__["__signature__"] = Signature([context, *Signature.from_callable(function).parameters.values()])
    return intrinsic(resolve)


def _without_jit(function: _F) -> _F:
    """An author's kernel runs as plain Python. The libraries' rely on machine integers, and would go wrong."""
    package = _package_of(function.__module__)
    if not package.startswith("voxolith_") or package.startswith("voxolith_gen_"):
        return function

    @wraps(function)
    def refuse(*_: object, **__: object) -> None:
        raise VoxolithError(
            "NUMBA_DISABLE_JIT is set, and Voxolith's own loops run only when compiled. Unset it. "
            "To debug a kernel of yours, call its py_func."
        )

    return cast(_F, refuse)


def _note_reach(function: FunctionType) -> set[str]:
    """Record, and give, the packages whose kernels this function's package can call."""
    package = _package_of(function.__module__)
    reach = _reaches.setdefault(package, {package})
    for value in function.__globals__.values():
        if isinstance(value, ModuleType):
            reach |= _reaches.get(_package_of(value.__name__), set())
        elif callable(value) and _package_of(type(value).__module__) == "numba":  # a kernel or an intrinsic
            other = _package_of(value.__module__)
            if other != "numba":
                reach |= _reaches.get(other, {other})
    return reach


def _digest_of_reach(function: FunctionType) -> str:
    digests = [_digest_of_sources(package) for package in sorted(_note_reach(function))]
    return hashlib.sha256(repr((_POLICY, numba.config.BOUNDSCHECK, digests)).encode()).hexdigest()[:12]


@cache
def _digest_of_sources(package: str) -> str:
    module = sys.modules.get(package)
    files = [file for folder in getattr(module, "__path__", ()) for file in sorted(Path(folder).rglob("*.py"))]
    digest = hashlib.sha256()
    for file in files or [Path(getattr(module, "__file__", None) or "")]:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _package_of(module_name: str | None) -> str:
    return (module_name or "").partition(".")[0]


class _CompileReporter(event.Listener):  # type: ignore[misc]
    """Tells a host about real compilations. Loading from the cache raises no event."""

    def on_start(self, _: Any) -> None:
        report_progress(COMPILING)

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:compile", _CompileReporter())
