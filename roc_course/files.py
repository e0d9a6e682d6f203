"""Where the course's notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the notebooks inside this package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "course").is_dir()
COURSE = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "course"
CONTENTS_PAGE = "notebooks/contents.ipynb"
