"""The page: it holds the request, and has the panel, the stage and the readout follow it."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import viser

import voxolith_engine as vx

from ._downloads import Downloads
from ._files import mesh_of
from ._panel import Edit, Panel
from ._readout import Readout, explain, facts_of, progress_text
from ._request import Entities, Request
from ._server import Server
from ._stage import SWAP_TIME, Stage
from ._worker import Listener, Worker


class Page:
    """One page, which all browsers share. It changes only on the server's thread, so it needs no lock."""

    def __init__(
        self, server: Server, generators: Mapping[str, vx.Generator[Any]], first: Request, memory_budget: float
    ) -> None:
        self._server, self._request = server, first
        self._entities = Entities(memory_budget)
        self._readout = Readout(server.gui)
        self._panel = Panel(server.gui, self, generators, first)
        self._stage = Stage(server, self._report)
        self._downloads = Downloads(self._entities, self._report)
        self._builder = Worker(lambda progress: server.post(self._readout.set_busy, progress_text(progress)))
        self._opened = 0
        """How many models have been turned to. Work begun for an earlier one is not shown."""
        self._framed = 0
        server.post(self.open, lambda request: request)

    def tune(self, edit: Edit) -> None:
        """Change a setting of the model that is shown. The camera stays."""
        with self._answering():
            self._request = edit(self._request)
            self._refresh()

    def open(self, edit: Edit) -> None:
        """Turn to another model, with its own controls. The camera will frame it."""
        with self._answering():
            self._request = edit(self._request)
            self._opened += 1
            self._panel.rebuild(self._request)
            self._panel.swatches.show((), {})
            self._refresh()

    def frame(self) -> None:
        """Bring the whole model into view."""
        self._stage.frame()

    def download(self, client: viser.ClientHandle, suffix: str, *, solid: bool) -> None:
        """Send a browser a file of the present request."""
        self._readout.dismiss()
        self._downloads.send(client, self._request, self._stage.view_of(client), suffix, solid=solid)

    def warn(self, text: str) -> None:
        """Show a warning. Any thread may call this."""
        self._server.post(self._readout.add_warning, text)

    def close(self) -> None:
        """Stop all work."""
        for part in (self._builder, self._stage, self._downloads):
            part.close()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """Put an error from the `with` block in place of the last messages."""
        self._readout.dismiss()
        try:
            yield
        except Exception as error:  # a stranger's declarations can fail in any way
            self._readout.set_error(explain(error))

    def _refresh(self) -> None:
        request = self._request
        self._panel.show_code(request)
        self._readout.set_busy("Generating")
        self._builder.submit(
            partial(self._build, request, self._opened),
            lambda error: self._server.post(self._withdraw, request, explain(error)),
        )

    def _build(self, request: Request, opened: int, listener: Listener) -> None:
        """Generate and mesh, on the builder's thread."""
        entity = self._entities.make(request).with_colors(request.colors)
        counts = entity.model.role_counts()
        if not any(counts.values()):
            raise vx.VoxolithError("This model has no voxels, so there is nothing to show.")
        mesh = mesh_of(entity, listener)
        self._server.post(self._present, request, opened, entity, counts, mesh)
        time.sleep(SWAP_TIME)  # meshes would otherwise come faster than a browser draws them

    def _present(
        self, request: Request, opened: int, entity: vx.Entity, counts: Mapping[str, int], mesh: bytes | None
    ) -> None:
        if opened != self._opened:
            return
        self._stage.show(entity.model, mesh)
        self._readout.set_facts(facts_of(entity, sum(counts.values()), is_meshed=mesh is not None))
        if self._framed != opened:
            self._framed = opened
            self._stage.frame()
        if request is self._request:
            self._panel.swatches.show(entity.model.roles, counts)
            self._readout.set_busy("")

    def _withdraw(self, request: Request, reason: str) -> None:
        """Clear the stage after a failure, or the last model would pass for the one that the code holds."""
        if request is self._request:
            self._stage.show(None, None)
            self._readout.set_facts([])
            self._readout.set_error(reason)
            self._readout.set_busy("")

    def _report(self, error: Exception) -> None:
        self._server.post(self._readout.set_error, explain(error))
