"""Turn a student's answer into plain values, and call it safely if it is a function."""

import copy
import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

MAX_GENERATED = 1_000_000
MOST_SHOWN = 20


class Unanswered(Exception):
    """The blank has not been filled in."""


class Mistake(Exception):
    """A wrong answer. Numbers that vary with the seed go in `evidence`, never in `hint`."""

    def __init__(self, hint: str, evidence: str = "", *, recognised: bool = True) -> None:
        super().__init__(hint)
        self.hint, self.evidence, self.recognised = hint, evidence, recognised


def plain(value: Any) -> Any:
    """The same value in built-in types, with every kind of sequence as a list."""
    if isinstance(value, str | bytes):
        return value
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "biuf":
            return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
        value = value.tolist()
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range | Iterator):
        return [plain(item) for item in islice(value, MAX_GENERATED)]
    if isinstance(value, Real | Decimal) and not isinstance(value, int):
        return float(value)
    return value


def call(function: Any, *args: Any) -> Any:
    """What the student's function returns for copies of `args`, as plain values."""
    if not callable(function):
        raise Mistake("The answer should be a function. Pass its name, without brackets after it.")
    printed = io.StringIO()
    try:
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
            result = plain(function(*copy.deepcopy(args)))
    except NotImplementedError:
        raise Unanswered from None
    except (Exception, SystemExit) as error:
        evidence = f"For {shown_input(args)} your function raised {type(error).__name__}: {error}"
        raise Mistake(
            "Call it on that input in a new cell to see where it stops.", evidence, recognised=False
        ) from None
    if result is ...:
        raise Unanswered
    if result is None and printed.getvalue():
        raise Mistake("Your function prints its result. Use return, so that the check receives it.")
    if result is None:
        raise Mistake(
            "On this input it reaches no return. Is it a case that you forgot?",
            returned(args, None),
        )
    return result


def shown(value: Any) -> str:
    """A value as short text for a message."""
    value = plain(value)
    if isinstance(value, float):
        hides_a_nudge = abs(value - float(f"{value:.6g}")) < 1e-8 * abs(value)
        return f"{value:.{15 if hides_a_nudge else 6}g}"
    if isinstance(value, list):
        more = f", ... {len(value)} in all" if len(value) > MOST_SHOWN else ""
        return f"[{', '.join(map(shown, value[:MOST_SHOWN]))}{more}]"
    return repr(value)[:200]


def shown_input(args: tuple[Any, ...]) -> str:
    """A function's arguments, written so that a student can paste them into a call."""
    return f"the input {_as_code(args)}"


def _as_code(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({shown(value)})"
    if isinstance(value, tuple):
        return f"({', '.join(map(_as_code, value))})"
    return shown(value)


def returned(args: tuple[Any, ...], result: Any) -> str:
    """The evidence against a function: what went in and what came back."""
    return f"For {shown_input(args)} your function returned {shown(result)}."
