"""viser's server, kept to this machine."""

import io
import logging
import os
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from reprlib import repr as brief
from typing import Any

import viser

import voxolith_engine as vx

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8080
_MAX_PORT = 65_535
_PANEL_WIDTH = 370  # pixels
_ACCENT = (62, 122, 72)


class Server(viser.ViserServer):
    """A server that never opens a tunnel, and runs all that changes the page on its own thread, in order."""

    def request_share_url(self, verbose: bool = True) -> None:
        """Do nothing. With its button hidden, viser would still call an outside relay for a client that asked."""

    def post(self, action: Callable[..., None], *arguments: object) -> None:
        """Have `action` called on the server's thread, unless the server has stopped."""
        with suppress(RuntimeError):
            self.get_event_loop().call_soon_threadsafe(action, *arguments)


@contextmanager
def listen(port: int | None) -> Iterator[Server]:
    """Run a server inside the `with` block."""
    if port is not None:
        _check_port(port)
    logging.getLogger("websockets.server").addFilter(_is_worth_logging)
    with redirect_stdout(io.StringIO()):  # viser prints a banner, however quiet it is told to be
        server = Server(_LOOPBACK, _USUAL_PORT if port is None else port, label="Voxolith", verbose=False)
    try:
        server.gui.configure_theme(show_logo=False, show_share_button=False, brand_color=_ACCENT)
        server.gui.main_panel.dock_right()
        server.gui.main_panel.set_width(_PANEL_WIDTH)
        yield server
    finally:
        with redirect_stdout(io.StringIO()):
            server.stop()


def in_order(action: Callable[[Any], None]) -> Callable[[Any], Coroutine[Any, Any, None]]:
    """Make a callback that runs on the server's thread. viser gives plain ones to a pool, where they overtake."""

    async def call(event: Any) -> None:
        action(event)

    return call


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Browsers open spare connections and never use them. viser logs a traceback for each, until its first request."""
    return record.getMessage() != "opening handshake failed"


def _check_port(port: int) -> None:
    """Refuse a port that cannot be had, as viser would take another without a word."""
    if isinstance(port, bool) or not isinstance(port, int) or not 0 <= port <= _MAX_PORT:
        raise vx.VoxolithError(f"A port is a whole number from 0 to {_MAX_PORT}, not {brief(port)}.")
    try:
        socket.create_server((_LOOPBACK, port)).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise vx.VoxolithError(f"Cannot listen on port {port}: {reason}. Choose another, or 0 for any.") from None
