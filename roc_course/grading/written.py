"""Sort a student's text by written question, with or without cell metadata. None is dropped."""

import re
from collections.abc import Iterator

from roc_course.grading.homework import Homework
from roc_course.grading.notebook import Cell
from roc_course.grading.records import Passage
from roc_course.homework import PLACEHOLDER

UNTOUCHED = re.compile(rf"\*?{re.escape(PLACEHOLDER.strip('*'))}\*?")
PROMPT_HEADING = re.compile(r"#+ *Question (\d+):.*\([\d.]+ points?\)")
LINKED_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\((?!attachment:)")


class Writing:
    """`answers` lacks a question whose cell is gone. `other` belongs to no written question."""

    def __init__(self, cells: list[Cell], homework: Homework) -> None:
        self.homework = homework
        self.answers: dict[str, list[Passage]] = {}
        self.other: list[Passage] = []
        self._reworded: list[Passage] = []
        self._by_source = {cell.source.strip(): cell for cell in homework.blank}
        self._by_id = {cell.id: cell for cell in homework.blank}
        self._by_heading = {
            cell.first_line: cell
            for cell in homework.blank
            if not cell.is_code and cell.source.startswith("#")
        }
        self._written = {question.id for question in homework.written}
        # In the middle of a sentence, only bold type makes these words a marker.
        self._marker = re.compile(
            rf"(?:^[ \t#*_>]{{0,20}}|\*\*)Answer to {homework.name}\.(\d+)(?::?[*_]+:?|:)?",
            flags=re.IGNORECASE | re.MULTILINE,
        )
        self._current = ""
        self._seen: set[str] = set()
        for cell in cells:
            self._read(cell)

    def doubts(self, has_other_files: bool) -> list[str]:
        """The reasons to think that the sheet does not show the whole of an answer."""
        return [
            f"The answer to {question.id} {doubt}."
            for question in self.homework.written
            if (doubt := self._doubt(question.id, has_other_files))
        ]

    def _doubt(self, id: str, has_other_files: bool) -> str:
        if id not in self.answers:
            return "was not found: its cell is gone"
        number = id.partition(".")[2]
        label = re.compile(
            rf"\b(?:q|question |{self.homework.name}\.){number}\b|(?<![\w.]){number} ?\(?[a-e]\)",
            re.IGNORECASE,
        )
        if any(label.search(p["text"]) for p in self.other if p not in self._reworded):
            return "may be partly or wholly under “Other text” on the page"
        if any(LINKED_PICTURE.search(passage["text"]) for passage in self.answers[id]):
            return "links to a picture that is not in the notebook"
        if self.answers[id]:
            return ""
        if self.other:
            return "is empty, but the page shows other text"
        if any(label.search(p["text"]) for answer in self.answers.values() for p in answer):
            return "is empty, but another answer names it"
        return "is empty, but another file was handed in" if has_other_files else ""

    def _read(self, cell: Cell) -> None:
        given, text = self._original(cell), cell.source
        is_answer_cell = given is not None and given.id.endswith("-written")
        if given:
            self._current = re.sub(r"-(\d+)-\w+$", r".\1", given.id)
        if given and not is_answer_cell:
            is_quoted = given.id in self._seen  # a student's own cell, under a copied heading
            self._seen.add(given.id)
            lines = [line.strip() for line in given.source.splitlines()]
            if not all(line in text for line in lines):
                # A student's edit cannot be told from an earlier wording of the homework.
                changed = [line for line in text.splitlines() if line.strip() not in lines]
                text = "\n\n".join(changed)
                if not is_quoted and not self._marker.search(text):
                    self._reworded.append(self._keep("", cell, text, cell.pictures))
                    return
            else:
                for line in lines:
                    text = text.replace(line, "", 1)
            if cell.is_code and not text.strip():
                return
        parts = list(self._parts(text))
        pictured = [part for _, part in parts if "attachment:" in part] or [parts[-1][1]]
        for marked, part in parts:
            self._current = marked or self._current
            if self._current in self._written and (marked or is_answer_cell):
                self.answers.setdefault(self._current, [])
            self._keep(self._current, cell, part, cell.pictures if part in pictured else [])

    def _original(self, cell: Cell) -> Cell | None:
        """The cell of the blank homework that this one began as."""
        prompt = PROMPT_HEADING.match(cell.first_line)
        return (
            self._by_source.get(cell.source.strip())
            or self._by_heading.get(cell.first_line)
            or self._by_id.get(f"{self.homework.name}-{prompt[1]}-prompt" if prompt else cell.id)
        )

    def _parts(self, text: str) -> Iterator[tuple[str, str]]:
        """The text cut at its markers, each part with the question that its marker names."""
        first, *rest = self._marker.split(UNTOUCHED.sub("", text))
        if first.strip() or not rest:
            yield "", first
        for number, part in zip(rest[::2], rest[1::2], strict=True):
            yield f"{self.homework.name}.{number}", part

    def _keep(self, question: str, cell: Cell, text: str, pictures: list[str]) -> Passage:
        passage = Passage(text=text.strip(), is_code=cell.is_code, pictures=pictures)
        if question in self._written and (passage["text"] or pictures):
            kept = self.answers.setdefault(question, [])
        elif _is_prose(cell) and (passage["text"] or pictures):
            kept = self.other
        else:
            return passage
        if passage not in kept:
            kept.append(passage)
        return passage


def _is_prose(cell: Cell) -> bool:
    """Whether this is a text cell, or a code cell with only comments or a long string."""
    only_comments = all(line.lstrip()[:1] in ("", "#") for line in cell.source.splitlines())
    return not cell.is_code or only_comments or cell.first_line.startswith(('"""', "'''"))
