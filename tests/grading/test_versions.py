"""Later runs on other files never lose a student's marks without a word."""

import pytest

from roc_course.grading.example import Draft
from roc_course.grading.homework import load_homework
from tests.grading.classroom import FUNCTION, HW, grade, grades, lost, solved, write_zip

WRONG = solved().answer(FUNCTION, f"{FUNCTION.name} = 0")
MOODLE = "Student 01_1_assignsubmission_file/hw1.ipynb"


@pytest.fixture
def give(tmp_path):
    """Grade one file. Return what was said, and the questions that each student has lost."""

    def run(name, content):
        said = grade(write_zip(tmp_path / "class.zip", {name: content}), tmp_path / "out")
        return said, [lost(row) for row in grades(tmp_path / "out").values()]

    return run


@pytest.mark.parametrize(
    ("first", "later"),
    [("s_1_51_hw1.ipynb", "other_1_email.ipynb"), (MOODLE, MOODLE), ("s.ipynb", "s.ipynb")],
)
def test_the_first_download_does_not_undo_a_later_version(give, tmp_path, first, later):
    give(first, WRONG)
    said, losses = give(later, solved())
    assert "replaces" in said and losses == [[]]
    assert len(list(tmp_path.glob("out/backups/*.json"))) == 1
    said, losses = give(first, WRONG)
    assert "is an earlier version" in said and losses == [[]]


def test_an_older_upload_or_an_unreadable_file_replaces_nothing(give):
    give("s_1_60_hw1.ipynb", solved())
    for name, content, reason in [
        ("s_1_51_hw1.ipynb", WRONG, "is an earlier version"),
        ("s_1_98_appendix.pdf", b"%PDF", "is a PDF"),
        ("s_1_99_hw2.ipynb", Draft(load_homework("hw2")), "is hw2, not hw1"),
    ]:
        said, losses = give(name, content)
        assert f"kept the marks for s_1_60_hw1.ipynb. {name} {reason}" in said
        assert "0 marked now, 0 unchanged, 1 set aside" in said and losses == [[]]
    assert give("s_1_61_hw1.ipynb", WRONG)[1] == [[FUNCTION.id]]


def test_files_with_the_homeworks_own_name_are_kept_apart(give):
    give(HW.file_name, solved())
    said, losses = give(HW.file_name, WRONG)
    assert "kept apart" in said and losses == [[], [FUNCTION.id]]
    for content in (solved(), WRONG):
        assert "0 marked now, 1 unchanged" in give(HW.file_name, content)[0]
