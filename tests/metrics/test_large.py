"""Long inputs, on which the areas use a second thread."""

import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import lib


@pytest.mark.parametrize("prevalence", [0.4, 0.6])
@pytest.mark.parametrize("decimals", [0, 15])
def test_areas_agree_with_scikit_learn(prevalence, decimals):
    y, scores = lib.datasets.simulated_scores(600_001, prevalence=prevalence)
    scores = scores.round(decimals)
    assert lib.roc_auc(y, scores) == pytest.approx(roc_auc_score(y, scores), abs=1e-12)
    precision = average_precision_score(y, scores)
    assert lib.average_precision(y, scores) == pytest.approx(precision, abs=1e-12)
