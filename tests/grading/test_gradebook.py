"""The filled-in gradebook differs from the export in this homework's marks alone."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roc_course import CourseError
from roc_course.grading.gradebook import Gradebook
from roc_course.grading.marks import Marks
from tests.grading.classroom import HW

MOST = f"{HW.points:.2f}"


def marks(id, total, platform="Canvas"):
    return Marks(f"s{id}", platform, id, "", "graded", [], {}, None, None, total, {}, {})


def canvas(first="", second="", name="Élève, 01", most=MOST, title="Homework 1 (70)"):
    return [
        ["Student", "ID", "SIS User ID", "Section", "HW 10 (69)", title, "Homework Final Score"],
        ["", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "10.00", most, "(read only)"],
        [name, "11", "0012", "A", "7.25", first, "72.50"],
        ["Student 02", "12", "0011", "A", "", second, ""],
    ]


def moodle(first="", second="", most=MOST, grade="Grade", word="Participant "):
    return [
        ["Identifier", "Full name", "ID number", "Status", grade, "Maximum", "Changeable", "Time"],
        [f"{word}11", "Élève 01", "4", "Submitted", first, most, "Yes", "Monday, 1 May"],
        [f"{word}12", "Student 02", "5", "Submitted", second, most, "Yes", "-"],
    ]


def saved(rows, encoding="utf-8", comma=False, **dialect):
    stream = io.StringIO()
    rows = [[text.replace(".", ",") if comma else text for text in row] for row in rows]
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue().encode(encoding)


def fill(folder, data, everyone, column=None, scale=False):
    (folder / "book.csv").write_bytes(data)
    filled, _, remarks = Gradebook(folder / "book.csv", HW, column, scale).filled(everyone)
    return filled, "\n".join(remarks)


@pytest.mark.parametrize(("platform", "book"), [("Canvas", canvas), ("Moodle", moodle)])
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
        {"encoding": "cp1252", "delimiter": ";", "comma": True},
        {"delimiter": ";"},
        {"comma": True},
        {"delimiter": "\t", "lineterminator": "\n"},
        {"lineterminator": "\r"},
    ],
)
@pytest.mark.parametrize("above", [[], [["Autumn term"], []]])
def test_only_the_marks_change(tmp_path, platform, book, style, above):
    everyone = [marks("11", 12.5, platform), marks("12", 0, platform)]
    filled, remarks = fill(tmp_path, saved(above + book(), **style), everyone)
    assert (filled, remarks) == (saved(above + book("12.5", "0"), **style), "")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(name=st.text(st.sampled_from('aé学,;" \r\n=')), delimiter=st.sampled_from(",;\t"))
def test_any_name_passes_through(tmp_path_factory, name, delimiter):
    before, after = (saved(canvas(mark, name=name), delimiter=delimiter) for mark in ("", "3"))
    assert fill(tmp_path_factory.getbasetemp(), before, [marks("11", 3)])[0] == after


def test_a_translated_worksheet(tmp_path):
    german = {"grade": "Bewertung", "word": "Teilnehmer/in"}
    filled, _ = fill(tmp_path, saved(moodle(**german)), [marks("12", 4, "Moodle")])
    assert filled == saved(moodle("", "4", **german))


def test_no_total_and_an_excuse_leave_the_cell_alone(tmp_path):
    before = saved(canvas("5.00", "EX"))
    filled, remarks = fill(tmp_path, before, [marks("11", None), marks("12", 3)])
    assert (filled, remarks) == (before, "s12: kept the gradebook's 'EX'.")


def test_unmatched_students_and_replaced_marks_are_listed(tmp_path):
    everyone = [marks("11", 3), marks("99", 3), marks("12", 3, "Moodle")]
    filled, remarks = fill(tmp_path, saved(canvas("5.00")), everyone)
    assert filled == saved(canvas("3"))
    for words in ("s99: handed in", "s12: handed in", "Student 02: in the", "5.00 with 3"):
        assert words in remarks


@pytest.mark.parametrize("title", ["hw1", "HW 01", HW.blank[0].first_line.lstrip("# ")])
def test_a_title_that_is_plainly_this_homework(tmp_path, title):
    before, after = (
        saved([["Student", "ID", "HW1 peer review (1)", f"{title} (2)"], ["A", "11", "", mark]])
        for mark in ("", "3")
    )
    assert fill(tmp_path, before, [marks("11", 3)])[0] == after


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_are_read_in_titles_and_names(tmp_path, encoding):
    before, after = (saved(canvas("", mark, title="Übung 1 (70)"), encoding) for mark in ("", "3"))
    filled, remarks = fill(tmp_path, before, [marks("12", 3)], "Übung 1")
    assert (filled, remarks) == (after, "Élève, 01: in the gradebook, but has no submission.")


def test_a_section_number_does_not_set_the_decimal_sign(tmp_path):
    before = b"Student;ID;Section;Homework 1 (70)\nA;11;1.1;"
    assert fill(tmp_path, before, [marks("11", 17.5)])[0] == before + b"17,5"


def test_another_maximum_and_another_title_on_request(tmp_path):
    book = {"most": "200", "title": "Coin flips (70)"}
    everyone = [marks("11", HW.points / 4)]
    filled, _ = fill(tmp_path, saved(canvas(**book)), everyone, "coin flips", scale=True)
    assert filled == saved(canvas("50", **book))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(canvas(most="200")), "out of 200.*--scale"),
        (saved(moodle(most="200")), "out of 200.*--scale"),
        (saved(moodle(most="Fail\nPass")), "marked in points"),
        (saved(canvas(title="Homework 11 (70)")), "no column.*--column.*Homework 11"),
        (saved([["Student", "ID", "hw1 (1)", "HW 1 (2)"]]), "several columns"),
        (saved(canvas(title="HW1 peer review (70)")), "no column.*--column.*peer review"),
        (saved(canvas(title="Quiz on homework 1 (70)")), "no column.*--column"),
        (saved(canvas(most="100")).replace(b"Points Possible", b"Punkte"), "out of 100"),
        (saved([*canvas(), ["Student 03", "13"]]), "too few columns.*Student 03"),
        (saved(canvas(), encoding="utf-16"), "UTF-16"),
        (b"name,mark\na,1\n", "neither a Canvas"),
        (b"", "neither a Canvas"),
    ],
)
def test_a_doubtful_gradebook_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(CourseError, match=cause):
        fill(tmp_path, data, [])
