"""The web application: the page's files, the sites that it frames, and its questions, behind the guard."""

from pathlib import Path
from urllib.parse import urlencode

from flask import Flask, abort, redirect, send_from_directory
from werkzeug import Response

import voxolith_formats as formats

from ._address import write_address
from ._api import Api
from ._design import Design, Opened
from ._guard import refuse_strangers, restricting

_PAGE = Path(__file__).with_name("page")
_WEB = Path(formats.__file__).with_name("runtimes") / "web"
_MAX_UPLOAD_BYTES = 1 << 30
# Left to itself, Python asks the Windows registry, which may call a script plain text.
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(api: Api, first: Design | None) -> Flask:
    """Make the application. `/` leads to the first design, or without one to the gallery."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _MAX_UPLOAD_BYTES
    app.before_request(refuse_strangers)
    app.after_request(restricting(*((folder / "index.html").read_text("utf-8") for folder in (_PAGE, _WEB))))
    app.register_blueprint(api.blueprint())
    recall = {"recall": ""} if isinstance(first, Opened) else {}
    start = "/gallery" if first is None else f"/view?{urlencode(write_address(first) | recall)}"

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

    @app.get("/web/<path:name>")
    def runtime(name: str) -> Response:
        return send_from_directory(_WEB, name, mimetype=_TYPES.get(Path(name).suffix))

    @app.get("/site/<stem>/<path:name>")
    def site(stem: str, name: str) -> Response:
        if (contents := api.sites.read(stem, name)) is None:
            abort(404, "The viewer keeps only its last few worlds. Open this one from the gallery again.")
        kind = _TYPES.get(Path(name).suffix, "application/octet-stream")
        return Response(contents, mimetype=kind, headers={"Cache-Control": "no-store"})

    @app.get("/wind.js")
    def wind() -> Response:
        return Response(formats.wind_shader("three.js"), mimetype=_TYPES[".js"])

    return app
