"""The results of the Data topic's steps.

A column that is not in use may be private. Its numbers are therefore in no panel, which a handout would print and a
presentation would show, and they are in a report only while the step that lists them is open.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from core.analysis.analysis import Needs
from core.base.bidi import isolated
from core.base.language import tr, trn
from core.document.keys import owner_key, split_owner
from core.results.quantity import Quantity, Sentence, as_count
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, number
from core.topics.data.columns import SUMMARY_COLUMNS, predictor_quantities, rows_kept, summary_quantities, summary_row
from core.topics.data.predictors import candidates_of

_UNPLOTTED = {
    "filtered_out": (tr("Rows filtered out"), tr("These rows do not meet the filter.")),
    "missing": (tr("Rows missing x or y"), tr("These rows have no value for x or for y.")),
    "outside_scale": (tr("Rows outside a scale"), tr("A scale, such as a logarithm, has no value here.")),
}


def _row_counts(results: Results) -> list[Quantity]:
    data = results.scene.data

    def count(key: str, name: str, tip: str, compute: Callable[[], int]) -> Quantity:
        return Quantity(results.analysis, f"rows.{key}", name, tip, compute, formatter=as_count, needs=Needs.NOTHING)

    def unplotted(key: str) -> Quantity:
        return count(key, *_UNPLOTTED[key], lambda: getattr(data.unplotted, key))

    tip = tr("All the table's rows, whether they are plotted or not.")
    return [count("n", tr("Rows in the table"), tip, lambda: data.table.live_rows), *map(unplotted, _UNPLOTTED)]


def _table_panel(results: Results) -> Iterator[ResultItem]:
    def counts() -> str:
        data = results.scene.data
        filtered, missing, outside = (getattr(data.unplotted, key) for key in _UNPLOTTED)
        labels = (
            trn("{count} row", "{count} rows", data.table.live_rows),
            # Translators: This counts rows.
            trn("{count} filtered out", "{count} filtered out", filtered) if filtered else "",
            # Translators: This counts rows.
            trn("{count} missing x or y", "{count} missing x or y", missing) if missing else "",
            # Translators: This counts rows for which a scale, such as a logarithm, has no value.
            trn("{count} outside a scale", "{count} outside a scale", outside) if outside else "",
        )
        return " · ".join(filter(None, labels))

    yield Sentence(results.analysis, "counts", counts, Needs.NOTHING, tone="muted")


def _find(
    results: Results, key: str, kind: str, among: Iterable[int], build: Callable[[Results, int], Sequence[Quantity]]
) -> Quantity | None:
    """Builds the numbers of the one column that the key names, since a table may have thousands."""
    columns, (owner, _) = results.scene.data.table.columns, split_owner(key)
    named = (index for index in among if owner_key(kind, columns[index].name) == owner)
    return next((each for index in named for each in build(results, index) if each.key == key), None)


def _find_of_column(results: Results, key: str) -> Quantity | None:
    if key == (kept := rows_kept(results)).key:
        return kept
    return _find(results, key, "column", results.scene.data.shown_columns, summary_quantities)


def _find_of_predictor(results: Results, key: str) -> Quantity | None:
    return _find(results, key, "predictor", candidates_of(results.scene), predictor_quantities)


def _columns_report(results: Results) -> Iterator[ResultItem]:
    rows, kept = [summary_row(results, index) for index in results.scene.data.shown_columns], rows_kept(results)
    yield ResultTable("columns", tr("The table's columns"), rows, SUMMARY_COLUMNS, tr("Column"))
    yield Sentence(
        results.analysis, "rows", lambda: tr("Rows that the filter keeps: {number}.", number=kept.text()), Needs.POINTS
    )


def _predictors_report(results: Results) -> Iterator[ResultItem]:
    rows = []
    for index in candidates_of(results.scene):
        name, cells = results.scene.data.table.columns[index].name, predictor_quantities(results, index)
        rows.append(ResultRow(owner_key("predictor", name), isolated(name), list(map(number, cells))))
    yield ResultTable("predictors", tr("Each column as x"), rows, [ResultColumn("r"), ResultColumn("n")], tr("Column"))


PROCEDURES = (
    Procedure("data/table", tr("Rows"), ("rows",), _table_panel, report=lambda _: (), more=_row_counts),
    Procedure(
        "data/columns",
        tr("Columns"),
        ("column", "rows"),
        report=_columns_report,
        more=lambda results: [rows_kept(results)],
        find=_find_of_column,
    ),
    Procedure("data/predictors", tr("Predictors"), ("predictor",), report=_predictors_report, find=_find_of_predictor),
)
