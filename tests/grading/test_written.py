"""Which of a student's text answers which written question."""

import pytest

from roc_course.grading.example import Draft
from roc_course.grading.homework import load_homework
from roc_course.grading.notebook import read_cells
from roc_course.grading.written import Writing
from tests.grading.classroom import ESSAY, HOMEWORKS, HW, new_cell, solved, without_metadata

SECOND = HW.written[1]
NUMBER = ESSAY.id.partition(".")[2]
either_way = pytest.mark.parametrize("strip", [lambda draft: draft, without_metadata])


def read(draft):
    return Writing(read_cells(draft.to_bytes()), draft.homework)


def texts(draft):
    found = read(draft).answers
    return {id: [passage["text"] for passage in passages] for id, passages in found.items()}


def adding(*cells):
    draft = Draft(HW)
    position = draft.cells.index(draft.cell(ESSAY)) + 1
    draft.cells[position:position] = cells
    return draft


@either_way
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"**Answer to {ESSAY.id}**\n\n*Mine*", ["*Mine*"]),
        (f"**Answer to {ESSAY.id}**\n\n*Write your answer here.*\nMine", ["Mine"]),
        (f"Answer to {ESSAY.id}: Mine", ["Mine"]),
        ("Mine, with the heading deleted", ["Mine, with the heading deleted"]),
    ],
)
def test_a_written_answer_is_found(strip, source, expected):
    nothing = {question.id: [] for question in HW.written}
    assert texts(strip(Draft(HW).answer(ESSAY, source))) == nothing | {ESSAY.id: expected}


@either_way
def test_added_cells_and_pictures_belong_to_the_answer(strip):
    pasted = {"a.png": {"image/png": "AAAA"}}
    draft = strip(adding(new_cell("More", "markdown", attachments=pasted), new_cell("1 + 1")))
    assert read(draft).answers[ESSAY.id] == [
        {"text": "More", "is_code": False, "pictures": ["data:image/png;base64,AAAA"]},
        {"text": "1 + 1", "is_code": True, "pictures": []},
    ]


def test_an_answer_typed_into_the_prompt_or_moved_is_found():
    draft = Draft(HW)
    prompt = draft.cell(ESSAY, "prompt")
    prompt["source"] = "".join(prompt["source"]) + "\n\nIn the prompt"
    moved = draft.answer(ESSAY, f"**Answer to {ESSAY.id}**\nMoved").cell(ESSAY)
    draft.cells.remove(moved)
    draft.cells.insert(0, moved)
    assert texts(draft)[ESSAY.id] == ["Moved", "In the prompt"]


@either_way
@pytest.mark.parametrize("name", HOMEWORKS)
def test_a_tidy_notebook_has_no_other_text(strip, name):
    homework = load_homework(name)
    for draft in (Draft(homework), Draft(homework).solve()):
        writing = read(strip(draft))
        assert (writing.other, writing.doubts(False)) == ([], [])


@either_way
def test_text_is_never_dropped_wherever_it_is_put(strip):
    for position in range(len(Draft(HW).cells) + 1):
        draft = Draft(HW)
        draft.cells.insert(position, new_cell("My proof", "markdown"))
        writing = read(strip(draft))
        answered = [p["text"] for answer in writing.answers.values() for p in answer]
        assert answered + [p["text"] for p in writing.other] == ["My proof"]
        assert answered or len(writing.doubts(False)) == len(HW.written)


@pytest.mark.parametrize(
    "between", ["\n\n**Answer to {}**\n\n", " **Answer to {}:** ", "\n## Answer to {}\n"]
)
def test_a_marker_counts_anywhere_in_a_cell(between):
    draft = Draft(HW).answer(ESSAY, f"First{between.format(SECOND.id)}Second")
    assert texts(draft) == {ESSAY.id: ["First"], SECOND.id: ["Second"]}


def test_a_mention_in_a_sentence_is_no_marker():
    text = f"As in my answer to {ESSAY.id}, it holds."
    writing = read(Draft(HW).answer(SECOND, text))
    assert writing.answers[SECOND.id][0]["text"] == text
    assert writing.doubts(False) == [
        f"The answer to {ESSAY.id} is empty, but another answer names it."
    ]


@pytest.mark.parametrize(
    ("cell", "doubts"),
    [
        (new_cell(f"{NUMBER}(b) The rest", "markdown"), 1),
        (new_cell(f"# Question {NUMBER}, the rest"), 1),
        (new_cell("Thank you for the course.", "markdown"), 0),
    ],
)
def test_other_text_that_names_an_answered_question_raises_a_doubt(cell, doubts):
    draft = solved()
    draft.cells.append(cell)
    writing = read(draft)
    assert [passage["text"] for passage in writing.other] == [cell["source"]]
    assert len(writing.doubts(False)) == doubts


def test_an_inline_picture_is_a_picture():
    picture = "data:image/png;base64," + "A" * 200_000
    (passage,) = read(Draft(HW).answer(ESSAY, f"![x]({picture})\n(b)")).answers[ESSAY.id]
    assert (passage["text"], passage["pictures"]) == ("![x](attachment:picture)\n(b)", [picture])


@either_way
def test_an_earlier_wording_is_not_the_students_answer(strip):
    draft = solved().answer(ESSAY, f"**Answer to {ESSAY.id}**\nMine")
    draft.cell(ESSAY, "prompt")["source"] = f"### Question {NUMBER}: Old (9 points)\n\nOld words."
    writing = read(strip(draft))
    assert texts(draft)[ESSAY.id] == ["Mine"]
    assert "Old words." in writing.other[0]["text"] and writing.doubts(False) == []


@either_way
def test_an_answer_under_a_copy_of_the_questions_heading(strip):
    heading = "".join(Draft(HW).cell(ESSAY, "prompt")["source"]).partition("\n")[0]
    assert texts(strip(Draft(HW).answer(ESSAY, f"{heading}\nMine")))[ESSAY.id] == ["Mine"]
