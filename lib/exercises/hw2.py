"""Checkers for homework 2."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lib.exercises.answers import Mistake, call, returned
from lib.exercises.checking import question
from lib.exercises.expect import Mistakes, expect_function, numbers_from
from lib.metrics.counts import confusion
from lib.metrics.hull import corner_points

Point = tuple[float, float]
Lattice = list[tuple[int, int]]

STEPS = 20  # the points for a hull lie on a lattice, so that straight lines are exact
WRONG_WAY_ROUND = "The two rules have each other's probability. With chance_of_a = 1, who decides?"


@question("hw2.1", "crossing_fpr")
def crossing_fpr(answer: Any, rng: Generator) -> None:
    inputs, planted = [], {}
    for pieces, fraction in [(4, 0.2), (5, 0.7), (5, 0), (10, 0.3), (10, 0.8), (20, 0.4)]:
        grid = np.arange(pieces + 1) / pieces
        crossing = (rng.integers(1 + (fraction == 0), pieces - 1) + fraction) / pieces
        lead = 0.4 * np.clip(crossing - grid, -1 / pieces, 1 / pieces)
        b = 0.3 + 0.6 * grid
        a, b = (np.r_[0, heights[1:-1], 1].round(6) for heights in (b + lead, b))
        inputs.append((grid, a, b))
        planted[a.tobytes()] = crossing

    def right(grid: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
        return planted[a.tobytes()]

    def on_grid(rounded: Any) -> Any:
        return lambda grid, a, b: rounded(round(right(grid, a, b) / grid[1], 6)) * grid[1]

    mistakes: Mistakes = {
        "All ROC curves meet at (0, 0), but they do not cross there.": lambda *args: 0,
        "That is the nearest grid point. The crossing can lie between two.": on_grid(np.round),
        "That grid point comes before the crossing. How far on does the lead run out?": (
            on_grid(np.floor)
        ),
        "That grid point comes after the crossing. Where was the lead exactly 0?": on_grid(np.ceil),
        "That is the height of the crossing. Return its false positive rate.": (
            lambda grid, a, b: np.interp(right(grid, a, b), grid, a)
        ),
    }
    hint = "Find the piece on which A's lead changes sign. Along it, the lead is a straight line."
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw2.2", "mixed_point")
def mixed_point(answer: Any, rng: Generator) -> None:
    inputs = [((0.1, 0.6), (0.5, 1.0), 0.8)]
    inputs += [(*_two_points(rng), tenths / 10) for tenths in rng.permutation(11)[:6].tolist()]

    def right(a: Point, b: Point, chance_of_a: float) -> Point:
        days = round(10 * chance_of_a)
        return _measured(np.hstack([_flags(a)] * days + [_flags(b)] * (10 - days)))

    mistakes: Mistakes = {
        WRONG_WAY_ROUND: lambda a, b, chance: right(b, a, chance),
        "That is the point for a fair coin. This coin can be bent.": (
            lambda a, b, chance: right(a, b, 0.5)
        ),
        "That counts only the emails that go to A. Rule B flags some of the rest.": (
            lambda a, b, chance: right(a, (0, 0), chance)
        ),
    }
    hint = "Of 100 good emails, how many go to each rule, and how many of those are flagged?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw2.3", "upper_hull")
def upper_hull(answer: Any, rng: Generator) -> None:
    ends = [(0, 0), (STEPS, STEPS)]
    inner: list[Lattice] = [
        [(4, 12), (10, 8)],
        [(2, 10), (6, 12), (10, 18)],
        [(0, 4), (0, 8), (4, 11), (6, 12), (8, 13), (10, 20), (14, 20), (20, 18)],
    ]
    for n in (3, 5, 8, 12, 20, 30):
        x = rng.integers(0, STEPS, n)
        y = np.clip(x + rng.integers(-3, 10, n), 1, STEPS)
        inner.append(list(zip(x.tolist(), y.tolist(), strict=True)))
    for some in inner:
        lattice = sorted({*some, *ends})
        args = (tuple(map(tuple, (rng.permutation(lattice) / STEPS).tolist())),)
        result = call(answer, *args)
        evidence = returned(args, result)
        got = _on_lattice(result)
        if got is None or not set(got) <= set(lattice):
            hint = "Return a list of pairs (fpr, tpr), each of which is one of the given points."
            raise Mistake(hint, evidence, recognised=False)
        _expect_hull(got, lattice, evidence)


def _on_lattice(result: Any) -> Lattice | None:
    try:
        scaled = STEPS * np.array(result, dtype=float)
    except (TypeError, ValueError):
        return None
    if scaled.shape[1:] != (2,) or not np.allclose(scaled, scaled.round(), atol=1e-4):
        return None
    return [(round(x), round(y)) for x, y in scaled.tolist()]


def _expect_hull(got: Lattice, lattice: Lattice, evidence: str) -> None:
    x, y = np.array(lattice).T
    upper = [lattice[i] for i in corner_points(x, y)]
    lower = {lattice[i] for i in corner_points(x, -y)}
    heights = np.interp(x, *np.array(list(dict(upper).items())).T)
    dents = {lattice[i] for i in np.flatnonzero((x > 0) & (y < heights - 1e-9))} & set(got)
    missing = set(upper) - set(got)
    if not dents and not missing:
        if got != sorted(got):
            hint = "The right points, in the wrong order. Go from (0, 0) to (1, 1)."
            raise Mistake(hint, evidence)
        return
    if lower == set(got) and dents:
        raise Mistake("That is the lower hull. Check the direction of your turns.", evidence)
    if not dents and missing <= {lattice[0], lattice[-1]}:
        raise Mistake("Keep both ends: flagging nobody and everybody are rules too.", evidence)
    if not missing:
        hint = (
            "A point that you kept lies below a straight line between two others. Dropping one "
            "point can leave the one before it in a dent, so look again after every drop. "
            "And did you sort the points first?"
        )
        raise Mistake(hint, evidence)
    hint = "A given point lies above your hull. Did you sort first, by FPR and then by TPR?"
    raise Mistake(hint, evidence, recognised=False)


@question("hw2.5", "choose_mix")
def choose_mix(answer: Any, rng: Generator) -> None:
    inputs = [(np.array([0, 0.1, 0.5, 1]), budget) for budget in (0.2, 0.9, 0.02, 0.5)]
    for n in (2, 3, 5, 8):
        inner = np.sort(rng.choice(np.arange(1, 20), n, replace=False)) / 20
        inputs += [
            (np.r_[0, 0, inner, 1], budget) for budget in (0.01, int(rng.integers(2, 100)) / 100)
        ]

    def spends(fprs: np.ndarray, budget: float, i: float, chance: float) -> bool:
        if i not in range(len(fprs) - 1) or not -1e-9 <= chance <= 1 + 1e-9:
            return False
        pair = fprs[int(i) : int(i) + 2]
        return abs(np.interp(chance, [0, 1], pair[::-1]) - budget) <= 0.00501 * np.ptp(pair)

    for args in inputs:
        i, chance = numbers_from(answer, args, (2,)).tolist()
        if spends(*args, i, chance):
            continue
        for hint, mended in {
            "That is the chance of corner i + 1. The nearer corner should be used more often.": (
                i,
                1 - chance,
            ),
            "Your i is the corner to the right of the budget. Return the one to its left.": (
                i - 1,
                chance,
            ),
            "Return the position first, and then the probability.": (chance, i),
        }.items():
            if spends(*args, *mended):
                raise Mistake(hint, returned(args, (i, chance)))
        hint = "Put your corners i and i + 1, and your probability, into question 2's formula."
        raise Mistake(hint, returned(args, (i, chance)), recognised=False)


@question("hw2.6", "randomised_flags")
def randomised_flags(answer: Any, rng: Generator) -> None:
    a, b = np.array([0.1, 0.3, 0.5, 0.9, 0.8]), np.array([0.9, 0.6, 0.2, 0.4, 0.7])
    mistakes: Mistakes = {
        "A score equal to its threshold is not flagged: the rule is >, not >=.": (
            lambda a, t_a, b, t_b, chance, seed: a >= t_a if chance else b >= t_b
        ),
        WRONG_WAY_ROUND: lambda a, t_a, b, t_b, chance, seed: b > t_b if chance else a > t_a,
        "Each filter has a threshold of its own.": (
            lambda a, t_a, b, t_b, chance, seed: (a if chance else b) > t_a
        ),
    }
    expect_function(
        answer,
        [(a, 0.3, b, 0.6, chance, 1) for chance in (1.0, 0.0)],
        lambda a, t_a, b, t_b, chance, seed: a > t_a if chance else b > t_b,
        mistakes,
        "This coin always picks the same rule. Return that rule's flag for each email.",
    )

    n = 4000
    a, b = rng.integers(0, 10, (2, n)) / 10
    by_a, by_b = a > 0.3, b > 0.5
    for chance in (int(rng.integers(15, 35)) / 100, int(rng.integers(65, 85)) / 100):
        seed = int(rng.integers(10_000))
        inputs = [(a, 0.3, b, 0.5, chance, seed + step) for step in (0, 0, 1)]
        flags, again, other = (numbers_from(answer, args, (n,)) for args in inputs)
        evidence = returned(inputs[0], flags)
        if np.array_equal(flags, by_a) or np.array_equal(flags, by_b):
            raise Mistake("One rule decided every email. Flip a coin for each email.", evidence)
        if not np.array_equal(flags, again):
            raise Mistake("The same seed should give the same flips. Make the generator from seed.")
        if np.array_equal(flags, other):
            hint = (
                "Every seed gives the same result. Flip coins that are made from seed: "
                "averaging the scores, or the flags, is a different classifier."
            )
            raise Mistake(hint, evidence)
        if np.any((flags != by_a) & (flags != by_b)):
            hint = "For some email you disagree with both rules. One of the two must decide."
            raise Mistake(hint, evidence)
        for disputed in (by_a & ~by_b, by_b & ~by_a):
            for followed_a in np.array_split((flags == by_a)[disputed], 2):
                if abs(followed_a.mean() - chance) > 3 / np.sqrt(len(followed_a)):
                    hint = "Where the rules disagree, A should decide with probability chance_of_a."
                    raise Mistake(hint, evidence, recognised=False)


@question("hw2.7", "both_and_either")
def both_and_either(answer: Any, rng: Generator) -> None:
    def combined(a: Point, b: Point, how: np.ufunc) -> Point:
        """Pairing every verdict of A with every verdict of B makes the two independent."""
        return _measured(how(_flags(a)[:, :, None], _flags(b)[:, None, :]).reshape(2, -1))

    def right(a: Point, b: Point) -> tuple[Point, Point]:
        return combined(a, b, np.logical_and), combined(a, b, np.logical_or)

    mistakes: Mistakes = {
        "For 'either', adding the rates counts twice the emails that both rules flag.": (
            lambda a, b: (right(a, b)[0], np.add(a, b))
        ),
        "That would hold if one rule's flags were all among the other's. These are independent.": (
            lambda a, b: np.sort([a, b], axis=0)
        ),
        "Your second point is the chance that neither flags. 'Either' is its opposite.": (
            lambda a, b: (right(a, b)[0], np.subtract(1, right(a, b)[1]))
        ),
        "Return the point of 'both' first. Which of the two flags less?": (
            lambda a, b: right(a, b)[::-1]
        ),
    }
    hint = "Return two pairs (fpr, tpr). Within one class, these are two independent events."
    inputs = [((0.1, 0.7), (0.4, 0.9)), *(_two_points(rng) for _ in range(6))]
    expect_function(answer, inputs, right, mistakes, hint)


def _two_points(rng: Generator) -> tuple[Point, Point]:
    x_a, x_b, y_a, y_b = (np.r_[rng.integers(1, 6, 2), rng.integers(5, 10, 2)] / 10).tolist()
    return (x_a, y_a), (x_b, y_b)


def _flags(point: Point) -> np.ndarray:
    """The flags of a rule with this point, on a row of ten negatives and a row of ten positives."""
    return np.arange(10) < np.round(10 * np.array(point))[:, None]


def _measured(flags: np.ndarray) -> Point:
    counts = confusion(np.repeat([0, 1], flags.shape[1]), flags.ravel())
    return counts.fpr, counts.sensitivity
