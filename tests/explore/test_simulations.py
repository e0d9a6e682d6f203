"""What the explorers that make their own data draw."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.metrics import roc_auc_score, roc_curve

from lib import explore
from lib.datasets import simulated_scores
from tests.explore.sweeping import drawn_counts, sweep

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def curve_points(y, scores):
    return np.column_stack(roc_curve(y, scores, drop_intermediate=False)[:2])


def test_people():
    explorer = explore.people()
    for prevalence, sensitivity, specificity in sweep(explorer):
        dots = {line.get_label()[:2]: line.get_xydata() for line in explorer.moving["dots"]}
        tn, fp, fn, tp = counts = [len(dots[name]) for name in ("TN", "FP", "FN", "TP")]
        assert drawn_counts(explorer) == counts
        assert len(np.unique(np.vstack(list(dots.values())), axis=0)) == sum(counts) == 1000
        assert tp + fn == approx(1000 * prevalence)
        assert [tp, tn] == approx([(tp + fn) * sensitivity, (tn + fp) * specificity], abs=0.501)
        assert f"precision {tp / (tp + fp):.1%}. Accuracy {(tp + tn) / 1000:.1%}" in explorer.text


def test_people_with_nobody_flagged():
    assert "precision undefined" in explore.people(sensitivity=0, specificity=1).text


def test_a_starting_value_off_the_slider_is_refused():
    with pytest.raises(ValueError, match="sensitivity must be between 0 and 1"):
        explore.people(sensitivity=90)


def test_separation():
    explorer = explore.separation(seed=3)
    for (gap,) in sweep(explorer):
        y, scores = simulated_scores(1000, separation=gap, seed=3)
        assert explorer.moving["curve"].get_xydata() == approx(curve_points(y, scores))
        heights, edges, _ = explorer.moving["positives"].get_data()
        assert -heights == approx(np.histogram(scores[y == 1], edges)[0] / 500)
        fewest = ((scores > scores[:, None]) != y).sum(axis=1).min()
        assert f"gets {fewest} of 1,000 cases wrong" in explorer.text


def test_wobble():
    explorer = explore.wobble()
    for (n,) in sweep(explorer, stops=9):
        path = explorer.moving["curves"].get_xydata()
        drawn = np.split(path, np.flatnonzero(np.isnan(path[:, 0])) + 1)[:-1]
        heights = explorer.moving["heights"].get_ydata()
        assert len(drawn) == len(heights) == 20
        for seed, (line, height) in enumerate(zip(drawn, heights, strict=True)):
            points = curve_points(*simulated_scores(n, separation=0, seed=seed))
            assert set(map(tuple, line[:-1])) <= set(map(tuple, points))
            assert line[[0, -2]].tolist() == [[0, 0], [1, 1]]
            assert height == points[points[:, 0] <= 0.2, 1].max()
        assert f"from {min(heights):.2f} to {max(heights):.2f}" in explorer.text


def test_pairs():
    explorer = explore.pairs(seed=2)
    for gap, unit in sweep(explorer):
        y, scores = simulated_scores(20, separation=gap, seed=2)
        scores = unit * np.round(scores / unit) if unit else scores
        negatives, positives = (sorted(scores[y == label], reverse=True) for label in (0, 1))
        marks = explorer.moving["cases"]
        assert [list(mark.get_ydata()) for mark in marks] == [negatives, positives]
        low, high = marks[0].axes.get_ylim()
        assert low < scores.min() and scores.max() < high
        table = (1 + np.sign(np.subtract.outer(positives, negatives))) / 2
        assert explorer.moving["grid"].get_array().tolist() == table.tolist()
        assert explorer.moving["curve"].get_xydata() == approx(curve_points(y, scores))
        assert f"wins {(table == 1).sum()} and ties {(table == 0.5).sum()}." in explorer.text
        assert f"{roc_auc_score(y, scores):.3f}" in explorer.text


def test_prevalence():
    explorer = explore.prevalence(separation=1.5)

    def precision(share, t):
        return 1 / (1 + (1 - share) / share * norm.sf(t) / norm.sf(t - 1.5))

    for share, t in sweep(explorer):
        on_roc, on_pr = (marker.get_xydata()[0] for marker in explorer.moving["markers"])
        assert on_roc == approx([norm.sf(t), norm.sf(t - 1.5)])
        assert on_pr == approx([norm.sf(t - 1.5), precision(share, t)])
        recall, drawn = explorer.moving["curve"].get_data()
        assert drawn == approx(precision(share, 1.5 + norm.isf(recall)))
        assert list(explorer.moving["baseline"].get_ydata()) == [share, share]
        assert f"precision {precision(share, t):.1%}" in explorer.text
