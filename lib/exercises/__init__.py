"""`check`, and one file of checkers for each notebook: `lesson01.py`, `hw1.py` and so on."""

from lib.exercises.checking import check, progress

__all__ = ["check", "progress"]
