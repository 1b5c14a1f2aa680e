"""Live pictures. Put one on the last line of a cell to show it."""

import importlib
import re
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    for file in Path(__file__).parent.glob("*.py"):
        if re.search(rf"^(class|def) {name}\(", file.read_text("utf-8"), re.M):
            return getattr(importlib.import_module(f"{__name__}.{file.stem}"), name)
    raise AttributeError(name)
