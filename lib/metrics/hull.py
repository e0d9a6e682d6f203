"""The upper convex hull of ROC curves, and the randomised rules along it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lib.metrics.curves import Curve
from lib.metrics.inputs import share


class Corner(NamedTuple):
    """The rule `scores > threshold` on the scores behind curve number `curve`."""

    curve: int
    threshold: float
    fpr: float
    tpr: float


class RandomisedRule(NamedTuple):
    """For each case, use `left` with probability `chance_of_left`, and `right` otherwise."""

    left: Corner
    right: Corner
    chance_of_left: float
    fpr: float
    tpr: float


@dataclass(frozen=True, eq=False)
class Hull:
    """Corners from (0, 0) to (1, 1). Corner `i` is curve `curve[i]` at `thresholds[i]`."""

    fpr: np.ndarray
    tpr: np.ndarray
    curve: np.ndarray
    thresholds: np.ndarray

    def corner(self, i: int) -> Corner:
        """One corner and the rule that reaches it."""
        columns = self.curve, self.thresholds, self.fpr, self.tpr
        return Corner(*(column.item(i) for column in columns))

    def rule(self, fpr: float) -> RandomisedRule:
        """The most sensitive mix of two corners whose false positive rate is `fpr`."""
        fpr = share(fpr, "fpr")
        after = min(int(self.fpr.searchsorted(fpr, side="right")), len(self.fpr) - 1)
        left, right = self.corner(after - 1), self.corner(after)
        chance = (right.fpr - fpr) / (right.fpr - left.fpr)
        tpr = chance * left.tpr + (1 - chance) * right.tpr
        return RandomisedRule(left, right, chance, fpr, tpr)


def hull(*curves: Curve) -> Hull:
    """The upper convex hull of one or more results of `roc`."""
    if not curves or not all(isinstance(curve, Curve) for curve in curves):
        raise ValueError("hull takes one or more ROC curves, as in hull(roc(y, a), roc(y, b)).")
    # Whole numbers over common denominators keep the test for a straight line exact.
    width = math.lcm(*(int(curve.fp[-1]) for curve in curves))
    height = math.lcm(*(int(curve.tp[-1]) for curve in curves))
    found: dict[tuple[int, int], tuple[int, float]] = {}
    for number, curve in enumerate(curves):
        for point in corner_points(curve.fp, curve.tp):
            x = int(curve.fp[point]) * width // int(curve.fp[-1])
            y = int(curve.tp[point]) * height // int(curve.tp[-1])
            found.setdefault((x, y), (number, curve.thresholds[point]))
    points = np.array(sorted(found), dtype=object)
    corners = points[corner_points(*points.T)]
    numbers, thresholds = zip(*(found[x, y] for x, y in corners), strict=True)
    fpr, tpr = (corners / np.array([width, height], dtype=object)).astype(float).T
    return Hull(fpr, tpr, np.array(numbers), np.array(thresholds, _common_type(curves)))


def corner_points(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Positions of the upper hull's corners among distinct points sorted by x, then y."""
    kept = np.arange(len(x))
    while True:
        dx, dy = np.diff(x[kept]), np.diff(y[kept])
        turns_right = dy[:-1] * dx[1:] > dy[1:] * dx[:-1]
        if turns_right.all():
            return kept
        kept = kept[np.concatenate(([True], turns_right, [True]))]


def _common_type(curves: tuple[Curve, ...]) -> np.dtype:
    return np.result_type(*(curve.thresholds.dtype for curve in curves))
