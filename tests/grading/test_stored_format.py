"""What users stored with a release must open whole in every later one.

`format1.zip` holds the made-up class's notebooks and its marked grading folder, as release 0.1.0
wrote them. Never regenerate it: add another for a new format.
"""

import zipfile
from pathlib import Path

from tests.grading.classroom import grade, grades


def test_a_format_1_folder_keeps_its_marks_and_comments(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("format1.zip")) as stored:
        stored.extractall(tmp_path)
    out = tmp_path / "graded"
    grade(tmp_path / "submissions.zip", out)
    totals = [row["total"] for row in grades(out).values()]
    assert totals == ["18", "13.5", "14", "9.5", "16", "13.5", ""]
    pages = "".join(page.read_text(encoding="utf-8") for page in out.glob("feedback/*.html"))
    assert all(f"Comment {number}: très bien" in pages for number in range(1, 13))
