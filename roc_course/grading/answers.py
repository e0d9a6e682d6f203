"""Check an answer that lives in a kernel. Only JSON comes back from there."""

import json
import pickle
from typing import Any

import lib
from lib.exercises.checking import Result, unusable
from roc_course.grading.homework import Question
from roc_course.grading.kernel import Kernel


class Object:
    """Something in the kernel that is not plain data. It can only be shown."""

    def __init__(self, kernel: Kernel, shown: list[str]) -> None:
        self.kernel = kernel
        self.representation, self.text = map(str, shown)

    def __repr__(self) -> str:
        return self.representation

    def __str__(self) -> str:
        return self.text


class Function(Object):
    """Returns, prints and raises as the student's function does."""

    def __call__(self, *args: Any) -> Any:
        reply = self.kernel.request("answer_request", {}, [pickle.dumps(args)])
        if reply.get("printed"):
            print()
        return _value(self.kernel, reply)


def check_in(kernel: Kernel, question: Question, seed: int, by_name: bool = True) -> Result | None:
    """The verdict on the answer as it stands now, or None if its name is not defined.

    Unless `by_name`, the answer is what the latest cell gave to `lib.check`, if it gave anything.
    """
    kernel.restart_clock()
    reply = kernel.request(
        "answer_request", {"question": "" if by_name else question.id, "name": question.name}
    )
    if reply.get("undefined"):
        return None
    try:
        answer = _value(kernel, reply)
    except Exception as error:
        return unusable(question.id, error)
    return lib.check(question.id, answer, seed)


def _value(kernel: Kernel, reply: dict[str, Any]) -> Any:
    if reply.get("ename") == "NotImplementedError":
        raise NotImplementedError
    if "ename" in reply:
        raise type(str(reply["ename"]), (Exception,), {})(reply["evalue"])

    def untagged(item: dict[str, Any]) -> Any:
        ((tag, content),) = item.items()
        if tag == "text":
            # NumPy pads every item of a list to its longest string.
            if len(str(content)) * len(reply["value"]) > 10**8:
                raise ValueError("the result is far too large")
            return str(content)
        if tag == "dict":
            return dict(content)
        if tag == "blank":
            return ...
        return (Function if tag == "function" else Object)(kernel, content)

    return json.loads(reply["value"], object_hook=untagged)
