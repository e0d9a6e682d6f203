"""A right answer to each question, by another method than the worked solution's."""

import math
import statistics
from itertools import combinations, product

import numpy as np
from sklearn.metrics import precision_score, recall_score, roc_auc_score


def coin_point(y, q, seed):
    rng, flags = np.random.default_rng(seed), {0: [], 1: []}
    for label in y:
        flags[label].append(rng.binomial(1, q))
    return [statistics.fmean(flags[0]), statistics.fmean(flags[1])]


def exact_point(table, values, t):
    return [
        1 - sum(p for p, value in zip(row, values, strict=True) if value <= t) / sum(row)
        for row in table
    ]


def gap_spread(m, n, q):
    return math.hypot(math.sqrt(q * (1 - q) / m), math.sqrt(q * (1 - q) / n))


def deepest_dip(y, scores):
    above = scores > np.unique(scores)[:, None]
    return max(above[:, y == 0].mean(axis=1) - above[:, y == 1].mean(axis=1))


def flip_point(fpr, tpr):
    return 0.5 - (np.array([fpr, tpr]) - 0.5)


def flipped_threshold(scores, t):
    return np.nextafter(-t, -np.inf)


def crossing_fpr(grid, a, b):
    low, high = 0, 1
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if np.interp(middle, grid, a - b) > 0 else (low, middle)
    return low


def mixed_point(a, b, chance):
    return [end + chance * (start - end) for start, end in zip(a, b, strict=True)]


def upper_hull(points):
    """Gift wrapping, which keeps some points on straight parts."""
    corners = [(0, 0)]
    while corners[-1] != (1, 1):
        x, y = corners[-1]
        ahead = sorted(point for point in points if point > (x, y))
        corners.append(max(ahead, key=lambda point: math.atan2(point[1] - y, point[0] - x)))
    return np.array(corners)


def choose_mix(fprs, budget):
    for i in range(len(fprs) - 1):
        if fprs[i] < budget <= fprs[i + 1]:
            return [i, 1 - (budget - fprs[i]) / (fprs[i + 1] - fprs[i])]


def randomised_flags(scores_a, t_a, scores_b, t_b, chance, seed):
    coins = np.random.default_rng(seed).choice(["b", "a"], len(scores_a), p=[1 - chance, chance])
    return [
        int(a > t_a if coin == "a" else b > t_b)
        for coin, a, b in zip(coins.tolist(), scores_a.tolist(), scores_b.tolist(), strict=True)
    ]


def both_and_either(a, b):
    return [[a[i] * b[i] for i in (0, 1)], [a[i] + b[i] - a[i] * b[i] for i in (0, 1)]]


def auc_from_counts(positives, negatives):
    pairs = product(enumerate(positives), enumerate(negatives))
    points = sum(m * n * ((i > j) + (i == j) / 2) for (i, m), (j, n) in pairs)
    return points / sum(positives) / sum(negatives)


def auc_range(x, y):
    return [np.trapezoid([0, 0, y, y], [0, x, x, 1]), np.trapezoid([y, y, 1, 1], [0, x, x, 1])]


def misleading_pair(n):
    """With ties between the classes, and with both margins only just met."""
    a = [1] * n + [2] * (3 * n // 10) + [0] * (7 * n // 10)
    b = [2] * (n // 2) + [0] * (n // 2) + [1] * (6 * n // 10) + [0] * (4 * n // 10)
    return [a, b]


def precision_from(sensitivity, specificity, prevalence):
    odds = prevalence / (1 - prevalence) * sensitivity / (1 - specificity)
    return odds / (1 + odds)


def fpr_allowed(sensitivity, prevalence, precision):
    return sensitivity * (1 / precision - 1) / (1 / prevalence - 1)


def mended_report(y, scores, t, kept):
    weights = np.where(y == 1, 1, 1 / kept)
    precision = precision_score(y, scores > t, sample_weight=weights)
    return [roc_auc_score(y, scores), recall_score(y, scores > t), precision]


def break_even(losses):
    c = (losses[1][0] - losses[1][1]) / (losses[0][1] - losses[0][0])
    return 1 / (1 + c)


def simulated_cost(t, c, n, seed):
    rng = np.random.default_rng(seed)
    p = rng.uniform(size=n)
    return np.array([[0, 1], [c, 0]])[rng.binomial(1, p), (p > t).astype(int)].mean()


def loss_gradient(beta, X, y, c):
    p = 1 / (1 + np.exp(-X @ beta))
    by_p = -c * y / p + (1 - y) / (1 - p)
    return [np.mean(by_p * p * (1 - p) * column) for column in X.T]


def undo_weighting(q, c):
    return [1 if each == 1 else 1 - 1 / (1 + each / (1 - each) / c) for each in q]


def tipping_ratio(a, b, prevalence):
    slope = (b[1] - a[1]) / (b[0] - a[0])
    return (1 - prevalence) / (prevalence * slope)


def cheapest_within(fpr, tpr, prevalence, c, budget):
    costs = prevalence * c * (1 - tpr) + (1 - prevalence) * fpr
    options = list(costs[fpr <= budget])
    for i, j in combinations(range(len(fpr)), 2):
        if fpr[i] < budget < fpr[j]:
            options.append(costs[i] + (costs[j] - costs[i]) * (budget - fpr[i]) / (fpr[j] - fpr[i]))
    return min(options)
