"""A class on a real JupyterHub on loopback: everyone runs lesson 03 at the same moment.

It uses docs/jupyterhub_config.py, with temporary home folders in place of accounts. Run
it on Linux, with hoplib, jupyterhub and configurable-http-proxy on the PATH.
"""

import argparse
import json
import os
import secrets
import statistics
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
import requests
import websocket
from jupyter_client.session import Session

RECIPE = Path(__file__).parents[1] / "docs" / "jupyterhub_config.py"
ADDRESS, TOKEN = "127.0.0.1:18700", secrets.token_hex()
HEADERS = {"Authorization": f"token {TOKEN}"}
LESSON = "hoplib-course/03_any_value_set_any_form.ipynb"
TRIAL = f"""
c.JupyterHub.bind_url = "http://{ADDRESS}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:18701"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:18702"
c.JupyterHub.spawner_class = "simple"
c.Spawner.args = ["--allow-root"]
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.services = [{{"name": "trial", "api_token": "{TOKEN}"}}]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "trial", "services": ["trial"], "scopes": scopes}}]
"""


def call(method, path):
    reply = requests.request(
        method, f"http://{ADDRESS}/{path}", headers=HEADERS, timeout=300
    )
    reply.raise_for_status()
    return reply.json() if reply.content else None


def wait_until(ready):
    for _ in range(300):
        with suppress(requests.RequestException):
            if ready():
                return
        time.sleep(1)
    raise TimeoutError


@contextmanager
def hub():
    with tempfile.TemporaryDirectory() as folder:
        homes = (
            f"c.SimpleLocalProcessSpawner.home_dir_template = '{folder}/{{username}}'"
        )
        config = RECIPE.read_text(encoding="utf-8") + TRIAL + homes
        Path(folder, RECIPE.name).write_text(config, encoding="utf-8")
        with Path(folder, "log").open("wb") as log:
            process = subprocess.Popen(
                ["jupyterhub"], cwd=folder, stdout=log, stderr=log
            )
        try:
            wait_until(lambda: call("GET", "hub/api/"))
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()


def learner(name, together):
    """Log in, wait for the class, and run the lesson. Returns seconds and failures."""
    call("POST", f"hub/api/users/{name}")
    call("POST", f"hub/api/users/{name}/server")
    wait_until(lambda: call("GET", f"hub/api/users/{name}")["servers"][""]["ready"])
    cells = call("GET", f"user/{name}/api/contents/{LESSON}")["content"]["cells"]
    together.wait(600)
    start, failures, session = time.perf_counter(), 0, Session()
    kernel = call("POST", f"user/{name}/api/kernels")["id"]
    url = f"ws://{ADDRESS}/user/{name}/api/kernels/{kernel}/channels"
    with closing(websocket.create_connection(url, 300, header=HEADERS)) as channel:
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            request = session.msg(
                "execute_request", {"code": cell["source"], "silent": False}
            )
            channel.send(json.dumps(request | {"channel": "shell"}, default=str))
            while (reply := json.loads(channel.recv()))["msg_type"] != "execute_reply":
                pass
            failures += reply["content"]["status"] != "ok"
    return time.perf_counter() - start, failures


def main(size):
    together = threading.Barrier(size)
    with hub() as process, ThreadPoolExecutor(size) as pool:
        done = pool.map(lambda i: learner(f"learner{i}", together), range(size))
        seconds, failures = zip(*done, strict=True)
        print(
            f"{size} learners on {os.cpu_count()} cores: {sum(failures)} failed cells"
        )
        print(
            f"Run All: median {statistics.median(seconds):.0f} s, last {max(seconds):.0f} s"
        )
        for word in "ipykernel_launcher", "jupyterhub-singleuser":
            children = process.children(recursive=True)
            sizes = [
                p.memory_full_info() for p in children if word in " ".join(p.cmdline())
            ]
            rss, pss = np.mean([(size.rss, size.pss) for size in sizes], axis=0) / 1e6
            print(
                f"{len(sizes)} × {word}: {rss:.0f} MB resident, {pss:.0f} MB its share"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, nargs="?", default=30)
    main(parser.parse_args().size)
