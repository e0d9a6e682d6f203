"""`written.xlsx`: the written answers, and the points and comments that a person types.

The sheet is edited in place, so its order, formatting and extra columns are the marker's own.
Rows are known by their question and student, and columns by their heading.
"""

import hashlib
import io
import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from roc_course import CourseError
from roc_course.grading.folder import Folder, file_stem
from roc_course.grading.homework import Homework, Question
from roc_course.grading.notebook import printable
from roc_course.grading.points import parse_points, show_points
from roc_course.grading.records import Passage

NAME = "written.xlsx"
WIDTHS = {
    "question": 11,
    "student": 20,
    "answer": 70,
    "points": 9,
    "out of": 9,
    "comment": 30,
    "rubric": 60,
    "recheck": 24,
    "page": 8,
    "version": 13,
}
TYPED = ("points", "comment", "recheck", "version")
MAX_CHARACTERS = 30_000  # a cell holds 32,767

Key = tuple[str, str]  # question, student


@dataclass(frozen=True)
class WrittenMark:
    """`points` is None until the answer has a usable mark. `problem` says what is in the way."""

    points: float | None = None
    comment: str = ""
    problem: str = ""


@dataclass(frozen=True)
class _Answer:
    question: Question
    text: str
    version: str


class Sheet:
    """The folder's sheet as it was last saved, or a new one."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.changed = not (folder.path / NAME).exists()
        data = _empty_sheet() if self.changed else (folder.path / NAME).read_bytes()
        try:
            self.book = openpyxl.load_workbook(io.BytesIO(data))
            computed = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
        except Exception as error:  # openpyxl has no error of its own for a damaged file
            raise self._refusal(f"cannot be read as an Excel workbook ({error})") from None
        self._find_headings()
        self.computed = computed[self.cells.title]
        self.rows: dict[Key, list[int]] = defaultdict(list)
        for row in range(self.heading_row + 1, self.cells.max_row + 1):
            question, student = (_text(self._get(row, name)) for name in ("question", "student"))
            if question or student or self._get(row, "points") is not None:
                self.rows[question, student].append(row)
        self.last_row = max([self.heading_row, *map(max, self.rows.values())])

    def merge(self, homework: Homework) -> tuple[dict[Key, WrittenMark], list[str]]:
        """Bring the answers up to date. Return the marks, and anything else worth saying."""
        answers = {
            (question.id, record["student"]): _answer(question, record["written"].get(question.id))
            for record in self.folder.records()
            if record["status"] != "unreadable"
            for question in homework.written
        }
        remembered = {(q, s): typed for q, s, typed in self.folder.load("typed") or []}
        remarks = [
            f"{NAME}, row {row}: its points do not count, as no readable submission has "
            f"question {key[0]!r} and student {key[1]!r}."
            for key, rows in self.rows.items()
            for row in rows
            if key not in answers and self._get(row, "points") is not None
        ]
        order = [question.id for question in homework.written]
        marks = {}
        for key in sorted(answers, key=lambda key: (order.index(key[0]), key[1].casefold())):
            before = remembered.get(key, {})
            if key not in self.rows:
                self._add_row(key, before)
            marks[key], row = self._merge_rows(self.rows[key], answers[key])
            remembered[key] = {name: self._get(row, name) for name in TYPED}
            remarks += [
                f"{key[1]}, {key[0]}: the {name} cell is now empty. It held {before[name]!r}."
                for name in ("points", "comment")
                if before.get(name) is not None and remembered[key][name] is None
            ]
        if self.changed:
            self._save()
        self.folder.save("typed", [[*key, typed] for key, typed in remembered.items()])
        return marks, remarks

    def _merge_rows(self, rows: list[int], answer: _Answer) -> tuple[WrittenMark, int]:
        """The mark, and the row that it is in. Pasting can leave an answer with several rows."""
        marks = {row: self._merge_row(row, answer) for row in rows}
        marked = [row for row in rows if self._get(row, "points") is not None] or rows
        comment = "\n".join(dict.fromkeys(m.comment for m in marks.values() if m.comment))
        mark = marks[marked[0]]
        if len({marks[row].points for row in marked}) > 1:
            mark = WrittenMark(problem=f"rows {', '.join(map(str, marked))} give different points")
        return WrittenMark(mark.points, comment, mark.problem), marked[0]

    def _merge_row(self, row: int, answer: _Answer) -> WrittenMark:
        typed, comment = self._get(row, "points"), self._get(row, "comment")
        points, most = parse_points(typed), answer.question.points
        # The note quotes the points, so that changing them also counts as looking again.
        recheck = (
            f"Changed after it was given {show_points(points)}. "
            "Change the points, or delete this note to keep them."
        )
        is_new = self._get(row, "version") != answer.version
        stale = typed is not None and (is_new or self._get(row, "recheck") == recheck)
        if is_new or not self._get(row, "answer"):
            self._set(row, "answer", answer.text)
            lines = max(_lines(answer.text, "answer"), _lines(answer.question.rubric, "rubric"))
            self.cells.row_dimensions[row].height = min(15 * lines + 5, 409)
        if _text(self._get(row, "rubric")).split() != answer.question.rubric.split():
            self._set(row, "rubric", answer.question.rubric)
        self._set(row, "version", answer.version)
        self._set(row, "out of", most)
        self._set(row, "recheck", recheck if stale else None)

        if typed is not None and (points is None or not 0 <= points <= most):
            problem = f"the points, {_text(typed)!r}, are not a number from 0 to {most:g}"
            return WrittenMark(None, _text(comment), problem)
        if stale:
            problem = "the answer changed after it was marked (see the recheck column)"
            return WrittenMark(None, _text(comment), problem)
        return WrittenMark(points, _text(comment))

    def _add_row(self, key: Key, typed: dict[str, Any]) -> None:
        row = self.last_row = max(self.last_row, self.computed.max_row) + 1
        self.rows[key] = [row]
        for name, value in {"question": key[0], "student": key[1], "page": "open", **typed}.items():
            self._set(row, name, value)
        for name in WIDTHS:
            self._cell(row, name).alignment = Alignment(wrap_text=True, vertical="top")
            self._cell(row, name).border = Border(top=Side("thin"))
        for name in ("points", "comment"):
            self._cell(row, name).fill = PatternFill("solid", fgColor="FFF8DC")
        self._cell(row, "comment").number_format = "@"  # so that "- unclear" is not a formula
        self._cell(row, "page").hyperlink = f"feedback/{quote(file_stem(key[1]))}.html"
        self._cell(row, "page").font = Font(color="0072B2", underline="single")

    def _save(self) -> None:
        # openpyxl would keep a formula but drop its result, and with it the mark.
        for rows in self.rows.values():
            for row in rows:
                for name in ("points", "comment"):
                    if self._cell(row, name).data_type == "f":
                        self._put(row, name, self._get(row, name))
        corner = f"{get_column_letter(self.cells.max_column)}{self.last_row}"
        self.cells.auto_filter.ref = f"A{self.heading_row}:{corner}"
        stream = io.BytesIO()
        self.book.save(stream)
        self.folder.write(NAME, stream.getvalue(), back_up=True)

    def _find_headings(self) -> None:
        missing = list(WIDTHS)
        for cells in self.book.worksheets:
            for number, row in enumerate(cells.iter_rows(max_row=20), 1):
                headings = [_text(cell.value).casefold() for cell in row]
                missing = min(missing, [name for name in WIDTHS if name not in headings], key=len)
                if not missing:
                    if repeated := [name for name in WIDTHS if headings.count(name) > 1]:
                        raise self._refusal(f"has two columns headed {repeated[0]!r}")
                    self.cells, self.heading_row = cells, number
                    self.columns = {name: headings.index(name) + 1 for name in WIDTHS}
                    return
        raise self._refusal(f"has no column headed {missing[0]!r}")

    def _refusal(self, problem: str) -> CourseError:
        return CourseError(
            f"{self.folder.path / NAME} {problem}. Mend it, or move it away to get a new one "
            "with the marks of the last run."
        )

    def _cell(self, row: int, name: str) -> Any:
        return self.cells.cell(row, self.columns[name])

    def _get(self, row: int, name: str) -> str | float | None:
        cell = self._cell(row, name)
        value = cell.value
        if cell.data_type == "f":
            result = self.computed.cell(row, cell.column).value
            value = value if result is None else result
        if cell.data_type == "n" and "%" in cell.number_format and value is not None:
            return f"{100 * value:g}%"  # typed as 50%, it must not count as half a point
        return value if type(value) in (int, float) else _text(value) or None

    def _set(self, row: int, name: str, value: str | float | None) -> None:
        if self._get(row, name) != value:
            self._put(row, name, value)
            self.changed = True

    def _put(self, row: int, name: str, value: str | float | None) -> None:
        cell = self._cell(row, name)
        cell.value = value
        if isinstance(value, str):
            cell.data_type = "s"  # never a formula, even after the marker edits the cell
            cell.quotePrefix = value.startswith(("=", "+", "-", "@"))


def _empty_sheet() -> bytes:
    book = openpyxl.Workbook()
    cells = book.active
    cells.title, cells.freeze_panes = "written", "C2"
    for column, (name, width) in enumerate(WIDTHS.items(), 1):
        cells.cell(1, column, name).font = Font(bold=True)
        cells.column_dimensions[get_column_letter(column)].width = width
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _answer(question: Question, passages: list[Passage] | None) -> _Answer:
    content = [(passage["text"].split(), passage["pictures"]) for passage in passages or []]
    version = "v" + hashlib.sha256(json.dumps(content).encode()).hexdigest()[:10]
    text = "\n\n".join(passage["text"] for passage in passages or [])
    if any(passage["pictures"] for passage in passages or []):
        text = f"[Has a picture: open the page.]\n{text}"
    if _lines(text, "answer") > 27:  # a row can be no taller
        text = f"[Long: open the page to read it all.]\n{text[:MAX_CHARACTERS]}"
    nothing = "[Not found: look in the notebook.]" if passages is None else "[No answer.]"
    return _Answer(question, printable(text).strip() or nothing, version)


def _lines(text: str, column: str) -> int:
    return sum(len(line) // WIDTHS[column] + 1 for line in text.split("\n"))


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()
