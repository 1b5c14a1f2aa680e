"""`hoplib init DIR` and `hoplib lab [DIR]`."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from hoplib.course.copies import copy_lessons, present

DEFAULT_FOLDER = "hoplib-course"


def init(folder: Path, solutions: bool = True) -> None:
    """Copy the lessons, and say what became of each."""
    for name, added in copy_lessons(folder, solutions):
        print(f"added {name}" if added else f"kept  {name} (already there)")
    print(f"The lessons are in {folder.resolve()}")


def lab(folder: Path | None, options: list[str]) -> None:
    """Open JupyterLab on the first lesson in `folder`."""
    folder = folder or Path("." if present(Path()) else DEFAULT_FOLDER)
    # A folder with some lessons is left alone: a teacher may hand them out week by week.
    if not present(folder):
        init(folder)
    arguments = [f"--LabApp.default_url=/lab/tree/{present(folder)[0].name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")

    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    LabApp.launch_instance([*arguments, "--ServerApp.root_dir=.", *options])


def main(arguments: list[str] | None = None) -> None:
    """Run the command line."""
    arguments = sys.argv[1:] if arguments is None else arguments
    own = arguments.index("--") if "--" in arguments else len(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may be beyond the locale
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    given = parser.parse_args(arguments[:own])
    if given.command == "init" and arguments[own + 1 :]:
        parser.error("only `hoplib lab` takes options after --")
    try:
        if given.command == "init":
            init(given.folder, not given.no_solutions)
        else:
            lab(given.folder, arguments[own + 1 :])
    except OSError as error:
        sys.exit(f"hoplib: {error}")
    except KeyboardInterrupt:
        sys.exit("hoplib: interrupted. Run it again to add what is missing.")


def _parser() -> argparse.ArgumentParser:
    def folder(name: str) -> Path:
        return Path(name).expanduser()  # not every shell does it

    parser = argparse.ArgumentParser(
        "hoplib", description="A Jupyter course on why Hopfield networks converge."
    )
    parser.add_argument("--version", action="version", version=version("hoplib"))
    commands = parser.add_subparsers(dest="command", required=True)
    copy = commands.add_parser("init", help="copy the lessons; never overwrites a file")
    copy.add_argument("folder", metavar="DIR", type=folder)
    copy.add_argument(
        "--no-solutions", action="store_true", help="the hand-out edition"
    )
    start = commands.add_parser(
        "lab",
        help="open JupyterLab on the first lesson",
        epilog="Options after -- go to JupyterLab: hoplib lab -- --port 9999",
    )
    where = f"by default this folder if it holds lessons, else {DEFAULT_FOLDER}"
    start.add_argument("folder", metavar="DIR", type=folder, nargs="?", help=where)
    return parser


if __name__ == "__main__":
    main()
