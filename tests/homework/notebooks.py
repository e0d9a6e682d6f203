"""The stored homework notebooks, and the answers in them."""

from functools import cache

import nbformat
import numpy as np

import lib
from lib.exercises.checking import questions
from roc_course.files import COURSE

HOMEWORKS = ["hw1", "hw2", "hw3", "hw4"]
QUESTIONS = {id: found for hw in HOMEWORKS for id, found in questions(hw).items()}


def path(folder, hw):
    (found,) = (COURSE / folder).glob(f"{hw}_*.ipynb")
    return found


@cache
def read(folder, hw):
    return nbformat.read(path(folder, hw), as_version=4)


def cell(folder, id, role):
    """The "prompt", "answer", "check" or "written" cell of a question."""
    hw, number = id.split(".")
    return {cell.id: cell for cell in read(folder, hw).cells}[f"{hw}-{number}-{role}"]


@cache
def reference(id):
    """The worked solution, run without any other question's."""
    names = {"np": np, "lib": lib}
    exec(cell("solutions", id, "answer").source, names)
    return names[QUESTIONS[id].name]
