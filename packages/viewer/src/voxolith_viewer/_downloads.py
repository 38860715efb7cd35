"""Making the files that the page's buttons ask for, and sending each to the browser that asked."""

import io

import viser

import voxolith_engine as vx
import voxolith_formats as formats

from ._files import download_of, file_name
from ._request import Entities, Request
from ._view import View, draw
from ._worker import Listener, OnError, Worker

_PICTURE, _PICTURE_SIDE = ".png", 1600
# A download is one file, and an .obj is nothing without its materials beside it.
SUFFIXES = (*(suffix for suffix in formats.WRITE_SUFFIXES if len(formats.files_of(f"any{suffix}")) == 1), _PICTURE)


class Downloads:
    """A queue of downloads. Each is of the settings at its click, whether or not the scene has caught up."""

    def __init__(self, entities: Entities, on_error: OnError) -> None:
        self._entities, self._on_error, self._worker = entities, on_error, Worker()

    def send(self, client: viser.ClientHandle, request: Request, view: View, suffix: str, *, solid: bool) -> None:
        """Begin a download."""
        notice = client.add_notification(f"Writing the {suffix} file", "", loading=True, with_close_button=False)

        def job(listener: Listener) -> None:
            try:
                entity = self._entities.make(request).with_colors(request.colors)
                if solid:
                    entity = formats.fill_solid(entity, memory_budget=self._entities.memory_budget)
                contents = _picture_of(entity, view) if suffix == _PICTURE else download_of(entity, suffix, listener)
                name = file_name(entity, suffix, is_generated=isinstance(request.subject, vx.State))
                client.send_file_download(name, contents, save_immediately=True)
            finally:
                notice.remove()

        self._worker.submit(job, self._on_error, key=job)  # under a key of its own, no download replaces another

    def close(self) -> None:
        """Drop those that are not done."""
        self._worker.close()


def _picture_of(entity: vx.Entity, view: View) -> bytes:
    file = io.BytesIO()
    draw(entity.model, view, _PICTURE_SIDE).save(file, "PNG")
    return file.getvalue()
