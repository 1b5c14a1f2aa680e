"""Copy the lessons into a learner's folder, never over their work."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

LESSON = "[0-9][0-9]_*.ipynb"


def originals() -> list[Path]:
    """The lessons: inside the package in a wheel, and beside it in a checkout."""
    packaged = Path(__file__).with_name("lessons")
    folder = packaged if packaged.is_dir() else Path(__file__).parents[2] / "notebooks"
    return sorted(folder.glob(LESSON))


def present(folder: Path) -> list[Path]:
    """The lessons that `folder` already holds, in order."""
    return [folder / o.name for o in originals() if (folder / o.name).is_file()]


def hand_out(lesson: bytes) -> bytes:
    """A lesson without its solutions."""
    notebook = json.loads(lesson)
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if "solution" not in cell["metadata"].get("tags", [])
    ]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(folder: Path, solutions: bool) -> Iterator[tuple[str, bool]]:
    """Add what `folder` lacks. Yields each lesson's name, and whether it was added."""
    if not solutions:
        for path in present(folder):
            if b"<summary>Solution" in path.read_bytes():
                raise FileExistsError(
                    f"{path} has solutions, and is never overwritten. "
                    "Write the hand-out edition into a folder of its own."
                )
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for original in originals():
        target, lesson = folder / original.name, original.read_bytes()
        missing = not os.path.lexists(target)
        if missing:
            _write_whole(target, lesson if solutions else hand_out(lesson))
        yield original.name, missing


def _write_whole(target: Path, content: bytes) -> None:
    """The name appears only once all of the content is on the disk."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)
