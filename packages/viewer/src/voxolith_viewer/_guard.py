"""Keeping other web pages away from the viewer, and the viewer's page away from other hosts."""

import re

from flask import Response, abort, request

# Any port will do, as a tunnel may have another at its near end.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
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


def restrict(response: Response) -> Response:
    """Have the browser load nothing from other hosts, and let no other page embed what it gets."""
    response.headers.update(_HEADERS)
    return response
