"""Keeping other web pages away from the viewer, and the viewer's page away from other hosts."""

import base64
import hashlib
import re
from collections.abc import Callable

from flask import Response, abort, request

# Any port will do, as a tunnel may have another at its near end.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_IMPORT_MAP = re.compile(r'<script type="importmap">(.*?)</script>', re.DOTALL)
# three.js fetches the textures of a .glb as blobs, and a site's empty icon is data.
_POLICY = (
    "default-src 'self'; script-src 'self' {import_maps}; connect-src 'self' blob:; img-src 'self' blob: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors {framers}"
)
_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    """Refuse a request that another site's page made, or that came by a name which merely points here."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The viewer answers only to 127.0.0.1 and localhost.")
    is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    # A picture's or a script's request has no Origin, but browsers say where it is from.
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    is_link = request.endpoint in ("home", "page") and request.headers.get("Sec-Fetch-Dest") == "document"
    if is_foreign or (is_from_elsewhere and not is_link):
        abort(403, "The viewer answers only to its own page.")


def restricting(page_html: str, site_html: str) -> Callable[[Response], Response]:
    """Have the browser load nothing from other hosts. The viewer may frame a site, and nothing else may be embedded."""
    for_page, for_site = _policy_of(page_html, framers="'none'"), _policy_of(site_html, framers="'self'")

    def restrict(response: Response) -> Response:
        policy = for_site if request.endpoint == "site" else for_page
        response.headers.update({**_HEADERS, "Content-Security-Policy": policy})
        return response

    return restrict


def _policy_of(html: str, framers: str) -> str:
    # An import map cannot be a file, so those in `html` are the only scripts that may stand in a page.
    digests = [base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in _IMPORT_MAP.findall(html)]
    return _POLICY.format(import_maps=" ".join(f"'sha256-{digest}'" for digest in digests), framers=framers)
