"""The comparisons that checkers are written with. Each raises `Mistake` or returns."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from lib.exercises.answers import Mistake, Unanswered, call, plain, returned, shown

Mistakes = Mapping[str, Callable[..., Any]]

PERCENTAGE = "That looks like a percentage. Give a share between 0 and 1."


def close(got: Any, want: Any, decimals: int = 2) -> bool:
    """Whether `got` is `want`, exactly or rounded to at least `decimals` places."""
    try:
        got, want = np.asarray(got), np.asarray(want, dtype=float)
    except ValueError:
        return False
    if got.dtype.kind not in "biuf" or got.shape != want.shape:
        return False
    got = got.astype(float)
    agrees = np.isclose(got, want, rtol=1e-6, atol=1e-9, equal_nan=True)
    for places in range(decimals, 10):
        rounded = got.round(places)
        is_rounded = np.isclose(got, rounded, rtol=2e-7, atol=1e-12)  # float32 is that coarse
        agrees |= is_rounded & (np.abs(rounded - want) <= 0.5 * 10.0**-places + 1e-12)
    return bool(agrees.all())


def expect_function(
    answer: Any,
    cases: Iterable[tuple[Any, ...]],
    right: Callable[..., Any],
    mistakes: Mistakes,
    hint: str,
    decimals: int = 2,
) -> None:
    """The answer must agree with `right` on every case. List the smallest cases first.

    `mistakes` maps a hint to a wrong function. An answer that agrees with one on every case
    gets its hint; any other wrong answer gets `hint`.
    """
    results = []
    for args in cases:
        try:
            results.append((args, call(answer, *args)))
        except Mistake:
            if all(close(got, right(*earlier), decimals) for earlier, got in results):
                raise
            break  # a smaller case has already failed: report that one
    failures = [(args, got) for args, got in results if not close(got, right(*args), decimals)]
    if not failures:
        return
    args, got = failures[0]
    evidence = returned(args, got)
    as_percentage = {PERCENTAGE: lambda *args: 100 * np.asarray(right(*args), dtype=float)}
    for its_hint, wrong in {**mistakes, **as_percentage}.items():
        if all(close(got, wrong(*args), decimals) for args, got in results):
            raise Mistake(its_hint, evidence)
    shape = np.shape(right(*args))
    if np.shape(np.array(got, dtype=object)) != shape:
        hint = f"For this input the result should be {_described(shape)}."
    raise Mistake(hint, evidence, recognised=False)


def expect_number(
    answer: Any, right: Any, mistakes: Mapping[str, Any], hint: str, decimals: int = 2
) -> None:
    """The answer must be the number, or list of numbers, `right`."""
    got = numbers(answer, np.shape(right))
    if close(got, right, decimals):
        return
    evidence = f"Your answer is {shown(got)}."
    for its_hint, wrong in mistakes.items():
        if close(got, wrong, decimals):
            raise Mistake(its_hint, evidence)
    if np.all(np.abs(right) <= 1) and close(got, 100 * np.asarray(right), 0):
        raise Mistake(PERCENTAGE, evidence)
    is_cut_short = np.all(np.abs(got - right) < 10.0**-decimals)
    if is_cut_short or (close(got, right, 1) and np.all(got)):
        raise Mistake(
            f"Nearly. Round to the nearest, at {decimals} decimal places or more.", evidence
        )
    raise Mistake(hint, evidence, recognised=False)


def numbers(answer: Any, shape: tuple[int, ...] = ()) -> np.ndarray:
    """The answer as an array of this shape: by default, one number."""
    value = plain(answer)
    if isinstance(value, list) and any(item is ... for item in value):
        raise Unanswered
    got = np.asarray(value)
    if got.dtype.kind not in "biuf" or got.size != np.prod(shape):
        evidence = f"Your answer is {shown(value)}."
        raise Mistake(f"The answer should be {_described(shape)}.", evidence, recognised=False)
    return got.astype(float).reshape(shape)


def _described(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"{shape[0]} sequences of {shape[1]} numbers each"
    return f"a flat sequence of {shape[0]} numbers" if shape else "a single value"


def numbers_from(answer: Any, args: tuple[Any, ...], shape: tuple[int, ...] = ()) -> np.ndarray:
    """What the answer returns for `args`, as an array of this shape: by default, one number."""
    result = call(answer, *args)
    try:
        return numbers(result, shape)
    except Mistake as mistake:
        raise Mistake(mistake.hint, returned(args, result), recognised=False) from None


def expect_choice(answer: Any, id: str, right: str, mistakes: Mapping[str, str]) -> None:
    """The answer to question `id` must be the letter whose `fingerprint` is `right`.

    `mistakes` maps a hint to the fingerprint of each other letter.
    """
    got = fingerprint(id, answer)
    if got == right:
        return
    evidence = f"Your answer is {shown(answer)}."
    for hint, wrong in mistakes.items():
        if got == wrong:
            raise Mistake(hint, evidence)
    raise Mistake(
        'Answer with one of the letters, in quotes, like "a".', evidence, recognised=False
    )


def fingerprint(id: str, choice: Any) -> str:
    """A hash of a short text answer to question `id`, ignoring case, spaces and punctuation."""
    letters = re.sub(r"[\W_]", "", str(plain(choice)).casefold())
    return hashlib.sha256(f"{id} {letters}".encode()).hexdigest()[:10]
