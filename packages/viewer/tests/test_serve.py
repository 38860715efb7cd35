"""Starting and stopping, and where the server can be reached."""

import socket
import urllib.request

import pytest

import voxolith_engine as vx
from voxolith_engine import _discovery
from voxolith_viewer import _server, serve


def test_it_serves_on_loopback_in_silence_and_gives_its_port_back(capsys):
    with serve(port=0) as url:
        host, port = url.removeprefix("http://").split(":")
        assert host == "127.0.0.1"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
            assert reply.headers.get_content_type() == "text/html"
            assert reply.read()  # hanging up early would leave Werkzeug with the page still open
    with serve(port=int(port)) as again:
        assert again == url
    assert capsys.readouterr() == ("", "")


def test_without_a_port_it_takes_the_first_free_one(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(_server, "_USUAL_PORTS", [other.getsockname()[1], 0])
        with serve() as url:
            assert not url.endswith(f":{other.getsockname()[1]}")


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(vx.VoxolithError, match=f"Cannot listen on port {port}: "), serve(port=port):
            pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"subject": "kep"}, "Did you mean 'keep'"),
        ({"voxels_per_metre": 300}, "has no scale 300"),
        ({"colors": {"roof": "#000000"}}, "Unknown role 'roof'"),
        ({"memory_budget": 0}, "positive number of bytes"),
        ({"port": 65_536}, "from 0 to 65535, not 65536"),
        ({"port": "80"}, "from 0 to 65535, not '80'"),
    ],
)
def test_a_mistake_is_refused_before_the_page_is_up(options, message):
    with pytest.raises(vx.VoxolithError, match=message), serve(**{"port": 0, **options}):
        pass


def test_a_finished_model_has_one_scale():
    with pytest.raises(vx.VoxolithError, match="its scale cannot"), serve(vx.generate("keep"), voxels_per_metre=20):
        pass


def test_without_generators_it_asks_for_a_file(monkeypatch):
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({}, {}, {}))
    with pytest.raises(vx.VoxolithError, match="No generator is installed"), serve(port=0):
        pass
