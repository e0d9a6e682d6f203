"""One-number summaries of a curve."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from lib.metrics.curves import roc, run_starts
from lib.metrics.inputs import labelled_scores, share

T = TypeVar("T")
WORTH_A_THREAD = 100_000


def roc_auc(y: ArrayLike, scores: ArrayLike, *, positive: object = None) -> float:
    """The share of positive-negative pairs that the positive wins, with half credit for ties."""
    positives, negatives = sorted_classes(*labelled_scores(y, positive, scores=scores))
    half_points = 2 * len(positives) * len(negatives)
    # The searches take most of the time, so search for the smaller class.
    fewer, more = sorted([positives, negatives], key=len)
    halves = fewer[: len(fewer) // 2], fewer[len(fewer) // 2 :]
    won = sum(_for_both(lambda half: int(half_points_won(half, more).sum()), *halves))
    return (won if fewer is positives else half_points - won) / half_points


def sorted_classes(is_positive: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positives' scores and the negatives', each from low to high."""

    def sorted_class(rows: np.ndarray) -> np.ndarray:
        values = scores.compress(rows)
        values.sort()
        return values

    return _for_both(sorted_class, is_positive, ~is_positive)


def half_points_won(scores: np.ndarray, sorted_rivals: np.ndarray) -> np.ndarray:
    """For each sorted score: 2 for every rival below it and 1 for every rival equal to it."""
    if 2 * np.count_nonzero(scores[1:] == scores[:-1]) > len(scores):
        starts = run_starts(scores)  # mostly ties, so search once for each distinct score
        won = half_points_won(scores[starts], sorted_rivals)
        return won.repeat(np.diff(starts, append=len(scores)))
    below = sorted_rivals.searchsorted(scores)
    tied = np.flatnonzero(sorted_rivals.take(below, mode="clip") == scores)
    won = 2 * below
    won[tied] = below[tied] + sorted_rivals.searchsorted(scores[tied], side="right")
    return won


def partial_auc(
    y: ArrayLike, scores: ArrayLike, max_fpr: float, *, positive: object = None
) -> float:
    """The area under the ROC curve from FPR 0 to `max_fpr`, not rescaled."""
    max_fpr = share(max_fpr, "max_fpr")
    curve = roc(y, scores, positive=positive)
    inside = int(curve.fpr.searchsorted(max_fpr, side="right"))
    fpr = np.append(curve.fpr[:inside], max_fpr)
    tpr = np.append(curve.tpr[:inside], curve.tpr_at(max_fpr))
    return float(np.trapezoid(tpr, fpr))


def average_precision(y: ArrayLike, scores: ArrayLike, *, positive: object = None) -> float:
    """The sum, over the steps of the curve, of recall gained times precision."""
    positives, negatives = sorted_classes(*labelled_scores(y, positive, scores=scores))
    starts = run_starts(positives)  # only the steps that hold a positive gain any recall
    tp = len(positives) - starts
    fp = len(negatives) - negatives.searchsorted(positives[starts])
    gained = np.diff(starts, append=len(positives))
    return float((gained * tp / (tp + fp)).sum() / len(positives))


def _for_both(job: Callable[[np.ndarray], T], first: np.ndarray, second: np.ndarray) -> tuple[T, T]:
    """The job's result for each array, on two cores if they are long."""
    if len(first) < WORTH_A_THREAD:
        return job(first), job(second)
    with ThreadPoolExecutor(1) as helper:
        pending, finished = helper.submit(job, first), job(second)
        return pending.result(), finished
