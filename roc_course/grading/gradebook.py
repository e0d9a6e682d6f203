"""Fill in the instructor's Canvas gradebook or Moodle grading worksheet.

Marks are spliced into the original bytes, so nothing else changes, whatever the encoding.
"""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from roc_course import CourseError
from roc_course.grading.homework import Homework
from roc_course.grading.marks import Marks
from roc_course.grading.points import parse_points, show_points

MAX_BYTES = 20 * 2**20
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 123", in any language


@dataclass(frozen=True)
class Field:
    """A cell's text and its place in the file, which the csv module does not tell."""

    text: str
    start: int
    end: int


Row = list[Field]


class Gradebook:
    """An export whose students and column for `homework` have been found."""

    title: str
    out_of: float | None
    numbers: list[str]  # the cells that hold marks, which alone show the decimal sign
    students: list[tuple[str, str, Field]]  # id, name, and where the mark goes

    def __init__(self, path: Path, homework: Homework, column: str | None, scale: bool) -> None:
        self.path = path
        if path.stat().st_size > MAX_BYTES:
            raise self._refusal(f"is larger than {MAX_BYTES // 2**20} MB")
        self.text = path.read_bytes().decode("utf-8", "surrogateescape")
        if "\0" in self.text:
            raise self._refusal("is a workbook or UTF-16 text. Save it as CSV UTF-8")
        for self.separator in ",;\t|":
            rows = _rows(self.text, self.separator)
            if self._read_canvas(rows, homework, column) or self._read_moodle(rows, column):
                break
        else:
            raise self._refusal(
                "is neither a Canvas gradebook (with Student and ID columns) nor a Moodle "
                "grading worksheet (whose rows start like 'Participant 123')"
            )
        self.factor = (self.out_of or homework.points) / homework.points
        if self.factor != 1 and not scale:
            raise self._refusal(
                f"marks this out of {self.out_of:g}, but {homework.name} has {homework.points:g} "
                "points. Add --scale to convert the marks, or change the assignment's points"
            )
        if scale and not self.out_of:
            raise self._refusal("does not say how many points are possible, which --scale needs")
        numbers = (re.fullmatch(r"\d+([.,])\d\d?", text) for text in self.numbers)
        decimals = Counter(number[1] for number in numbers if number)
        usual = "," if self.separator == ";" else "."
        self.decimal = max(decimals, key=decimals.__getitem__, default=usual)

    def filled(self, everyone: list[Marks]) -> tuple[bytes, int, list[str]]:
        """The file with marks in it, how many it has, and who was left out or changed."""
        own = [marks for marks in everyone if marks.platform == self.platform]
        claims = Counter(marks.platform_id for marks in own)
        listed = {id for id, _, _ in self.students}
        matched = {m.platform_id: m for m in own if claims[m.platform_id] == 1}
        remarks = [
            f"{marks.student}: handed in, but matches no single student of the gradebook."
            for marks in everyone
            if marks.platform_id not in listed or matched.get(marks.platform_id) is not marks
        ]
        pieces, position, count = [], 0, 0
        for id, name, field in self.students:
            if id not in matched:
                remarks.append(f"{name}: in the gradebook, but has no submission.")
                continue
            student, total, old = matched[id].student, matched[id].total, parse_points(field.text)
            if total is None:
                continue
            if old is None and field.text not in ("", "-"):  # such as EX, for excused
                remarks.append(f"{student}: kept the gradebook's {field.text!r}.")
                continue
            mark = show_points(total * self.factor)
            count += 1
            if old == float(mark):
                continue
            if old is not None:
                remarks.append(f"{student}: replaced the gradebook's {field.text} with {mark}.")
            mark = mark.replace(".", self.decimal)
            if self.separator in mark or self.text.startswith('"', field.start):
                mark = f'"{mark}"'
            pieces += [self.text[position : field.start], mark]
            position = field.end
        text = "".join(pieces) + self.text[position:]
        return text.encode("utf-8", "surrogateescape"), count, remarks

    def _read_canvas(self, rows: list[Row], homework: Homework, column: str | None) -> bool:
        for position, row in enumerate(rows):
            headings = [field.text.casefold() for field in row]
            names = [i for i, text in enumerate(headings) if text in ("student", "lastname")]
            if names and "id" in headings:
                body = rows[position + 1 :]
                break
        else:
            return False
        target = self._column(row, column, _plain_title(homework))
        self.platform, self.title, self.out_of, self.students = "Canvas", row[target].text, None, []
        marks = {target, *(i for i, text in enumerate(headings) if re.search(r"\(\d+\)$", text))}
        self.numbers = [_at(row, index) for row in body for index in marks]
        for row in body:
            name, id = (_at(row, i) for i in (names[0], headings.index("id")))
            if id:
                self._add_student(re.sub(r"[.,]0+$", "", id), name, row, target)
            elif self.out_of is None:  # "Points Possible", in any language, has no id
                self.out_of = parse_points(_at(row, target))
        return True

    def _read_moodle(self, rows: list[Row], column: str | None) -> bool:
        body = [row for row in rows if len(row) > 4 and PARTICIPANT.fullmatch(row[0].text)]
        if not body or rows.index(body[0]) == 0:
            return False
        heading = rows[rows.index(body[0]) - 1]
        # Headings are translated. The grade stands before the maximum, which is alike in all rows.
        maxima = {}
        for index in range(2, len(heading)):
            most, *others = {parse_points(_at(row, index)) for row in body}
            grades = [_at(row, index - 1) for row in body]
            if most and not others and all(parse_points(g or 0) is not None for g in grades):
                maxima[index - 1] = most
        if column is None and maxima and "grade" not in [f.text.casefold() for f in heading]:
            target = max(maxima)
        else:
            target = self._column(heading, column, "^grade$")
        if target not in maxima:
            raise self._refusal(
                f"does not have numbers under {heading[target].text!r} and one maximum grade "
                "in the next column. The assignment must be marked in points"
            )
        self.platform, self.out_of, self.students = "Moodle", maxima[target], []
        self.title = heading[target].text
        self.numbers = [_at(row, index) for row in body for index in (target, target + 1)]
        for row in body:
            self._add_student(re.sub(r"\D", "", row[0].text), row[1].text, row, target)
        return True

    def _column(self, heading: Row, asked: str | None, usual: str) -> int:
        pattern = usual if asked is None else rf"^{re.escape(asked.strip())}( \(\d+\))?$"
        found = [i for i, field in enumerate(heading) if re.search(pattern, field.text, re.I)]
        if len(found) != 1:
            choices = ", ".join(repr(field.text) for field in heading if field.text)
            raise self._refusal(
                f"has {'several columns' if found else 'no column'} plainly for this homework. "
                f"Name one with --column. It has {choices}"
            )
        return found[0]

    def _add_student(self, id: str, name: str, row: Row, target: int) -> None:
        if target >= len(row):
            raise self._refusal(f"has too few columns in the row of {name!r}")
        self.students.append((id, name, row[target]))

    def _refusal(self, problem: str) -> CourseError:
        return CourseError(f"{self.path} {problem}.")


