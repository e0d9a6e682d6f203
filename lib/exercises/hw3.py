"""Checkers for homework 3."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lib.exercises import cases
from lib.exercises.answers import Mistake, returned, shown_input
from lib.exercises.checking import question
from lib.exercises.expect import Mistakes, close, expect_function, numbers_from
from lib.metrics.areas import roc_auc
from lib.metrics.counts import Confusion, confusion
from lib.metrics.curves import roc


@question("hw3.1", "auc_from_counts")
def auc_from_counts(answer: Any, rng: Generator) -> None:
    inputs = [(np.array([1, 3]), np.array([4, 1])), (np.array([0, 1, 2]), np.array([2, 2, 0]))]
    for levels in (3, 4, 5, 7, 10):
        slope = np.arange(levels)
        inputs.append((rng.integers(1, 4 + 5 * slope), rng.integers(1, 4 + 9 * slope[::-1])))
    inputs.insert(2, (np.array([0.25, 1.5, 2]), np.array([3.5, 0.75, 0.5])))

    def right(positives: np.ndarray, negatives: np.ndarray, edge: float = 0) -> float:
        quarters = (4 * np.r_[positives, negatives]).astype(int)
        y, ratings = np.divmod(np.repeat(np.arange(len(quarters)), quarters), len(positives))
        y = 1 - y
        return roc_auc(y, ratings + edge * y)

    mistakes: Mistakes = {
        "You count ties as losses. What is a tie worth?": lambda p, n: right(p, n, -0.5),
        "You count ties as wins. What is a tie worth?": lambda p, n: right(p, n, 0.5),
        "That is 1 − AUC. The ratings run from the lowest to the highest.": (
            lambda p, n: right(n, p)
        ),
        "That is the number of pairs won. Divide by the number of pairs.": (
            lambda p, n: right(p, n) * p.sum() * n.sum()
        ),
    }
    hint = "Take a positive with a given rating. How many negatives does it beat, and tie with?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw3.2", "auc_range")
def auc_range(answer: Any, rng: Generator) -> None:
    inputs = [(0.2, 0.7), *map(tuple, (rng.integers(1, 10, (6, 2)) / 10).tolist()), (0.1, 0.0)]

    def area(fpr: float, tpr: float, edge: float) -> float:
        """The AUC when, on each side of the threshold, the positives have this edge."""
        fp, tp = round(10 * fpr), round(10 * tpr)
        y, flagged = cases.from_counts(tp=tp, fp=fp, fn=10 - tp, tn=10 - fp)
        return roc_auc(y, flagged + edge * y)

    def right(fpr: float, tpr: float) -> tuple[float, float]:
        return area(fpr, tpr, -0.5), area(fpr, tpr, 0.5)

    mistakes: Mistakes = {
        "A curve can sag below the straight lines to the point. How far?": (
            lambda x, y: (area(x, y, 0), right(x, y)[1])
        ),
        "The highest curve must pass through the point too, which costs it some area.": (
            lambda x, y: (right(x, y)[0], 1)
        ),
        "Return the smallest area first.": lambda x, y: right(x, y)[::-1],
    }
    hint = "Draw the lowest and the highest path through the point that never go down or left."
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw3.3", "misleading_pair")
def misleading_pair(answer: Any, rng: Generator) -> None:
    for n in (10, 20, *(10 * rng.integers(3, 60, 3)).tolist()):
        y = np.repeat([1, 0], n)
        pair = numbers_from(answer, (n,), (2, 2 * n))
        if not np.isfinite(pair).all():
            raise Mistake("Scores must be finite numbers.", returned((n,), pair))
        auc_a, auc_b = (roc_auc(y, scores) for scores in pair)
        a, b = (roc(y, scores) for scores in pair)
        lead, shortfall = auc_a - auc_b + 1e-9, b.tpr_at(0.1) - a.tpr_at(0.1) + 1e-9
        if lead >= 0.1 and shortfall >= 0.5:
            continue
        evidence = (
            f"For {shown_input((n,))}, A has AUC {auc_a:.3f} and sensitivity {a.tpr_at(0.1):.3f} "
            f"at FPR 0.1. B has {auc_b:.3f} and {b.tpr_at(0.1):.3f}."
        )
        if max(auc_a, auc_b) < 0.5:
            hint = "Both are worse than random. The positives come first, and should score high."
        elif lead < 0 and shortfall < 0:
            hint = "The two have changed places. A is the one with the larger AUC."
        elif lead < 0.1:
            hint = "A's AUC must be at least 0.1 larger. Where can B do badly without hurting you?"
        elif b.tpr_at(0.1) - a.tpr_at(0.1 - 1e-9) >= 0.5 - 1e-6:
            hint = "A's curve jumps up exactly at the budget, and the top of a jump counts."
        else:
            hint = "B must be at least 0.5 higher at FPR 0.1. Who should be at the top of A's list?"
        raise Mistake(hint, evidence)


@question("hw3.5", "precision_from")
def precision_from(answer: Any, rng: Generator) -> None:
    inputs = [(0.8, 0.9, 0.2)]
    inputs += map(tuple, (rng.integers([50, 60, 3], [100, 100, 40], (6, 3)) / 100).tolist())

    def right(sensitivity: float, specificity: float, prevalence: float) -> float:
        return _town(sensitivity, specificity, prevalence).precision

    mistakes: Mistakes = {
        "That is the precision when the classes are equal in size. Use the prevalence.": (
            lambda sens, spec, prevalence: right(sens, spec, 0.5)
        ),
        "The specificity is the share of negatives that are cleared, not flagged.": (
            lambda sens, spec, prevalence: right(sens, 1 - spec, prevalence)
        ),
        "Only the negatives can raise false alarms. What share of the cases are they?": (
            lambda sens, spec, prevalence: right(sens, spec, prevalence / (1 + prevalence))
        ),
        "That is the accuracy. Precision looks only at the flagged cases.": (
            lambda sens, spec, prevalence: _town(sens, spec, prevalence).accuracy
        ),
    }
    hint = "Imagine 1,000 people. How many true alarms are there, and how many false ones?"
    expect_function(answer, inputs, right, mistakes, hint)


@question("hw3.6", "fpr_allowed")
def fpr_allowed(answer: Any, rng: Generator) -> None:
    planted: dict[tuple[float, ...], float] = {}
    for sens, fpr, prevalence in [
        (90, 10, 25),
        *rng.integers([50, 2, 2], [100, 30, 30], (6, 3)).tolist(),
    ]:
        precision = _town(sens / 100, 1 - fpr / 100, prevalence / 100).precision
        planted[sens / 100, prevalence / 100, precision] = fpr / 100

    def right(*args: float) -> float:
        return planted[args]

    mistakes: Mistakes = {
        "That is the specificity that you need. Return the false positive rate.": (
            lambda sens, prevalence, precision: 1 - right(sens, prevalence, precision)
        ),
        "That is the false alarms as a share of everybody. FPR is a share of the negatives.": (
            lambda sens, prevalence, precision: (
                right(sens, prevalence, precision) * (1 - prevalence)
            )
        ),
        "1 − precision is a share of the flagged cases. FPR is a share of the negatives.": (
            lambda sens, prevalence, precision: 1 - precision
        ),
    }
    hint = "How many false alarms does the target allow for each true one?"
    expect_function(answer, list(planted), right, mistakes, hint, decimals=3)


@question("hw3.7", "mended_report")
def mended_report(answer: Any, rng: Generator) -> None:
    small = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0]), np.array([9, 8, 6, 3, 7, 5, 4, 2, 1]) / 10
    inputs = [(*small, 0.55, 0.25), (*small, 0.5, 0.25)]
    for y, scores in cases.scored(rng):
        t = float(rng.choice(np.unique(scores)[:-1])) if np.ptp(scores) else 0.0
        inputs.append((y, scores, t, 1 / int(rng.choice([1, 2, 5, 10]))))

    for args in inputs:
        y, scores, t, kept = args
        copies = np.where(y == 1, 1, round(1 / kept))
        clinic = np.repeat(y, copies), np.repeat(scores, copies)
        counts, with_ties = (confusion(clinic[0], clinic[1] > u) for u in (t, t - 0.01))
        got = numbers_from(answer, args, (3,))
        right = roc_auc(*clinic), counts.recall, counts.precision
        if close(got, right):
            continue
        # Each figure has a fault of its own, so name the first that is still there.
        wrong = next(i for i in range(3) if not close(got[i], right[i]))
        ties = "A score equal to t is not flagged: the rule is >, not >=."
        mistakes = [
            {"The AUC is still wrong. Should it depend on t?": roc_auc(y, scores > t)},
            {
                "The recall is still wrong. In what order does scikit-learn give the counts?": (
                    counts.specificity
                ),
                ties: with_ties.recall,
            },
            {
                "That is the precision in the study. The clinic has more healthy patients.": (
                    confusion(y, scores > t).precision
                ),
                ties: with_ties.precision,
            },
        ][wrong]
        for hint, value in mistakes.items():
            if close(got[wrong], value):
                raise Mistake(hint, returned(args, got))
        name = ["AUC", "recall", "precision"][wrong]
        hint = f"The {name} is wrong. Check the order of your three figures, then work it by hand."
        raise Mistake(hint, returned(args, got), recognised=False)


def _town(sensitivity: float, specificity: float, prevalence: float) -> Confusion:
    """The outcomes in a population so large that rounding to whole people does not matter."""
    ill, healthy = 10**12 * np.array([prevalence, 1 - prevalence])
    tp, tn = round(ill * sensitivity), round(healthy * specificity)
    return Confusion(tp=tp, fp=round(healthy) - tn, fn=round(ill) - tp, tn=tn)
