"""Re-execute and tidy notebooks in place: `python tools/notebooks.py [NOTEBOOK ...]`.

A saved notebook holds a PNG and a caption for each explorer, and nothing that differs
from one run to the next.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path):
    notebook = nbformat.read(path, 4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(env=os.environ | {"HOPLIB_STILLS": "1", "TQDM_DISABLE": "1"})
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    for number, cell in enumerate(notebook.cells):
        cell.id = f"{path.name[:2]}-{number:03}"
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"{path.name}, cell {number}, warns:\n{output.text}")
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(ROOT.glob("notebooks/*.ipynb")):
        refresh(Path(name))
        print(Path(name).name)
