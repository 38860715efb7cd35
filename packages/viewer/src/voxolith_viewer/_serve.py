"""Running the viewer, from checking what it is asked to show until it stops."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import voxolith_engine as vx

from ._page import Page
from ._request import Subject, first_request
from ._server import listen


@contextmanager
def serve(
    subject: Subject | None = None,
    *,
    voxels_per_metre: float | None = None,
    colors: Mapping[str, vx.Color | str] | None = None,
    port: int | None = None,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
) -> Iterator[str]:
    """Serve the viewer on loopback inside the `with` block, and give its address.

    It opens on `subject`: a preset, a generator's id, a species file, a share code, a `State`, or an entity to
    show as it is. The default is the first installed generator. `voxels_per_metre`, `colors` (by role id) and
    `memory_budget` are as for generating. `port` 0 takes any free port, and no port the first free one from 8080.
    """
    remarks: list[str] = []
    with _overhear_warnings(remarks.append), vx.limit_memory(memory_budget):
        generators = vx.generators()
        request = first_request(subject, voxels_per_metre, {} if colors is None else colors)
    with (
        listen(port) as server,
        closing(Page(server, generators, request, memory_budget)) as page,
        _overhear_warnings(page.warn),
    ):
        for remark in remarks:
            page.warn(remark)
        yield f"http://{server.get_host()}:{server.get_port()}"


@contextmanager
def _overhear_warnings(listener: Callable[[str], None]) -> Iterator[None]:
    """Pass on every thread's `VoxolithWarning`. Catching them call by call is not safe among threads."""
    show = warnings.showwarning

    def overhear(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, vx.VoxolithWarning):
            listener(str(message))
        show(message, category, *place, **more)

    with warnings.catch_warnings():
        warnings.simplefilter("always", vx.VoxolithWarning)
        warnings.showwarning = overhear
        yield
