"""`roc-course handout`: the course as a zip that students unpack and start, without solutions."""

import argparse
import io
import zipfile
from pathlib import Path

from roc_course import CourseError
from roc_course.files import COURSE, PACKAGE, SET_UP_FILES
from roc_course.public import public_files

FOLDER = "roc-course"
PACKAGE_FILES = {
    "lib": ["**/*.py", "datasets/*.csv", "datasets/README.md"],
    "roc_course": ["**/*.py", "**/*.css", "**/*.html", "**/*.js", "lab_settings/*.json"],
}
README = """\
# Trading off false positives and false negatives

You need Python 3.11 or later. Open a terminal in this folder and type:

    pip install uv && uv run roc-course start

The course opens in your browser. The first start needs the internet, and takes a minute or two.
From then on `uv run roc-course start` is enough. Your work is saved in this folder.

- In Windows PowerShell, type the two halves of the command on separate lines.
- If `uv` is not found after it is installed, type `python -m uv` in its place.
- If pip refuses with "externally-managed-environment", use `pipx install uv` or `brew install uv`.
- With conda: `conda env create -f environment.yml`, then `conda activate roc-course`, then
  `roc-course start`.

To hand in a homework, save it and send its `.ipynb` file from the `homework` folder.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip", help="the zip to write")
    parser.add_argument("--force", action="store_true", help="replace FILE.zip if it exists")


def run(arguments: argparse.Namespace) -> int:
    path = arguments.file.expanduser()
    if path.suffix.lower() != ".zip":
        raise CourseError(f"the handout is a zip, so give {path} a name that ends in .zip.")
    if path.exists() and not arguments.force:
        raise CourseError(f"{path} already exists. Choose another name, or add --force.")
    content = handout()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    print(f"Wrote {path} ({len(content) / 1e6:.1f} MB). Its README.md tells students how to start.")
    return 0


def handout() -> bytes:
    """The zip. It unpacks to a project like the repository, so the same command starts it."""
    sources = {name: COURSE / name for name in public_files() + SET_UP_FILES}
    for package, patterns in PACKAGE_FILES.items():
        for pattern in patterns:
            for path in (PACKAGE.parent / package).glob(pattern):
                sources[path.relative_to(PACKAGE.parent).as_posix()] = path
    content = io.BytesIO()
    # Some installers date every file 1970, which is before a zip's calendar begins.
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{FOLDER}/README.md", README)
        for name, path in sorted(sources.items()):
            if ".ipynb_checkpoints" not in name:
                archive.write(path, f"{FOLDER}/{name}")
    return content.getvalue()
