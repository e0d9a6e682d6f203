"""A reader's own CSV file: find its header, and take labels and scores out of it."""

import csv
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # lines
GAPS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]


def csv_layout(path: str | Path, column: str) -> dict[str, Any]:
    """Arguments for `pandas.read_csv`, from the first line that has `column` as a field."""
    if not Path(path).is_file():
        raise ValueError(f"There is no file {str(path)!r} in {Path.cwd()}. Change path.")
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        lines = [line[:100_000] for line in islice(file, HEADER_WITHIN)]
    if "\0" in "".join(lines):
        raise ValueError(f"{path} is not UTF-8 text. In your spreadsheet, save it as 'CSV UTF-8'.")
    rows = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    for number, separator, fields in rows:
        if len(fields) > 1 and _folded(column) in map(_folded, fields):
            return {
                "sep": separator,
                "skiprows": number,
                "skipinitialspace": True,
                "encoding_errors": "replace",
                "dtype": str,  # labels_and_scores converts, and can say what would not convert
                "keep_default_na": False,
                "na_values": GAPS,
            }
    raise _no_column("label_column", column, max((row[2] for row in rows), key=len, default=[]))


def labels_and_scores(
    table: "pd.DataFrame", label_column: str, score_column: str, positive_label: object
) -> tuple[np.ndarray, np.ndarray]:
    """0/1 labels and numeric scores. Letter case, stray spaces and empty rows are ignored."""
    names = [_find(table, label_column, "label_column"), _find(table, score_column, "score_column")]
    table = table.dropna(how="all")
    if table.empty:
        raise ValueError("The table has no rows below its header. Check path.")
    for name in names:
        if (gaps := table[name].isna()).any():
            raise ValueError(
                f"Column {name!r} has gaps in {gaps.sum():,} of {len(table):,} rows, first at "
                f"row {gaps.idxmax()} of the table. Fill them in, or leave those rows out by "
                f"running table = table.dropna(subset={names!r})."
            )
    return _labels(table[names[0]], positive_label), _scores(table[names[1]])


def _find(table: "pd.DataFrame", wanted: str, setting: str) -> str:
    matches = [name for name in table.columns if _folded(name) == _folded(wanted)]
    if not matches:
        raise _no_column(setting, wanted, list(table.columns))
    # pandas renames a second column called "a" to "a.1".
    if len(matches) > 1 or f"{matches[0]}.1" in table.columns:
        raise ValueError(f"Several columns are called {wanted!r}. Rename all but one in the file.")
    return matches[0]


def _labels(column: "pd.Series", positive_label: object) -> np.ndarray:
    classes = {value: _label(value) for value in column.unique()}
    found = f"Column {column.name!r} holds {', '.join(map(repr, list(classes)[:6]))}"
    if (count := len(set(classes.values()))) != 2:
        raise ValueError(
            f"{found}: {count:,} different labels, where two are needed. Change label_column, "
            "or correct the labels in the file."
        )
    positives = [value for value, label in classes.items() if label == _label(positive_label)]
    if not positives:
        raise ValueError(f"{found}, but not {positive_label!r}. Change positive_label.")
    return column.isin(positives).to_numpy(dtype=int)


def _label(value: object) -> str:
    """One spelling for 'Bad ' and 'bad', and for 1, '1.0' and 'TRUE'."""
    text = _folded(value).removesuffix(".0")
    return {"true": "1", "false": "0"}.get(text, text)


def _scores(column: "pd.Series") -> np.ndarray:
    import pandas as pd

    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy()
    text = column.astype(str).str.strip().str.replace("\N{MINUS SIGN}", "-")
    if text.str.endswith("%").all():
        text = text.str.rstrip("% \N{NO-BREAK SPACE}")
    commas = text[text.str.contains(",")]
    could_be_thousands = commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+").all()
    if not could_be_thousands and not text.str.contains(".", regex=False).any():
        text = text.str.replace(",", ".")
    unusable = ~np.isfinite(pd.to_numeric(text, errors="coerce"))
    if unusable.any():
        row = unusable.idxmax()
        raise ValueError(
            f"Column {column.name!r} holds text that is not a plain, finite number, first "
            f"{column[row]!r} at row {row} of the table. Change score_column, or write such "
            "values in the file like 1234.5, with no units and no separator for thousands."
        )
    return text.to_numpy(dtype=float)


def _no_column(setting: str, wanted: str, names: list[str]) -> ValueError:
    listed = ", ".join(repr(name)[:40] for name in names[:30]) or "nothing"
    return ValueError(f"No column is called {wanted!r}. Change {setting}. The file has: {listed}.")


def _folded(name: object) -> str:
    return str(name).strip().casefold()
