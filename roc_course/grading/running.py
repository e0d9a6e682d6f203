"""Run a notebook and check its answers, so that an accident costs only its own question."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from lib.exercises.checking import Result
from roc_course.grading.answers import check_in
from roc_course.grading.homework import Homework, Question
from roc_course.grading.illustrations import cells_to_run
from roc_course.grading.kernel import Kernel, Limits, Stopped
from roc_course.grading.launchers import Launcher
from roc_course.grading.notebook import Cell
from roc_course.grading.records import Verdict
from roc_course.grading.stubs import without_answered_stubs

T = TypeVar("T")

TIME_LIMITS_PER_NOTEBOOK = 20
MAX_PASSES = 20
UNDEFINED = re.compile(r"name '(\w+)' is not defined")
# The same cell may have worked on the student's own machine.
ERRORS_OF_CIRCUMSTANCE = re.compile(
    "ModuleNotFound|Import|FileNotFound|Permission|OS|URL|Connection|Memory|Stdin|Usage"
)


class _OutOfTime(Exception):
    pass


class Run:
    """One notebook's run. `doubtful` means that a failure may not be the student's fault."""

    def __init__(
        self, cells: list[Cell], homework: Homework, seed: int, launcher: Launcher, limits: Limits
    ) -> None:
        self.cells = without_answered_stubs(cells, homework)
        self.homework, self.seed = homework, seed
        self.launcher, self.limits = launcher, limits
        self.notes: list[str] = []
        self.doubtful = self.hit_limit = False
        self._results: dict[str, Result] = {}
        self._problems: dict[int, str] = {}  # by cell number
        self._lacking: dict[int, str] = {}  # the name that each cell found undefined
        self._undefined: set[str] = set()  # names that a check found undefined
        self._stopped: set[str] = set()  # names of answers that are not worth waiting for again
        self._history: list[Cell] = []  # what rebuilds the kernel's state after a crash
        self._seconds_in_lost_kernels = 0.0

    def verdicts(self) -> dict[str, Verdict]:
        self._kernel = Kernel(self.launcher, self.limits)
        finished = True
        try:
            self._run_passes()
        except _OutOfTime:
            finished = False
            self.notes.append("The notebook as a whole took too long, so the rest was not run.")
            self.doubtful = self.hit_limit = True
        finally:
            self._kernel.close()
        self.notes += [self._problems[number] for number in sorted(self._problems)][:10]
        return {q.id: self._verdict(q, finished) for q in self.homework.checked}

    def _run_passes(self) -> None:
        """Run top to bottom. Then retry the cells that lacked a name, for as long as it helps."""
        given = {cell.source for cell in self.homework.blank if not cell.is_code}
        spare = [cell for cell in self.cells if not cell.is_code and cell.source not in given]
        present = {cell.source for cell in self.cells if cell.is_code}
        spare += [
            Cell(-cell.number, cell.source, is_code=True)
            for cell in self.homework.given_code
            if cell.source not in present
        ]
        queue = cells_to_run(self.cells, self.homework)
        known = {cell.number: cell for cell in self.cells + spare}
        for _ in range(MAX_PASSES):
            lacking_before = dict(self._lacking)
            for cell in queue:
                if not self._open_questions():
                    return
                self._run(cell)
            for question in self._open_questions():
                self._check(question, at_end=True)
            wanted = self._undefined.union(self._lacking.values())
            queue = [cell for cell in spare if cell.defines & wanted]
            if not self._open_questions() or (not queue and self._lacking == lacking_before):
                return
            spare = [cell for cell in spare if cell not in queue]
            self.notes += [_why_run(cell) for cell in queue]
            self.doubtful |= not all(cell.is_code for cell in queue)
            queue += [known[number] for number in self._lacking]

    def _open_questions(self) -> list[Question]:
        return [q for q in self.homework.checked if not self._results.get(q.id)]

    def _deadly(self) -> list[str]:
        return [q.id for q in self.homework.checked if q.name in self._stopped]

    def _run(self, cell: Cell) -> None:
        self._problems.pop(cell.number, None)
        self._lacking.pop(cell.number, None)
        self._stopped -= cell.defines
        try:
            reply = self._in_kernel(lambda kernel: kernel.execute(cell.code, self._deadly()))
        except Stopped as why:
            self._problems[cell.number] = f"{_label(cell)} {why}."
        else:
            if reply.get("status") == "error":
                self._note_error(cell, str(reply.get("ename")), str(reply.get("evalue")))
        if self._kernel.alive:
            self._history.append(cell)
        for question in self._open_questions():
            if cell.checks(question.id):
                self._check(question, at_end=False)

    def _note_error(self, cell: Cell, kind: str, message: str) -> None:
        if kind == "StdinNotImplementedError":
            problem = "asked for input(), which nobody can type during marking"
        else:
            message = re.sub(r"\(\d+\.py, line", "(line", message[:200])
            problem = f"failed with {kind[:50]}: {message}".rstrip(": .")
        self.doubtful |= bool(ERRORS_OF_CIRCUMSTANCE.match(kind))
        if name := UNDEFINED.search(message):
            self._lacking[cell.number] = name[1]
            if any(cell.checks(q.id) and q.name == name[1] for q in self.homework.checked):
                return  # the question's verdict will say so
        self._problems[cell.number] = f"{_label(cell)} {problem}."

    def _check(self, question: Question, at_end: bool) -> None:
        if question.name in self._stopped:
            return
        try:
            result = self._in_kernel(lambda kernel: check_in(kernel, question, self.seed, at_end))
        except Stopped as why:
            result = Result(question.id, "not yet", f"Your answer {why}, so it was stopped.")
            self.notes.append(f"The answer to {question.id} {why}.")
            self._stopped.add(question.name)
        if result is None:
            self._undefined.add(question.name)
            return
        self._undefined.discard(question.name)
        self._undefined.update(UNDEFINED.findall(result.detail))
        earlier = self._results.get(question.id)
        attempted = earlier is not None and earlier.status == "not yet"
        if result.passed or not attempted or (result.status == "not yet" and not at_end):
            self._results[question.id] = result

    def _in_kernel(self, action: Callable[[Kernel], T]) -> T:
        """Do `action`, first rebuilding the kernel if the last action cost it its life."""
        try:
            while not self._kernel.alive:
                self._rebuild()
            self._require_time()
            return action(self._kernel)
        except Stopped:
            self.doubtful = self.hit_limit = True
            raise

    def _rebuild(self) -> None:
        self._seconds_in_lost_kernels += self._kernel.seconds
        self._kernel = Kernel(self.launcher, self.limits)
        for position, cell in enumerate(self._history):
            self._require_time()
            with suppress(Stopped):
                self._kernel.execute(cell.code, self._deadly())
            if not self._kernel.alive:
                del self._history[position]
                return

    def _require_time(self) -> None:
        seconds = self._seconds_in_lost_kernels + self._kernel.seconds
        if seconds > TIME_LIMITS_PER_NOTEBOOK * self.limits.seconds:
            raise _OutOfTime

    def _verdict(self, question: Question, finished: bool) -> Verdict:
        own = [cell for cell in self.cells if cell.is_code and question.name in cell.defines]
        own += [
            cell for cell in self._history if not cell.is_code and question.name in cell.defines
        ]
        result = self._results.get(question.id)
        verdict = Verdict(
            status="not answered yet" if finished else "not run",
            detail="",
            mistake="",
            code="\n\n".join(dict.fromkeys(cell.source for cell in own)),
        )
        if result is not None and (result.passed or finished):
            verdict["status"], verdict["mistake"] = result.status, result.mistake
            verdict["detail"] = result.detail[:2000]
        problems = [self._problems[cell.number] for cell in own if cell.number in self._problems]
        if not problems and result is None and finished:
            problems = [f"The notebook does not define {question.name}."]
        if problems and verdict["status"] != "correct":
            verdict["detail"] = "\n".join([*problems[:3], verdict["detail"]]).strip()
            if verdict["status"] == "not answered yet":
                verdict["status"] = "not yet"
        return verdict


def _label(cell: Cell) -> str:
    which = f"Cell {cell.number}" if cell.number > 0 else "The given cell"
    return f"{which} (“{cell.first_line[:40]}”)"


def _why_run(cell: Cell) -> str:
    if cell.is_code:
        return f"{_label(cell)} was missing or changed, so the original was run."
    return f"{_label(cell)} is a text cell, but was run as code."
