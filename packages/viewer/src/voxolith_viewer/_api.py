"""What the page can ask for. Apart from opened files, every answer depends on the query alone."""

import json
import struct
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, request
from werkzeug.exceptions import HTTPException

import voxolith_engine as vx

from ._address import read_address, write_address
from ._cache import Cache
from ._describe import describe
from ._design import Design, Generated, Land, Opened
from ._downloads import download_land, download_model
from ._files import stem_of
from ._formats import formats_of
from ._gallery import file_cards, land_cards, preset_cards
from ._jobs import AbandonedError, Jobs, Lane
from ._memory import remember_colors
from ._notes import explain, note, quietly, taking_notes
from ._pictures import draw_thumbnail, draw_view, encoded, read_view
from ._scene import Scene, scene_of_entity
from ._sites import Sites
from ._uploads import SUFFIXES, MissingFileError, Uploads
from ._workshop import Workshop

Answer = tuple[dict[str, Any], bytes]
"""Facts, and a file or nothing."""

_KEPT_MESH_BYTES, _KEPT_THUMBNAIL_BYTES = 128 << 20, 32 << 20
_FOR_GOOD = "private, max-age=31536000, immutable"


class Api:
    """The answers of one server."""

    def __init__(self, uploads: Uploads, jobs: Jobs, memory_budget: float, remarks: Sequence[str]) -> None:
        self._uploads, self._jobs, self._remarks = uploads, jobs, remarks
        self._workshop = Workshop(memory_budget)
        self.sites = Sites(self._workshop)
        self._scenes = Cache[Scene](_KEPT_MESH_BYTES, lambda scene: max(len(scene.mesh), 1 << 20))
        self._thumbnails = Cache[bytes](_KEPT_THUMBNAIL_BYTES, len)

    def blueprint(self) -> Blueprint:
        """Route `/api/NAME` to each answer."""
        routes = Blueprint("api", __name__, url_prefix="/api")
        slow = self.scene, self.site, self.thumbnail, self.picture, self.download
        for ask in (self.gallery, self.design, self.whole, self.progress, *slow):
            routes.get(f"/{ask.__name__}", endpoint=ask.__name__)(_answering(ask))
        routes.post("/open", endpoint="open")(_answering(self.open))
        return routes

    def gallery(self) -> Answer:
        """List all that there is to show."""
        note(*self._remarks)
        files, presets = file_cards(self._uploads.given), preset_cards()
        return {"cards": [*files, *presets, *land_cards(presets)], "suffixes": SUFFIXES}, b""

    def design(self) -> Answer:
        """Check a design, and describe it."""
        if isinstance(design := self._design(), Opened):
            remember_colors(design.key, design.colors)
        return describe(design), b""

    def whole(self) -> Answer:
        """Tell whether a text is a code, and a whole one. The start of a code can be a code too, with less in it."""
        code = request.args.get("code", "")
        with quietly(), suppress(vx.VoxolithError):
            return {"isCode": True, "isWhole": vx.encode(vx.decode(code)) == code}, b""
        return {"isCode": False, "isWhole": False}, b""

    def scene(self) -> Answer:
        """Give a model's mesh."""
        design = self._model()
        with self._job("model"):
            return self._scenes.get(_key_of(design), lambda: scene_of_entity(self._workshop.entity(design)))

    def site(self) -> Answer:
        """Make the site of a world or a biome, and say where it is."""
        if not isinstance(land := self._design(), Land):
            raise vx.VoxolithError("Only a world or a biome has a site.")
        with self._job("land"):
            return {"folder": f"/site/{stem_of(land)}/", "placed": self.sites.make(land).placed}, b""

    def thumbnail(self) -> Answer:
        """Draw a small picture of a model, on its native grid."""
        asked = self._model()
        design = replace(asked, scale=None) if isinstance(asked, Generated) else asked
        with self._job("thumbnail"):
            return {}, self._thumbnails.get(_key_of(design), lambda: draw_thumbnail(self._workshop.entity(design)))

    def picture(self) -> Answer:
        """Draw a model as the page's camera sees it."""
        design, view = self._model(), read_view(request.args)
        with self._job("model"):
            return {}, encoded(draw_view(self._workshop.entity(design).model, view), "JPEG")

    def download(self) -> Answer:
        """Write a file."""
        design, view, wanted = self._design(), read_view(request.args), request.args.get("format")
        if wanted not in (known := formats_of(design)):
            raise vx.unknown_name("format", wanted, known)
        if isinstance(design, Land):
            with self._job("land"):
                return download_land(design, known[wanted], self._workshop, self.sites)
        with self._job("model"):
            return download_model(design, known[wanted], self._workshop, view, solid="solid" in request.args)

    def progress(self) -> Answer:
        """Say how far another request has come."""
        return {"text": self._jobs.progress_text(request.args.get("job", ""))}, b""

    def open(self) -> Answer:
        """Read the file in the request's body, and give its address."""
        return {"address": self._uploads.open(request.args.get("name", ""), request.get_data())}, b""

    def _design(self) -> Design:
        return read_address(request.args, self._uploads)

    def _model(self) -> Generated | Opened:
        if isinstance(design := self._design(), Land):
            raise vx.VoxolithError(f"That is for a model, and this is a {design.kind}.")
        return design

    def _job(self, lane: Lane) -> AbstractContextManager[None]:
        return self._jobs.running(request.headers.get("Voxolith-Job", ""), lane, request.environ["werkzeug.socket"])


def _key_of(design: Generated | Opened) -> tuple[object, ...]:
    # A generator that is registered again may make other voxels of the same code.
    return design.generator if isinstance(design, Generated) else None, *write_address(design).items()


def _answering(ask: Callable[[], Answer]) -> Callable[[], Response]:
    """Make a view whose body is the length of some JSON, that JSON, and any file. A failure is an `error` in it."""

    def view() -> Response:
        with taking_notes() as notes:
            try:
                (facts, file), status = ask(), 200
            except AbandonedError:
                facts, file, status = {"error": "The viewer has stopped."}, b"", 503
            except HTTPException as error:
                facts, file, status = {"error": error.description}, b"", error.code or 400
            except Exception as error:  # a stranger's generator can fail in any way
                facts, file, status = (
                    {"error": explain(error)},
                    b"",
                    404 if isinstance(error, MissingFileError) else 400,
                )
        text = json.dumps({**facts, "notes": notes}).encode()
        response = Response([struct.pack("<I", len(text)), text, file], status, mimetype="application/octet-stream")
        response.headers["Cache-Control"] = _FOR_GOOD if status == 200 and "stamp" in request.args else "no-store"
        return response

    return view
