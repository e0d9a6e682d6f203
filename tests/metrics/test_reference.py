"""Agreement with R's pROC and ROCR (see reference/README.md), and with scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

import lib

pytestmark = pytest.mark.filterwarnings("error")

FILES = sorted((Path(__file__).parent / "reference").glob("*.json"))
CASES = {file.stem: json.loads(file.read_text()) for file in FILES}
SINGLES = [
    pytest.param(case["labels"], case["scores"][name], answers, id=f"{file}-{name}")
    for file, case in CASES.items()
    for name, answers in case["answers"].items()
]
PAIRS = [(file, pair) for file, case in CASES.items() for pair in case["paired"]]


def assert_close(actual, expected):
    assert_allclose(actual, np.array(expected, dtype=float), rtol=1e-11, atol=1e-13)


def test_the_published_area_of_hanley_and_mcneil():
    case = CASES["hanley_mcneil_1982"]
    assert round(lib.roc_auc(case["labels"], case["scores"]["rating"]), 3) == 0.893


@pytest.mark.parametrize(("y", "scores", "r"), SINGLES)
def test_areas_agree_with_proc(y, scores, r):
    assert_close(lib.roc_auc(y, scores), r["auc"])
    assert_close(lib.auc_interval(y, scores), r["delong_ci95"])
    assert_close(lib.auc_interval(y, scores, level=0.9), r["delong_ci90"])
    for partial in r["partial_auc"]:
        assert_close(lib.partial_auc(y, scores, partial["max_fpr"]), partial["area"])


@pytest.mark.parametrize(("y", "scores", "r"), SINGLES)
def test_curve_hull_and_cost_agree_with_rocr(y, scores, r):
    curve = lib.roc(y, scores)
    for ours, theirs in [(curve, r["curve"]), (lib.hull(curve), r["hull"])]:
        assert_close([ours.fpr, ours.tpr], [theirs["fpr"], theirs["tpr"]])
    for least in r["min_cost"]:
        fn, fp = least["cost_fn"], least["cost_fp"]
        threshold = lib.best_threshold(y, scores, cost_fn=fn, cost_fp=fp)
        counts = lib.confusion(y, np.array(scores) > threshold)
        assert_close((fn * counts.fn + fp * counts.fp) / len(y), least["cost"])


@pytest.mark.parametrize(("file", "r"), PAIRS)
def test_paired_comparison_agrees_with_proc(file, r):
    y, scores = CASES[file]["labels"], CASES[file]["scores"]
    result = lib.compare_auc(y, scores[r["a"]], scores[r["b"]])
    assert_close([result.z, result.p_value], [r["z"], r["p"]])
    assert_close(result.interval, r["difference_ci95"])


@pytest.mark.parametrize("prevalence", [0.002, 0.5, 0.9])
@pytest.mark.parametrize("decimals", [0, 2, 15])
def test_large_samples_agree_with_scikit_learn(prevalence, decimals):
    y, scores = lib.datasets.simulated_scores(20_000, prevalence=prevalence)
    scores = scores.round(decimals)
    curve = lib.roc(y, scores)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    assert_close([curve.fpr, curve.tpr], [fpr, tpr])
    assert_close(curve.precision[:0:-1], metrics.precision_recall_curve(y, scores)[0][:-1])
    assert_close(lib.roc_auc(y, scores), metrics.roc_auc_score(y, scores))
    assert_close(lib.average_precision(y, scores), metrics.average_precision_score(y, scores))

    chance, perfect = 0.1**2 / 2, 0.1  # scikit-learn rescales the partial area between these
    rescaled = (1 + (lib.partial_auc(y, scores, 0.1) - chance) / (perfect - chance)) / 2
    assert_close(rescaled, metrics.roc_auc_score(y, scores, max_fpr=0.1))

    flagged = (scores > 0.5).astype(int)
    c = lib.confusion(y, flagged)
    assert_array_equal([[c.tn, c.fp], [c.fn, c.tp]], metrics.confusion_matrix(y, flagged))
    assert_close([c.sensitivity, c.recall, 1 - c.fnr], metrics.recall_score(y, flagged))
    assert_close([c.specificity, 1 - c.fpr], metrics.recall_score(y, flagged, pos_label=0))
    assert_close(c.precision, metrics.precision_score(y, flagged))
    assert_close(c.accuracy, metrics.accuracy_score(y, flagged))
    assert_close(c.f_score(), metrics.f1_score(y, flagged))
    assert_close(c.f_score(beta=2), metrics.fbeta_score(y, flagged, beta=2))
