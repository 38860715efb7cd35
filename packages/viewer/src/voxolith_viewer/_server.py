"""An HTTP server on loopback, with a thread for each request."""

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from reprlib import repr as brief

from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

import voxolith_engine as vx

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8080, 8180)
_MAX_PORT = 65_535
_STOP_POLL = 0.05  # seconds


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Keep requests out of the terminal."""


@contextmanager
def listen(app: Flask, port: int | None) -> Iterator[str]:
    """Serve an application inside the `with` block, and give its address."""
    # The socket is opened here, as Werkzeug would end the whole process if it could not have the port.
    with _open_socket(port) as listener:
        port = int(listener.getsockname()[1])
        server = make_server(_LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())
    thread = threading.Thread(target=server.serve_forever, args=(_STOP_POLL,), daemon=True)
    thread.start()
    try:
        yield f"http://{_LOOPBACK}:{port}"
    finally:
        server.shutdown()
        thread.join()


def _open_socket(port: int | None) -> socket.socket:
    if port is None:
        return _first_free_socket()
    if isinstance(port, bool) or not isinstance(port, int) or not 0 <= port <= _MAX_PORT:
        raise vx.VoxolithError(f"A port is a whole number from 0 to {_MAX_PORT}, not {brief(port)}.")
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise vx.VoxolithError(f"Cannot listen on port {port}: {reason}. Choose another, or 0 for any.") from None


def _first_free_socket() -> socket.socket:
    for port in _USUAL_PORTS:
        try:
            return socket.create_server((_LOOPBACK, port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    return _open_socket(0)
