"""Find the written answers in a notebook, with or without its cell metadata."""

import re

from roc_course.grading.homework import Homework
from roc_course.grading.notebook import Cell
from roc_course.grading.records import Passage

PLACEHOLDER = re.compile(r"\*?Write your answer here\.\*?")


def written_answers(cells: list[Cell], homework: Homework) -> dict[str, list[Passage]]:
    """Whatever the student added under each written question. One that is not found is left out."""
    by_source = {cell.source.strip(): cell for cell in homework.blank}
    by_id = {cell.id: cell for cell in homework.blank}
    by_heading = {cell.first_line: cell for cell in homework.blank if cell.id.endswith("-prompt")}
    marker = re.compile(
        rf"\A[\s#*]*Answer to {homework.name}\.(\d+)(?::?\*+:?|:)?", flags=re.IGNORECASE
    )
    question_cell = re.compile(rf"{homework.name}-(\d+)-(?:prompt|answer|check|written)")
    written = {question.id for question in homework.written}
    answers: dict[str, list[Passage]] = {}
    current = ""
    for cell in cells:
        given = (
            by_source.get(cell.source.strip())
            or by_heading.get(cell.first_line)
            or by_id.get(cell.id)
        )
        if number := marker.match(cell.source) or (given and question_cell.fullmatch(given.id)):
            current = f"{homework.name}.{number[1]}"
        if current not in written:
            continue
        text = PLACEHOLDER.sub("", marker.sub("", cell.source))
        pictures = cell.pictures
        if given and not given.id.endswith("-written"):
            given_lines = set(given.source.splitlines())
            text = "\n".join(line for line in cell.source.splitlines() if line not in given_lines)
            pictures = [] if cell.is_code and not text.strip() else pictures
        if text.strip() or pictures:
            passage = Passage(text=text.strip(), is_code=cell.is_code, pictures=pictures)
            if passage not in answers.setdefault(current, []):
                answers[current].append(passage)
        elif given and given.id.endswith("-written"):
            answers.setdefault(current, [])
    return answers
