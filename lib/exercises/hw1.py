"""Checkers for homework 1."""

from math import comb
from typing import Any

import numpy as np
from numpy.random import Generator

from lib.exercises import cases
from lib.exercises.answers import Mistake, returned
from lib.exercises.checking import question
from lib.exercises.expect import Mistakes, close, expect_function, numbers_from
from lib.metrics.counts import Confusion, confusion
from lib.metrics.curves import roc

SWAPPED = "The rates are swapped. The false positive rate comes first."
SPECIFICITY = "The first number should be the false positive rate, not the specificity."


@question("hw1.1", "coin_point")
def coin_point(answer: Any, rng: Generator) -> None:
    sizes = np.array([11, 7])
    y = rng.permutation(np.repeat([0, 1], sizes))
    mistakes: Mistakes = {
        "You flag with probability 1 − q. Which side of q should the random number fall?": (
            lambda y, q, seed: (1 - q, 1 - q)
        ),
        SPECIFICITY: lambda y, q, seed: (1 - q, q),
        "Those are counts. Turn them into rates.": lambda y, q, seed: q * sizes,
        "Divide each count by the size of its own class, not by all the cases.": (
            lambda y, q, seed: q * sizes / len(y)
        ),
    }
    hint = "With q = 1 everybody should be flagged, and with q = 0 nobody. Is your draw uniform?"
    expect_function(answer, [(y, 1.0, 1), (y, 0.0, 2)], lambda y, q, seed: (q, q), mistakes, hint)

    q = float(rng.choice([0.23, 0.31, 0.33, 0.67, 0.69, 0.77]))
    inputs = [(y, q, seed) for seed in rng.choice(10_000, 16, replace=False).tolist()]
    points = np.array([numbers_from(answer, args, (2,)) for args in inputs])
    evidence = returned(inputs[0], points[0])
    if close(points, np.full_like(points, q)):
        raise Mistake("Flip the coins, and measure the rates that they happen to give.", evidence)
    if not close([numbers_from(answer, args, (2,)) for args in inputs[:4]], points[:4]):
        raise Mistake("The same seed should give the same flips. Make the generator from seed.")
    if np.isin(points, [0, 1]).all():
        raise Mistake("All your cases share one flip. Each needs a flip of its own.", evidence)
    if np.all(points == points[0]):
        raise Mistake("Every seed gives the same result. Make the generator from seed.", evidence)
    for args, point in zip(inputs, points, strict=True):
        if not close(point, (point * sizes).round() / sizes):
            if close(points, (points * sizes[::-1]).round() / sizes[::-1]):
                raise Mistake(SWAPPED, returned(args, point))
            hint = "No flags give those rates. Each is a count divided by the size of its class."
            raise Mistake(hint, returned(args, point), recognised=False)
    if np.ptp((points * sizes).round().sum(axis=1)) == 0:
        raise Mistake("You always flag the same number of cases. Independent coins would not.")

    many = np.repeat([0, 1], [6000, 4000]), q, int(rng.integers(10_000))
    point = numbers_from(answer, many, (2,))
    if not np.all(np.abs(point - q) < 0.05):
        hint = "Luck cannot explain that. Is every case flagged with probability q?"
        raise Mistake(hint, returned(many, point), recognised=False)


@question("hw1.2", "exact_point")
def exact_point(answer: Any, rng: Generator) -> None:
    inputs: list[tuple[Any, ...]] = [
        (np.array([[0.4, 0.3, 0.1], [0.02, 0.06, 0.12]]), np.array([1, 2, 3]), 2)
    ]
    for width in (2, 3, 4, 4, 6):
        cells = 1 + rng.multinomial(100 - 2 * width, np.repeat([0.7, 0.3], width) / width)
        values = np.sort(rng.choice(np.arange(-5, 15), width, replace=False))
        on_a_value = int(rng.choice(values[:-1]))
        inputs += [(cells.reshape(2, -1) / 100, values, t) for t in (on_a_value, on_a_value + 0.5)]
    inputs += [(*inputs[-1][:2], t) for t in (-10, 20)]

    def hundred(table: np.ndarray, values: np.ndarray, t: float) -> Confusion:
        """A hundred cases that follow the table exactly."""
        cell = np.repeat(np.arange(table.size), (100 * table).round().astype(int).ravel())
        y, column = np.divmod(cell, len(values))
        return confusion(y, values[column] > t)

    def right(*args: Any) -> np.ndarray:
        return np.array([hundred(*args).fpr, hundred(*args).sensitivity])

    mistakes: Mistakes = {
        "A score equal to t is not flagged: the rule is >, not >=.": (
            lambda table, values, t: right(table, values, t - 0.1)
        ),
        "Those are probabilities of 'flagged and in this class'. A rate is conditional on the "
        "class.": lambda *args: (hundred(*args).fp / 100, hundred(*args).tp / 100),
        SWAPPED: lambda *args: right(*args)[::-1],
        SPECIFICITY: lambda *args: (hundred(*args).specificity, hundred(*args).sensitivity),
    }
    hint = "Take one row at a time. What share of that row's probability is in flagged columns?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw1.4", "gap_spread")
