"""Keep an untouched stub from hiding an answer that the student wrote somewhere else."""

import re
from dataclasses import replace

from roc_course.grading.homework import Homework
from roc_course.grading.notebook import Cell


def without_answered_stubs(cells: list[Cell], homework: Homework) -> list[Cell]:
    """The cells, less each stub whose name is also defined elsewhere, in code or in text."""
    given = {cell.id: cell.source for cell in homework.blank}
    for question in homework.checked:
        stub = given[question.cell_id("answer")].strip()
        untouched = re.compile(rf"^{re.escape(stub)}\s*(?:^(?=\S)|\Z)", re.MULTILINE)
        rest = [
            replace(c, source=untouched.sub("", c.source)) if stub in c.source else c for c in cells
        ]
        if any(question.name in c.defines and c.source not in given.values() for c in rest):
            cells = rest
    return cells
