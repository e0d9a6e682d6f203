"""homework/ is up to date with solutions/, has the agreed form, and gives nothing away."""

import ast
import copy
import re
import sys

import matplotlib
import pytest

from roc_course import CourseError
from roc_course.homework import PLACEHOLDER, student_version
from tests.homework import right_answers
from tests.homework.notebooks import HOMEWORKS, QUESTIONS, cell, path, read

each_homework = pytest.mark.parametrize("hw", HOMEWORKS)
SECRET = re.compile(r"### BEGIN [A-Z ]+\n(.*?)### END", re.DOTALL)


def sources(notebook):
    return [(c.id, c.cell_type, c.source, c.metadata) for c in notebook.cells]


def printed(cell):
    return "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs).strip()


def points(notebook):
    """Each question's points, by its number and kind."""
    graded = [c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade")]
    return {tuple(c.id.split("-")[1:]): c.metadata.nbgrader.points for c in graded}


@each_homework
def test_homework_is_not_stale(hw):
    fresh = student_version(read("solutions", hw))
    assert sources(read("homework", hw)) == sources(fresh), "run `roc-course build`"


@each_homework
def test_no_line_of_a_solution_reaches_the_student(hw):
    blank = "\n".join(c.source for c in read("homework", hw).cells)
    secrets = [text for c in read("solutions", hw).cells for text in SECRET.findall(c.source)]
    lines = [line.strip() for text in secrets for line in text.splitlines()]
    telling = [line for line in lines if len(line) > 25]
    assert len(telling) > 50
    assert [line for line in telling if line in blank] == []
    assert not re.search("BEGIN|Rubric|hidden_seed", path("homework", hw).read_text("utf-8"))
    assert all(c.source.strip() for c in read("homework", hw).cells)


@pytest.mark.parametrize("id", QUESTIONS)
def test_a_checked_question_is_blank_in_one_copy_and_correct_in_the_other(id):
    name = QUESTIONS[id].name
    assert re.fullmatch(
        rf"def {name}\(.*\):\n    return \.\.\.", cell("homework", id, "answer").source
    )
    assert cell("homework", id, "check").source == f'lib.check("{id}", {name})'
    assert printed(cell("homework", id, "check")) == f"{id}: not answered yet."
    assert printed(cell("solutions", id, "check")) == f"{id}: correct."


@pytest.mark.parametrize("id", QUESTIONS)
def test_other_cells_neither_rebind_an_answer_nor_show_its_results(id):
    name = QUESTIONS[id].name
    others = [c for c in read("homework", id[:3]).cells if "nbgrader" not in c.metadata]
    code = [c for c in others if c.cell_type == "code"]
    for node in (node for c in code for node in ast.walk(ast.parse(c.source))):
        assert not (isinstance(node, ast.FunctionDef) and node.name == name)
        assert not (isinstance(node, ast.Name) and node.id == name and type(node.ctx) is ast.Store)
    demonstrations = [c for c in code if f'if lib.check("{id}", {name}):' in c.source]
    assert demonstrations
    for demonstration in demonstrations:
        assert re.fullmatch(f".* when question {id[4:]} passes.", printed(demonstration))


@each_homework
def test_questions_are_numbered_in_order_and_their_points_add_up(hw):
    notebook = read("homework", hw)
    worth = points(notebook)
    assert [int(number) for number, _ in worth] == list(range(1, len(worth) + 1))
    totals = {"check": 0, "written": 0}
    for (number, kind), value in worth.items():
        id = f"{hw}.{number}"
        prompt = cell("homework", id, "prompt")
        assert re.match(rf"### Question {number}: .+ \({value} points?\)\n", prompt.source)
        assert prompt.metadata.nbgrader.locked
        assert (id in QUESTIONS) == (kind == "check")
        totals[kind] += value
        if kind == "written":
            assert cell("homework", id, kind).source == f"**Answer to {id}**\n\n{PLACEHOLDER}"
            rubric = cell("solutions", id, kind).source.split("\n**Rubric**\n")[1]
            assert sum(map(int, re.findall(r"^- \(.\) (\d) point", rubric, re.MULTILINE))) == value
            assert sum(map(int, re.findall(r"\*\((\d) points?\)\*", prompt.source))) == value
    assert (
        f"**{sum(totals.values())} points**: {totals['check']} for six checked questions "
        f"and {totals['written']} for two written ones"
    ) in notebook.cells[0].source
    assert notebook.cells[-1].source == f'lib.progress("{hw}", globals())'
    assert all(c.id == c.metadata.nbgrader.grade_id for c in notebook.cells if c.metadata)


@each_homework
def test_the_demonstrations_work_with_other_right_answers(hw, capsys):
    matplotlib.use("agg")
    names = {}
    for c in read("homework", hw).cells:
        if c.id.endswith("-answer"):
            name = QUESTIONS[".".join(c.id.split("-")[:2])].name
            names[name] = getattr(right_answers, name)
        elif c.cell_type == "code":
            exec(c.source, names)
    output = capsys.readouterr().out
    assert "6 of 6 checked questions pass." in output
    assert " when question " not in output
    if hw == "hw2":  # the promise of the assignment, with other coins than the solution's
        assert names["yours"] > max(names["theirs"]) + 0.02
        assert (names["gains"] > 0).sum() >= 27


def test_the_solutions_are_left_as_they_were():
    before = copy.deepcopy(read("solutions", "hw1"))
    student_version(read("solutions", "hw1"))
    assert read("solutions", "hw1") == before


def test_an_answer_that_is_a_value_keeps_its_blank():
    notebook = copy.deepcopy(read("solutions", "hw1"))
    notebook.cells = [next(c for c in notebook.cells if c.id == "hw1-1-answer")]
    notebook.cells[0].source = "share = ...\n### BEGIN SOLUTION\nshare = 0.3\n### END SOLUTION"
    assert student_version(notebook).cells[0].source == "share = ..."


def test_a_solution_outside_an_answer_cell_is_refused():
    notebook = copy.deepcopy(read("solutions", "hw1"))
    notebook.cells[0].source += "\n### BEGIN SOLUTION\nsecret\n### END SOLUTION"
    with pytest.raises(CourseError, match="non-solution cell"):
        student_version(notebook)


def test_without_nbgrader_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    with pytest.raises(CourseError, match="`author` extra"):
        student_version(read("solutions", "hw1"))