def gap_spread(answer: Any, rng: Generator) -> None:
    inputs = [(4, 12, 0.5)] + [
        (int(rng.integers(3, 30)), int(rng.integers(40, 200)), int(rng.integers(1, 10)) / 10)
        for _ in range(5)
    ]
    inputs += [(60, 9, 0.2), (10, 10, 0.3)]

    def chances(n: int, q: float) -> np.ndarray:
        return np.array([comb(n, k) * q**k * (1 - q) ** (n - k) for k in range(n + 1)])

    def spread(n: int, q: float) -> float:
        return float(np.cov(np.linspace(0, 1, n + 1), aweights=chances(n, q), ddof=0) ** 0.5)

    def right(positives: int, negatives: int, q: float) -> float:
        """By brute force, over every pair of rates that the sample can give."""
        gaps = np.subtract.outer(np.linspace(0, 1, positives + 1), np.linspace(0, 1, negatives + 1))
        return np.sum(np.outer(chances(positives, q), chances(negatives, q)) * gaps**2) ** 0.5

    mistakes: Mistakes = {
        "That is the variance. The question asks for the standard deviation.": (
            lambda m, n, q: right(m, n, q) ** 2
        ),
        "Standard deviations do not add. What does, for independent quantities?": (
            lambda m, n, q: spread(m, q) + spread(n, q)
        ),
        "Subtracting one noisy rate from another does not cancel any of the noise.": (
            lambda m, n, q: abs(spread(m, q) ** 2 - spread(n, q) ** 2) ** 0.5
        ),
        "Each rate rests on its own class, not on all the cases.": lambda m, n, q: spread(m + n, q),
        "That is the wobble of the TPR alone. The FPR wobbles too.": lambda m, n, q: spread(m, q),
    }
    hint = "Find the variance of each rate. Independent variances add, even for a difference."
    expect_function(answer, inputs, right, mistakes, hint, decimals=3)


@question("hw1.5", "deepest_dip")
def deepest_dip(answer: Any, rng: Generator) -> None:
    inputs = [(np.array([1, 0, 1, 0, 0, 1, 0]), np.array([1, 2, 2, 3, 4, 5, 6]))]
    inputs += [(y, sign * scores) for y, scores in cases.scored(rng) for sign in (-1, 1)]

    def right(y: np.ndarray, scores: np.ndarray) -> float:
        per_case = len(y) / np.bincount(y)
        return roc(y, scores).cost(cost_fp=per_case[0], cost_fn=per_case[1]).max() - 1

    mistakes: Mistakes = {
        "That is the greatest height above the diagonal. Look below it.": lambda y, s: right(y, -s),
        "Points above the diagonal are not dips. Leave out the absolute value.": (
            lambda y, s: max(right(y, s), right(y, -s))
        ),
        "Give the depth as a number that is 0 or more.": lambda y, s: -right(y, s),
    }
    hint = "From each of the points in .fpr and .tpr, how far is it straight up to the diagonal?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw1.6", "flip_point")
def flip_point(answer: Any, rng: Generator) -> None:
    inputs = [(0.6, 0.1), *map(tuple, (rng.integers(0, 21, (8, 2)) / 20).tolist())]

    def right(fpr: float, tpr: float) -> tuple[float, float]:
        fp, tp = round(20 * fpr), round(20 * tpr)
        y, y_pred = cases.from_counts(tp=tp, fp=fp, fn=20 - tp, tn=20 - fp)
        flipped = confusion(y, y_pred == 0)
        return flipped.fpr, flipped.sensitivity

    mistakes: Mistakes = {
        "That is the mirror image in the diagonal. Can flipping predictions turn a rate of the "
        "positives into a rate of the negatives?": lambda x, y: (y, x),
        SWAPPED: lambda x, y: right(y, x),
        "The negatives' predictions are flipped too.": lambda x, y: (x, right(x, y)[1]),
        "The positives' predictions are flipped too.": lambda x, y: (right(x, y)[0], y),
    }
    hint = "Imagine 10 negatives and 10 positives. How many of each are flagged before, and after?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw1.7", "flipped_threshold")
def flipped_threshold(answer: Any, rng: Generator) -> None:
    small = np.array([1.0, 2.0, 2.0, 4.0])
    inputs = [(small, t) for t in (3.0, 2.0, 4.0, 0.0, 3.9)]
    for unit in (1, 1000, 0.01, 1e-15):
        steps = rng.permutation(np.r_[0:6, rng.integers(0, 6, 4)]) + rng.integers(-8, 3)
        inputs += [(unit * 1.0 * steps, float(unit * t)) for t in np.unique(steps)[1:5]]
    inputs.append((np.array([0, 1, 1 + 1e-12, 2]), 1.0))
    way_out = "Take u from the scores themselves: which is the lowest that scores > t flags?"
    for scores, t in inputs:
        u = float(numbers_from(answer, (scores, t)))
        wrong = (-scores > u) == (scores > t)
        if not wrong.any():
            continue
        evidence = returned((scores, t), u)
        if np.array_equal(scores > -u, scores > t) and np.all(scores[wrong] == t):
            hint = (
                "Mind the ties: neither rule flags a score equal to t. (A tiny step rounds away.)"
            )
            raise Mistake(f"{hint} {way_out}", evidence)
        if u == t:
            raise Mistake("The scores have changed sign. What about the threshold?", evidence)
        if -t - 1 <= u < -t:
            hint = "You stepped past another score. No fixed step is small enough for all data."
            raise Mistake(f"{hint} {way_out}", evidence)
        hint = "Compare scores > t with -scores > u on this input. They should differ everywhere."
        raise Mistake(hint, evidence, recognised=False)
