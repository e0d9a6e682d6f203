"""Turn one student's files into their record."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from roc_course.grading.homework import Homework
from roc_course.grading.kernel import Limits
from roc_course.grading.launchers import Launcher
from roc_course.grading.notebook import Cell, Unreadable, read_cells
from roc_course.grading.records import Record
from roc_course.grading.running import Run
from roc_course.grading.submissions import File, Submission, fingerprint
from roc_course.grading.written import written_answers


@dataclass(frozen=True)
class Marker:
    """Everything that a mark depends on, besides the submission."""

    homework: Homework
    seed: int
    limits: Limits

    def is_current(self, record: Record, files: list[File]) -> bool:
        """Whether marking these files again would only repeat `record`."""
        return (
            record["inputs"] == fingerprint(files)
            and record["version"] == self.homework.version
            and record["limits_hit"] in ("", self._limits_text)
        )

    def mark(self, submission: Submission, files: list[File], launcher: Launcher) -> Record:
        """Of several notebooks the one with most points counts, and a person is asked to look."""
        unread = Record(
            student=submission.student,
            platform=submission.platform,
            platform_id=submission.platform_id,
            file=files[0].name,
            inputs=fingerprint(files),
            version=self.homework.version,
            limits_hit="",
            status="unreadable",
            notes=[],
            checked={},
            written={},
        )
        notes = ["Handed in late."] if submission.late else []
        marked = []
        for file in files:
            try:
                marked.append(self._mark_file(file, unread.copy(), launcher))
            except Unreadable as problem:
                notes.append(f"{PurePosixPath(file.name).name} {problem}.")
        best = max(marked, key=self._merit, default=unread)
        for other in marked:
            if other is not best:
                best["status"] = "review"
                best["limits_hit"] = best["limits_hit"] or other["limits_hit"]
                notes.append(
                    f"Also handed in {PurePosixPath(other['file']).name}, which does not count: "
                    f"its checked questions earn {self._merit(other)[0]:g}."
                )
        best["notes"] = notes + best["notes"]
        return best

    @property
    def _limits_text(self) -> str:
        return f"{self.limits.seconds:g} s, {self.limits.megabytes} MB"

    def _merit(self, record: Record) -> tuple[float, int]:
        passed = [
            q for q in self.homework.checked if record["checked"][q.id]["status"] == "correct"
        ]
        return sum(q.points for q in passed), sum(map(bool, record["written"].values()))

    def _mark_file(self, file: File, record: Record, launcher: Launcher) -> Record:
        if file.problem:
            raise Unreadable(file.problem)
        cells = read_cells(file.data)
        self._require_this_homework(cells)
        run = Run(cells, self.homework, self.seed, launcher, self.limits)
        checked, written = run.verdicts(), written_answers(cells, self.homework)
        statuses = {verdict["status"] for verdict in checked.values()}
        doubts = [
            f"The answer cell of {question.id} was not found."
            for question in self.homework.written
            if question.id not in written
        ]
        if statuses == {"not answered yet"} and not any(written.values()):
            doubts.append("Nothing is answered: this may be the blank copy.")
        needs_review = doubts or (run.doubtful and statuses != {"correct"})
        record["status"] = "review" if needs_review else "graded"
        record["file"], record["notes"] = file.name, doubts + run.notes
        record["checked"], record["written"] = checked, written
        record["limits_hit"] = self._limits_text if run.hit_limit else ""
        return record

    def _require_this_homework(self, cells: list[Cell]) -> None:
        text = "\n".join(cell.source for cell in cells)
        ids = set(re.findall(r"""(?:check\(\s*["']|Answer to )((?:hw)?\d+)\.(\d+)""", text))
        votes = Counter(notebook for notebook, _ in ids)
        defined = {name for cell in cells for name in cell.defines}
        answered = sum(question.name in defined for question in self.homework.checked)
        own = max(votes.pop(self.homework.name, 0), answered)
        for other, count in votes.most_common(1):
            if count > own:
                other = other if other.startswith("hw") else f"lesson {other}"
                raise Unreadable(f"is {other}, not {self.homework.name}")
        if not own:
            raise Unreadable(f"holds no question of {self.homework.name}")
