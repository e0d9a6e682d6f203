"""Leave out the given cells that only draw. They take most of a notebook's time."""

import re
import symtable
import warnings
from collections.abc import Iterator

from roc_course.grading.homework import Homework
from roc_course.grading.notebook import Cell


def cells_to_run(cells: list[Cell], homework: Homework) -> list[Cell]:
    """The code cells, less unchanged illustrations that set nothing which another cell reads."""
    drawings = {cell.source for cell in homework.given_code if "lib.plots.show(" in cell.source}
    code = [cell for cell in cells if cell.is_code]
    sets = {source: {s.get_name() for s in _globals(source) if s.is_local()} for source in drawings}
    read = {question.name for question in homework.checked}
    added = {cell.source for cell in code} - drawings
    while added:
        for source in added:
            read |= _names_read(source) - sets.get(source, set())
        added = {source for source in drawings if sets[source] & read}
        drawings -= added
    return [cell for cell in code if cell.source not in drawings]


def _names_read(source: str) -> set[str]:
    try:
        return {symbol.get_name() for symbol in _globals(source) if symbol.is_referenced()}
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # IPython may still run it
        return set(re.findall(r"\w+", source))


def _globals(source: str) -> Iterator[symtable.Symbol]:
    with warnings.catch_warnings(action="ignore"):
        scopes = [symtable.symtable(source, "cell", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
