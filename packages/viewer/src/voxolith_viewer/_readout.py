"""What the page says. Every text passes through `escape` here, as viser takes it for HTML."""

import logging
from html import escape

import viser

import voxolith_engine as vx

_COMPILING_NOTE = "Compiling for the first time. This takes a while, and later runs are quick."
_PICTURES_NOTE = "Too large to mesh for a browser, so this is a rendered picture. It follows the camera."
_MOST_WARNINGS = 5
# Messages lie over the scene: in the panel they would scroll out of sight, and push a slider from under the pointer.
_STYLE = """<style>
.vx-over { position: fixed; left: 16px; bottom: 16px; max-width: min(40em, 55vw); z-index: 5; pointer-events: none }
.vx-over p { width: fit-content; max-height: 30vh; overflow: auto; margin: 6px 0 0; padding: 6px 12px;
  border-radius: 6px; background: #fffffff0; box-shadow: 0 1px 4px #0003; color: #343a40; font-size: 13px;
  overflow-wrap: anywhere; pointer-events: auto }
.vx-over .vx-error { background: #fff0f0; color: #a61e1e }
.vx-over .vx-warning { background: #fff8df; color: #6b4e00 }
.vx-over .vx-busy { animation: vx-appear 0.4s step-end }
@keyframes vx-appear { from { opacity: 0 } }
.vx-about { margin: 0 10px 8px; color: #6c757d; font-size: 12px; overflow-wrap: anywhere }
.vx-code { display: block; margin: 0 10px 8px; padding: 6px 8px; border-radius: 4px; background: #f1f3f5;
  font-size: 11px; line-height: 1.4; word-break: break-all; user-select: all; cursor: copy }
</style>"""
_COPY = "navigator.clipboard.writeText(this.textContent)"


class Readout:
    """The messages over the scene. It is used on the server's thread."""

    def __init__(self, gui: viser.GuiApi) -> None:
        gui.add_html(_STYLE)
        self._handle = gui.add_html("")
        self._error = self._busy = ""
        self._warnings: list[str] = []
        self._facts: list[str] = []

    def set_error(self, text: str) -> None:
        """Show an error in place of the last."""
        self._error = text
        self._draw()

    def add_warning(self, text: str) -> None:
        """Show a warning beside the others."""
        self._warnings = list(dict.fromkeys([*self._warnings, text]))[-_MOST_WARNINGS:]
        self._draw()

    def dismiss(self) -> None:
        """Take away the error and the warnings."""
        self._error, self._warnings = "", []
        self._draw()

    def set_busy(self, text: str) -> None:
        """Say what is being worked on, or with no text that nothing is."""
        self._busy = text
        self._draw()

    def set_facts(self, facts: list[str]) -> None:
        """Describe the model that is shown."""
        self._facts = facts
        self._draw()

    def _draw(self) -> None:
        lines = [
            ("busy", "status", self._busy),
            ("error", "alert", self._error),
            *(("warning", "status", text) for text in self._warnings),
            *(("facts", "note", text) for text in self._facts),
        ]
        body = "".join(f'<p class="vx-{kind}" role="{role}">{escape(text)}</p>' for kind, role, text in lines if text)
        self._handle.content = f'<div class="vx-over">{body}</div>'


def about_html(text: str) -> str:
    """Set a remark in the panel."""
    return f'<p class="vx-about">{escape(text)}</p>'


def code_html(code: str | None) -> str:
    """Set a share code so that a click copies it."""
    if code is None:
        return about_html("This model has no share code.")
    return f'<code class="vx-code" title="Click to copy" onclick="{_COPY}">{escape(code)}</code>'


def facts_of(entity: vx.Entity, voxels: int, *, is_meshed: bool) -> list[str]:
    """Describe an entity."""
    model = entity.model
    size = " x ".join(map(str, model.size))
    metres = " x ".join(f"{side / model.voxels_per_metre:.4g}" for side in model.size)
    return ["" if is_meshed else _PICTURES_NOTE, f"{entity.id} · {metres} m · {size} · {voxels:,} voxels"]


def progress_text(progress: vx.Progress) -> str:
    """Say how far some work has come."""
    if progress.stage == vx.COMPILING:
        return _COMPILING_NOTE
    return progress.stage.capitalize() + (f" {100 * progress.done // progress.total}%" if progress.total else "")


def explain(error: Exception) -> str:
    """Say what went wrong. A fault, as against a request that cannot be met, is also logged with its traceback."""
    if isinstance(error, vx.VoxolithError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Choose a coarser scale or a smaller size."
    logging.getLogger(__package__).error("A generator or the viewer has a fault.", exc_info=error)
    return f"A generator or the viewer has a fault. {type(error).__name__}: {error}"
