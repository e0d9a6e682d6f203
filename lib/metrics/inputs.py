"""The one place where labels, scores and costs are checked."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

MAX_ROWS = 100_000_000


def labelled_scores(y: ArrayLike, positive: object, **scores: ArrayLike) -> tuple[np.ndarray, ...]:
    """Return which rows are positive, then each named column of scores as numbers."""
    labels, *columns = _columns(y=y, **scores)
    classes = _classes(labels, "y")
    if len(classes) > 2 and any(len(set(column.tolist())) <= 2 for column in columns):
        raise ValueError(
            f"y has {len(classes)} different values and the scores have at most two, so labels "
            "and scores look swapped. Pass the true labels first. If you did, y has more than "
            "two classes: reduce it to two, as in y == 'ill'."
        )
    is_positive = _positive_rows(labels, classes, positive, "y")
    if len(classes) == 1:
        raise ValueError(
            f"y holds only one class ({_listed(classes)}). A curve compares positives with "
            "negatives, so pass rows of both classes."
        )
    return is_positive, *map(_numbers, columns, scores)


def labelled_predictions(
    y: ArrayLike, y_pred: ArrayLike, positive: object
) -> tuple[np.ndarray, np.ndarray]:
    """Return which rows are positive and which are predicted positive."""
    labels, predictions = _columns(y=y, y_pred=y_pred)
    classes, predicted = _classes(labels, "y"), _classes(predictions, "y_pred")
    if len(predicted) > 2:
        raise ValueError(
            f"y_pred has more than two classes ({_listed(predicted)}). If these are scores, "
            "turn them into predictions first, as in scores > 0.5."
        )
    if len(classes) > 2 or positive is None:
        return (
            _positive_rows(labels, classes, positive, "y"),
            _positive_rows(predictions, predicted, positive, "y_pred"),
        )
    # `scores > t` beside named labels: True can only mean "predicted positive".
    if predictions.dtype == bool and not classes <= {0, 1}:
        return _positive_rows(labels, classes, positive, "y"), predictions
    if len(classes | predicted) > 2:
        raise ValueError(
            f"y ({_listed(classes)}) and y_pred ({_listed(predicted)}) have more than two "
            "classes between them. Use the same two labels in both."
        )
    return _positive_rows(labels, classes | predicted, positive, "y"), predictions == positive


def positive_number(value: Any, name: str) -> float:
    """Return a cost, or another quantity that must be above zero, as a float."""
    if not isinstance(value, Real | Decimal) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive, finite number, such as 2. Got {value!r}.")
    return float(value)


def share(value: Any, name: str) -> float:
    """Return a rate or probability as a float."""
    if not isinstance(value, Real | Decimal) or not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be between 0 and 1: write 5% as 0.05. Got {value!r}.")
    return float(value)


def _columns(**named: Any) -> list[np.ndarray]:
    columns = [_column(values, name) for name, values in named.items()]
    if len({len(column) for column in columns}) > 1:
        lengths = " and ".join(f"{n} has {len(c)}" for n, c in zip(named, columns, strict=True))
        raise ValueError(f"The lengths differ: {lengths}. Pass one value of each for every row.")
    indexes = [values.index for values in named.values() if hasattr(values, "iloc")]
    if not all(index.equals(indexes[0]) for index in indexes[1:]):
        raise ValueError(
            f"{' and '.join(named)} have different indexes, so their rows may not match. Line "
            "them up with .loc[y.index], or use .to_numpy() if they are already in the same order."
        )
    return columns


def _column(values: Any, name: str) -> np.ndarray:
    if np.ma.is_masked(values):
        raise _missing(name)
    column = np.asarray(values)
    if column.dtype.kind == "U" and not isinstance(values, np.ndarray):
        column = np.asarray(values, dtype=object)  # or a NaN among words becomes the word "nan"
    if column.size == 0:
        raise ValueError(f"{name} has no rows. Check whether a filter removed them all.")
    if column.ndim == 2 and column.shape[1] == 2 and name != "y":
        raise ValueError(
            f"{name} has two columns, like the output of predict_proba. "
            "Pass the positive class's column: predict_proba(X)[:, 1]."
        )
    if column.ndim == 0 or column.size != len(column):
        raise ValueError(
            f"{name} must be one column with a value for each row, but its shape is "
            f"{column.shape}. Pass a list, a one-dimensional array or a Series."
        )
    if len(column) > MAX_ROWS:
        raise ValueError(f"{name} has over {MAX_ROWS:,} rows, the limit. Pass a random sample.")
    return column.reshape(-1)


def _classes(labels: np.ndarray, name: str) -> set[Any]:
    if labels.dtype.kind in "biuf":
        low, high = labels.min(), labels.max()
        if np.isfinite(low) and np.isfinite(high) and ((labels == low) | (labels == high)).all():
            return {low.item(), high.item()}
    classes = set(labels.tolist())
    if any(map(_is_missing, classes)):
        raise _missing(name)
    return classes


def _positive_rows(labels: np.ndarray, classes: set[Any], positive: Any, name: str) -> np.ndarray:
    if len(classes) > 2:
        raise ValueError(
            f"{name} has more than two classes ({_listed(classes)}). Reduce it to two, as in "
            f"{name} == 'ill'. If these are scores, the arguments are swapped: labels go first."
        )
    if positive is None:
        if not (classes <= {0, 1} or classes <= {-1, 1}):
            raise ValueError(
                f"{name} holds {_listed(classes)}. Say which label is the positive class with "
                "positive=. Only 0/1, -1/1 and False/True need no telling."
            )
        positive = 1
    elif len(classes) == 2 and positive not in classes:
        raise ValueError(
            f"positive={positive!r} is not one of the labels. Choose from {_listed(classes)}."
        )
    return labels == positive


def _numbers(column: np.ndarray, name: str) -> np.ndarray:
    if column.dtype.kind not in "biuf":
        values = column.tolist()
        if any(map(_is_missing, values)):
            raise _missing(name)
        odd = [value for value in values if not isinstance(value, Real | Decimal | np.bool_)]
        if odd or column.dtype.kind in "mM":
            example = (odd or column)[0]
            kind = "text" if isinstance(example, str | bytes) else "values that are not scores"
            raise ValueError(
                f"{name} holds {kind}, such as {example!r}. Scores must be real numbers: "
                "convert them, for example with pandas.to_numeric."
            )
        column = np.array(values)
    if column.dtype.kind == "f" and not np.isfinite(column).all():
        raise _missing(name)
    return column.view(np.uint8) if column.dtype == bool else column


def _is_missing(value: Any) -> bool:
    # `is not False`, because pandas.NA compares as NA, which is neither true nor false.
    unequal_to_itself = value != value
    if value is None or (unequal_to_itself is not False and unequal_to_itself is not np.False_):
        return True
    return value in (math.inf, -math.inf)


def _missing(name: str) -> ValueError:
    return ValueError(
        f"{name} has missing or infinite values. Fill them in, or drop those rows from every "
        "column, for example with DataFrame.dropna."
    )


def _listed(classes: Iterable[Any]) -> str:
    shown = sorted(map(repr, classes))
    return ", ".join(shown[:4]) + (", ..." if len(shown) > 4 else "")
