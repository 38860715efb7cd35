"""The web application: the page's files, and its questions, behind the guard."""

from pathlib import Path
from urllib.parse import urlencode

from flask import Flask, redirect, send_from_directory
from werkzeug import Response

from ._address import write_address
from ._api import Api
from ._design import Design
from ._guard import refuse_strangers, restrict

_PAGE = Path(__file__).with_name("page")
_MAX_UPLOAD_BYTES = 1 << 30
# Left to itself, Python asks the Windows registry, which may call a script plain text.
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(api: Api, first: Design | None) -> Flask:
    """Make the application. `/` leads to the first design, or without one to the gallery."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_UPLOAD_BYTES
    app.before_request(refuse_strangers)
    app.after_request(restrict)
    app.register_blueprint(api.blueprint())
    start = "/gallery" if first is None else f"/view?{urlencode(write_address(first))}"

    @app.get("/")
    def home() -> Response:
        return redirect(start)

    @app.get("/gallery")
    @app.get("/view")
    def page() -> Response:
        return asset("index.html")

    @app.get("/page/<path:name>")
    def asset(name: str) -> Response:
        return send_from_directory(_PAGE, name, mimetype=_TYPES.get(Path(name).suffix))

    return app
