"""The server extension, in a real JupyterLab server that finds it by itself."""

import json
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import pytest
import websocket
from browser import jupyterlab

# A site's own kind of connection, which greets each client with its socket's setting.
CONFIGURATION = """
import socket
from jupyter_server.services.kernels.connection import channels

class Telling(channels.ZMQChannelsWebsocketConnection):
    def connect(self):
        handler = self.websocket_handler
        own = handler.ws_connection.stream.socket
        prompt = own.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        handler.write_message(str(bool(prompt)))
        return super().connect()

c.ServerApp.kernel_websocket_connection_class = Telling
"""


@pytest.mark.parametrize("enabled", [True, False])
def test_messages_leave_at_once_unless_it_is_disabled(enabled, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    off = (
        "" if enabled else "c.ServerApp.jpserver_extensions = {'hoplib_server': False}"
    )
    file = tmp_path / "jupyter_server_config.py"
    file.write_text(CONFIGURATION + off, encoding="utf-8")
    with jupyterlab([]) as url:
        address = urlsplit(url(""))
        kernels = f"{address.netloc}/api/kernels"
        token = f"token={parse_qs(address.query)['token'][0]}"
        with urlopen(f"http://{kernels}?{token}", b"{}") as reply:
            kernel = json.load(reply)["id"]
        channels = websocket.create_connection(
            f"ws://{kernels}/{kernel}/channels?{token}", timeout=30
        )
        greeting, message = channels.recv(), json.loads(channels.recv())
        channels.close()
    assert greeting == str(enabled)
    assert message["channel"] == "iopub"


def test_it_spares_the_server_numpy():
    code = "import sys, hoplib_server; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
