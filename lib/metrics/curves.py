"""The ROC curve: the confusion matrix at every threshold."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.metrics.counts import Confusion
from lib.metrics.inputs import (
    EXACT_IN_FLOATS,
    check_threshold,
    labelled_scores,
    positive_number,
    share,
)


@dataclass(frozen=True, eq=False)
class Curve:
    """Point `i` is the rule `scores > thresholds[i]`. Thresholds fall from +inf to -inf."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray
    fpr: np.ndarray
    tpr: np.ndarray
    top_score: float

    @cached_property
    def precision(self) -> np.ndarray:
        """The precision at each point: NaN at the first, where nothing is flagged."""
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    def confusion(self, point: int) -> Confusion:
        """The confusion matrix at one point."""
        tp, fp = int(self.tp[point]), int(self.fp[point])
        return Confusion(tp=tp, fp=fp, fn=int(self.tp[-1]) - tp, tn=int(self.fp[-1]) - fp)

    def point(self, threshold: float) -> int:
        """The point that `scores > threshold` gives."""
        check_threshold(threshold)
        with np.errstate(over="ignore"):  # NumPy compares in the scores' type, which may be small
            if self.top_score <= threshold:
                return 0
            return bisect_left(self.thresholds, True, key=lambda own: own <= threshold)

    def tpr_at(self, fpr: float) -> float:
        """The curve's height at `fpr`: the top of a vertical piece, or partway along a tie."""
        # The allowance lets 1 - 0.9, which is just under 0.1, reach a vertical piece at 0.1.
        after = int(self.fpr.searchsorted(share(fpr, "fpr") + 1e-15, side="right"))
        piece = slice(after - 1, after + 1)
        return float(np.interp(float(fpr), self.fpr[piece], self.tpr[piece]))

    def cost(self, *, cost_fn: float, cost_fp: float, points: Any = ...) -> np.ndarray:
        """The average cost per row at each point, or at the given `points` alone."""
        misses = positive_number(cost_fn, "cost_fn") * (self.tp[-1] - self.tp[points])
        false_alarms = positive_number(cost_fp, "cost_fp") * self.fp[points]
        return (misses + false_alarms) / (self.tp[-1] + self.fp[-1])

    def __repr__(self) -> str:
        return (
            f"ROC curve of {self.tp[-1]:,} positives and {self.fp[-1]:,} negatives, "
            f"with {len(self.tp):,} points"
        )


def roc(y: ArrayLike, scores: ArrayLike, *, positive: object = None) -> Curve:
    """The ROC curve from (0, 0) to (1, 1), with one step for each distinct score."""
    is_positive, values = labelled_scores(y, positive, scores=scores)
    # Sorting values is several times faster than sorting rows with argsort.
    ordered, positives = np.sort(values), np.sort(values.compress(is_positive))
    starts = run_starts(ordered)
    distinct = ordered[starts]

    positives_at = np.bincount(distinct.searchsorted(positives), minlength=len(distinct))
    tp = np.concatenate(([0], positives_at[::-1].cumsum()))
    fp = np.concatenate(([0], len(ordered) - starts[::-1])) - tp
    levels = _with_room_for_infinity(distinct)
    # Each point's threshold is the highest score that it does not flag.
    thresholds = np.concatenate(([np.inf], levels[-2::-1], [-np.inf]), dtype=levels.dtype.type)
    return Curve(thresholds, tp, fp, fp / fp[-1], tp / tp[-1], top_score=levels[-1])


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """The position at which each distinct value first appears among sorted values."""
    return np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1])))


def _with_room_for_infinity(distinct: np.ndarray) -> np.ndarray:
    """Integers become floats or, where that would round them, Python's own integers."""
    if distinct.dtype.kind not in "iu":
        return distinct
    fits = max(-int(distinct[0]), int(distinct[-1])) < EXACT_IN_FLOATS
    return distinct.astype(float if fits else object)
