"""Whose file is whose."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roc_course import CourseError
from roc_course.grading import submissions
from roc_course.grading.folder import file_stem
from tests.grading.classroom import HW, write_zip


def owners(source):
    with submissions.open_submissions(source, HW, skip=[]) as found:
        return [(one.student, one.platform, one.platform_id) for one in found]


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("student01_123_456_hw1.ipynb", ("student01 (123)", "Canvas", "123")),
        ("student01_LATE_123_456_hw_1_2_3.ipynb", ("student01 (123)", "Canvas", "123")),
        ("download/学生_123_456_hw1 (1).ipynb", ("学生 (123)", "Canvas", "123")),
        ("student01_123_email.ipynb", ("student01 (123)", "Canvas", "123")),
        ("Student 01_77_assignsubmission_email.ipynb", ("Student 01 (77)", "Moodle", "77")),
        ("student01_123_text.html", ("student01 (123)", "Canvas", "123")),
        ("LATE_anon_a1B2c_456_hw1.ipynb", ("anon_a1B2c", "Canvas", "anon_a1B2c")),
        ("anon_12345_456_7_hw1.ipynb", ("anon_12345", "Canvas", "anon_12345")),
        ("_123_456_hw1.ipynb", ("123", "Canvas", "123")),
        ("विद्यार्थी_123_456_hw1.ipynb", ("विद्यार्थी (123)", "Canvas", "123")),
        ("Élève 01_77_assignsubmission_file/hw1.ipynb", ("Élève 01 (77)", "Moodle", "77")),
        ("A_5_B_77_assignsubmission_file_/x/a_1_2_b.ipynb", ("A_5_B (77)", "Moodle", "77")),
        ("Student 01_77_assignsubmission_file_hw1.ipynb", ("Student 01 (77)", "Moodle", "77")),
        (unicodedata.normalize("NFD", "Élève.ipynb"), ("Élève", "", "")),
        (f"Student 01/{HW.file_name}", ("Student 01", "", "")),
        ("class\\Student 01\\HW1.ipynb", ("Student 01", "", "")),
        ("group/hw1_student01.ipynb", ("group/hw1_student01", "", "")),
        ("hw1_2025_10_student01.ipynb", ("hw1_2025_10_student01", "", "")),
    ],
)
def test_a_file_name_tells_its_owner(tmp_path, name, owner):
    assert owners(write_zip(tmp_path / "class.zip", {name: b""})) == [owner]


def test_a_zip_with_unflagged_utf8_names(tmp_path):
    path = write_zip(tmp_path / "class.zip", {"XX.ipynb": b""})
    path.write_bytes(path.read_bytes().replace(b"XX", "é".encode()))
    assert owners(path) == [("é", "", "")]


@pytest.mark.parametrize("out", [".", "class/graded"])
def test_the_grading_folder_may_hold_the_submissions_or_lie_among_them(tmp_path, out):
    (tmp_path / "class").mkdir()
    (tmp_path / out).mkdir(exist_ok=True)
    (tmp_path / out / "summary.html").touch()
    (tmp_path / "class/1.ipynb").touch()
    with submissions.open_submissions(tmp_path / "class", HW, [tmp_path / out]) as found:
        assert [one.student for one in found] == ["1"]


@pytest.mark.parametrize("inside", ["", "old/graded/"])
def test_an_earlier_grading_folder_holds_no_students(tmp_path, inside):
    left = ["state/folder.json", "state/students/1.json", "feedback/1.html", "summary.html"]
    files = dict.fromkeys(["1.ipynb", *(inside + name for name in left)], b"")
    assert owners(write_zip(tmp_path / "class.zip", files)) == [("1", "", "")]


def test_a_link_in_a_folder_is_not_followed(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "answers").write_text("secret")
    (tmp_path / "class/1.ipynb").symlink_to(tmp_path / "answers")
    with submissions.open_submissions(tmp_path / "class", HW, skip=[]) as (one,):
        (file,) = one.read()
    assert file.data == b"" and "link" in file.problem


def test_too_many_files_are_refused(tmp_path):
    files = {f"{n}.ipynb": b"" for n in range(submissions.MAX_FILES + 1)}
    with pytest.raises(CourseError, match="more than 20,000 files"):
        owners(write_zip(tmp_path / "class.zip", files))


@settings(derandomize=True, deadline=None)
@given(st.text() | st.sampled_from(["../../x", "/etc/x", "C:\\x", "..", "con", "𝔸" * 300]))
def test_no_name_leads_out_of_the_folder(student):
    assert re.fullmatch(r"\w[\w-]*", file_stem(student))
    assert len(file_stem(student).encode()) < 240
    assert file_stem(f"{student}a").casefold() != file_stem(f"{student}A").casefold()