def _plain_title(homework: Homework) -> str:
    """Matches "HW 1 (701)", with or without the homework's own title, but not "HW 1 quiz (702)"."""
    number = homework.name.removeprefix("hw")
    own = r"[\W_]+".join(re.findall(r"\w+", homework.blank[0].first_line.partition(":")[2]))
    return rf"^(hw|homework)[\W_]*0*{number}([\W_]+{own})?\W*\(\d+\)$"


def _readable(text: str) -> str:
    data = text.encode("utf-8", "surrogateescape")
    return text if text.isascii() else UnicodeDammit(data, ["utf-8", "cp1252"]).unicode_markup or ""


def _rows(text: str, separator: str) -> list[Row]:
    """The rows that are not empty."""
    field = re.compile(
        rf'(?: *"((?:[^"]|"")*+)" *|([^{separator}\r\n]*))([{separator}]|\r\n?|\n|\Z)'
    )
    rows: list[Row] = [[]]
    for match in field.finditer(text, pos=text.startswith("\ufeff")):
        value = match[2] if match[1] is None else match[1].replace('""', '"')
        rows[-1].append(Field(_readable(value).strip(), match.start(), match.start(3)))
        if match[3] != separator:
            rows.append([])
    return [row for row in rows if any(field.text for field in row)]


def _at(row: Row, index: int) -> str:
    return row[index].text if index < len(row) else ""
