"""Whom the server answers, and what it makes of a wrong request."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import voxolith_engine as vx

PATHS = ["/gallery", "/page/main.js", "/web/three/three.min.js", "/api/gallery"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "127.0.0.1.elsewhere.example", "Origin": "http://127.0.0.1.elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert [client.send(path, headers)[0] for path in PATHS] == [status] * len(PATHS)


@pytest.fixture
def other_site():
    """An empty page, on another port."""

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_another_page_can_link_to_the_viewer_and_do_nothing_else(visit, keep, other_site, monkeypatch):
    tab = visit(keep())
    link, asked = tab.page.url, []
    origin = link.partition("/view")[0]
    tab.page.goto(other_site)
    monkeypatch.setattr("voxolith_viewer._api.read_address", lambda *query: asked.append(query))
    monkeypatch.setattr("voxolith_viewer._uploads.Uploads.open", lambda *file: asked.append(file))
    attempts = """(origin) => Promise.allSettled([
        fetch(`${origin}/api/scene?preset=well`),
        fetch(`${origin}/api/scene?preset=well`, { mode: "no-cors" }),
        fetch(`${origin}/api/open?name=a.vox`, { mode: "no-cors", method: "POST", body: "VOX " }),
        Object.assign(new Image(), { src: `${origin}/api/thumbnail?preset=well` }).decode(),
    ]).then((all) => all.map((one) => one.status))"""
    assert tab.page.evaluate(attempts, origin) == ["rejected"] * 4
    assert asked == []
    with tab.page.expect_navigation() as arrival:
        tab.page.evaluate("(link) => location.assign(link)", f"{origin}/gallery")
    assert arrival.value.status == 200
    expect(tab.cards.first).to_be_visible()


def test_the_browser_is_told_to_load_nothing_from_other_hosts(client):
    assert "default-src 'self';" in client.send("/gallery")[1]["Content-Security-Policy"]
    assert "unsafe" not in client.send("/gallery")[1]["Content-Security-Policy"]
    assert [client.send(path)[0] for path in ("/page/../_app.py", "/web/../../_table.py")] == [404, 404]


@pytest.mark.parametrize(
    ("question", "query", "message"),
    [
        ("design", {}, "names no model"),
        ("design", {"preset": "kep"}, "Did you mean 'keep'"),
        ("design", {"preset": "keep", "seed": "-1"}, "from 1 to 4294967295"),
        ("design", {"preset": "keep", "scale": "many"}, "scale must be a number"),
        ("design", {"preset": "keep", "scale": "nan"}, "nan"),
        ("design", {"preset": "keep", "height": "tall"}, "height"),
        ("design", {"preset": "keep", "color.shell": "bluish"}, "bluish"),
        ("design", {"preset": "keep", "set.roof": "1"}, "roof"),
        ("design", {"preset": "keep", "family.roof": "000000"}, "roof"),
        ("design", {"biome": "moon"}, "Unknown biome"),
        ("design", {"biome": "desert", "area": "5000"}, "area must be"),
        ("design", {"world": "desert"}, "Unknown world"),
        ("design", {"world": "valley", "size": "5000"}, "size must be"),
        ("site", {"preset": "keep"}, "Only a world or a biome"),
        ("scene", {"world": "valley"}, "this is a world"),
        ("design", {"file": "0123"}, "no longer open"),
        ("picture", {"preset": "keep", "view.side": "99999"}, "view.side must be"),
        ("download", {"preset": "keep", "format": "exe"}, "Unknown format"),
    ],
)
def test_a_wrong_request_is_explained(client, question, query, message):
    error = client.ask(question, query)[0]["error"]
    assert message in error
    assert "has a fault" not in error


def test_neither_an_address_nor_a_dropped_file_reads_the_disk(client, tmp_path):
    (file := tmp_path / "mine.toml").write_text('extends = "keep"')
    assert vx.resolve(file).preset == "keep"
    for key in ("code", "paste", "preset", "file", "biome", "world"):
        assert "error" in client.ask("design", {key: str(file)})[0]
    facts, _ = client.ask("open", {"name": "child.toml"}, f"extends = '{file}'".encode())
    assert "extends another file" in facts["error"]
