"""The scene: a mesh on a one-metre grid, or pictures that follow the camera when there is no mesh."""

import math

import numpy as np
import viser
from numpy.typing import NDArray

import voxolith_engine as vx

from ._server import Server, in_order
from ._view import FOV, View, draw, framing
from ._worker import Listener, OnError, Worker

SWAP_TIME = 0.06
"""The seconds for which an old mesh stays while the browser reads the new one, or the model would flicker."""

# viser casts shadows up to 20 units from the camera, so the scene is scaled to put every model this far away.
_CAMERA_DISTANCE = 8.0
_GROUND_RADIUS = 24.0
_ZENITH, _HORIZON = (176, 203, 231), (226, 232, 226)
_SKY = np.linspace(_ZENITH, _HORIZON, 64).astype(np.uint8)[:, None].repeat(2, axis=1)
_SUN = (-0.35, 0.8, 0.5)  # over the left shoulder of the first view, as in previews
# The long side in pixels, and the rays to a pixel's side. The first keeps up with the camera; the rest follow in turn.
_QUALITIES = ((360, 1), (900, 1), (1280, 2))
_REST_TIME = 0.2  # seconds without a move, before a better picture is begun


class Stage:
    """What every connected browser sees. It is used on the server's thread."""

    def __init__(self, server: Server, on_error: OnError) -> None:
        self._server, self._on_error, self._painter = server, on_error, Worker()
        self._model: vx.Model | None = None
        self._mesh: viser.GlbHandle | None = None
        self._shown = 0
        self._metre = 1.0
        """The length of a metre in the scene."""
        self._ground = _set_scene(server)
        server.on_client_connect(in_order(self._welcome))

    def show(self, model: vx.Model | None, mesh: bytes | None) -> None:
        """Show a model: as its mesh, or without one as pictures."""
        had_pictures = self._pictured() is not None
        if self._mesh:
            self._server.get_event_loop().call_later(SWAP_TIME, self._mesh.remove)
        self._shown += 1
        self._model = model
        self._mesh = self._server.scene.add_glb(f"/model-{self._shown}", mesh, scale=self._metre) if mesh else None
        self._ground.visible = self._pictured() is None  # a picture has its own
        if had_pictures or self._pictured():
            for client in self._server.get_clients().values():
                self._paint(client)

    def frame(self) -> None:
        """Bring the whole model into view, in every browser."""
        if self._model is None:
            return
        whole = framing(self._model, 1)
        self._metre = _CAMERA_DISTANCE / math.dist(whole.eye, whole.target)
        self._ground.cell_size = self._ground.section_size = self._metre
        if self._mesh:
            self._mesh.scale = self._metre
        home = self._server.initial_camera  # where viser's own "Reset view" goes
        home.position, home.look_at = whole.eye * self._metre, whole.target * self._metre
        for client in self._server.get_clients().values():
            self._aim(client)

    def view_of(self, client: viser.ClientHandle) -> View:
        """Give a browser's view as it stands."""
        camera = client.camera
        aspect = max(camera.image_width, 1) / max(camera.image_height, 1)
        return View(camera.position / self._metre, camera.look_at / self._metre, aspect)

    def close(self) -> None:
        """Stop drawing."""
        self._painter.close()

    def _pictured(self) -> vx.Model | None:
        return None if self._mesh else self._model

    def _welcome(self, client: viser.ClientHandle) -> None:
        client.camera.on_update(in_order(lambda _: self._paint(client) if self._pictured() else None))
        self._aim(client)
        self._paint(client)

    def _aim(self, client: viser.ClientHandle) -> None:
        if self._model is not None:
            whole = framing(self._model, self.view_of(client).aspect)
            with client.atomic():
                client.camera.position, client.camera.look_at = whole.eye * self._metre, whole.target * self._metre

    def _paint(self, client: viser.ClientHandle, quality: int = 0) -> None:
        model, view, (long_side, samples) = self._pictured(), self.view_of(client), _QUALITIES[quality]
        if model is None:
            client.scene.set_background_image(_SKY, "png")
            return

        def job(_: Listener) -> None:
            self._server.post(hang, np.asarray(draw(model, view, long_side, samples=samples)))

        def hang(pixels: NDArray[np.uint8]) -> None:
            if self._pictured() is model:
                client.scene.set_background_image(pixels, "jpeg", jpeg_quality=90)
                self._server.get_event_loop().call_later(_REST_TIME, improve)

        def improve() -> None:
            if quality + 1 < len(_QUALITIES) and self._pictured() is model and view.is_like(self.view_of(client)):
                self._paint(client, quality + 1)

        self._painter.submit(job, self._on_error, client.client_id)


def _set_scene(server: Server) -> viser.GridHandle:
    """Set up the light and the ground, and give the ground."""
    scene = server.scene
    scene.set_up_direction("+y")
    server.initial_camera.fov = math.radians(FOV)
    scene.configure_environment_map(None)
    scene.configure_default_lights(enabled=False)
    scene.add_light_hemisphere("/sky", sky_color=(235, 242, 255), ground_color=(175, 170, 155), intensity=2.5)
    scene.add_light_directional("/sun", color=(255, 246, 230), intensity=2.6, cast_shadow=True, position=_SUN)
    return scene.add_grid(
        "/ground",
        width=2 * _GROUND_RADIUS,
        height=2 * _GROUND_RADIUS,
        plane="xz",
        cell_size=1,
        cell_color=(110, 120, 104),
        section_thickness=0,
        plane_color=(196, 208, 180),
        plane_opacity=1,
        shadow_opacity=0.3,
        fade_distance=_GROUND_RADIUS,
        fade_from="origin",
    )
