"""`hoplib init` and `hoplib lab`, and the files that install the course."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
import urllib.request
from pathlib import Path

import nbformat
import pytest
from lessons import NOTEBOOKS

from hoplib.course.__main__ import main

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "hoplib.course"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


ORIGINALS = {path.name: path.read_bytes() for path in NOTEBOOKS}


def test_init_adds_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    folder = tmp_path / "授業 one" / "week"
    main(["init", str(folder)])
    assert contents(folder) == ORIGINALS
    edited, lost = NOTEBOOKS[0].name, NOTEBOOKS[1].name
    (folder / edited).write_bytes(b"my work")
    (folder / lost).unlink()
    capsys.readouterr()
    main(["init", str(folder)])
    assert contents(folder) == ORIGINALS | {edited: b"my work"}
    said = capsys.readouterr().out
    assert f"kept  {edited}" in said
    assert re.findall(r"added (\S+)", said) == [lost]


def test_an_interrupted_copy_leaves_only_whole_notebooks(tmp_path, monkeypatch):
    calls = []

    def interrupt_the_second(_):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt_the_second)
    with pytest.raises(SystemExit, match="interrupted"):
        main(["init", str(tmp_path)])
    assert contents(tmp_path) == {NOTEBOOKS[0].name: NOTEBOOKS[0].read_bytes()}


def test_the_hand_out_lacks_the_solutions_and_nothing_else(tmp_path):
    main(["init", str(tmp_path), "--no-solutions"])
    main(["init", str(tmp_path), "--no-solutions"])
    for path in NOTEBOOKS:
        full, copy = nbformat.read(path, 4), nbformat.read(tmp_path / path.name, 4)
        nbformat.validate(copy)
        assert copy.cells == [
            c for c in full.cells if "<summary>Solution" not in c.source
        ]
        assert "✓ Right" not in str([cell.get("outputs") for cell in copy.cells])


def test_a_hand_out_is_not_mixed_with_solutions(tmp_path):
    main(["init", str(tmp_path)])
    with pytest.raises(SystemExit, match="has solutions"):
        main(["init", str(tmp_path), "--no-solutions"])
    assert contents(tmp_path) == ORIGINALS


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="is a file"):
        main(["init", str(tmp_path / "notes")])


def test_the_locale_does_not_matter(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "init", "授業 資料", "--no-solutions"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | ascii_only, check=True)
    assert contents(tmp_path / "授業 資料").keys() == ORIGINALS.keys()


def test_lab_copies_the_lessons_and_opens_on_the_first(tmp_path):
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path)}
    options = "--", "--no-browser", "--ip=127.0.0.1", "--port=0"
    server = subprocess.Popen(
        [*COMMAND, "lab", "授業 1", *options], cwd=tmp_path, env=env
    )
    try:
        while not (
            found := [f for f in tmp_path.glob("jpserver*json") if f.stat().st_size]
        ):
            assert server.poll() is None
            time.sleep(0.1)
        info = json.loads(found[0].read_bytes())
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.addheaders = [("Authorization", f"token {info['token']}")]
        with opener.open(info["url"], timeout=60) as page:
            assert f"/lab/tree/{NOTEBOOKS[0].name}" in page.url
        assert contents(Path(info["root_dir"])) == ORIGINALS
    finally:
        server.terminate()
        server.wait()


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = re.findall(r"^(\S+)==", (ROOT / "requirements.txt").read_text("utf-8"), re.M)
    assert {need.split(">=")[0] for need in project["dependencies"]} <= set(pins)
