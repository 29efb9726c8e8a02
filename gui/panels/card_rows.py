"""What the fit's card says beside its tables, and what of it can be left off show."""

from core.base.language import labelled, tr
from core.base.numbers import show_with_symbol
from core.base.undefined import Undefined
from core.document.showing import EQUATION, GROUP_EQUATIONS, PREDICTION, READING
from core.fitting.fit import Fit
from core.results.results import Results
from core.results.table import ResultTable
from core.topics.fit.whole_fit import FIT
from gui.steps.parts import Showable
from gui.widgets.result_views import painted_cell
from gui.widgets.stat_table import PaintedCell

_MOST_LISTED_TERMS = 4


def undefined_note(fit: Fit) -> str:
    """Returns a sentence on why the card has undefined values or no noise, or an empty string."""
    if not fit.residual_df:
        return tr("Exact fit: no point is left over to measure the noise.")
    values = (fit.r_squared, fit.rss, fit.sigma2_unbiased)
    reason = next((value.reason for value in values if isinstance(value, Undefined)), "")
    return reason or ("" if fit.root_rss else tr("Every point is on the curve: there is no noise."))


def in_one_line(table: ResultTable) -> list[PaintedCell]:
    """Sets a table of single numbers side by side, as in "n = 8   RSS = 1.5"."""
    cells = ((row.label, painted_cell(row.cells[0])) for row in table.rows)
    return [
        PaintedCell(
            f"{name}  {cell.text}" if cell.muted else show_with_symbol(name, cell.text),
            cell.tip,
            speech=labelled(name, cell.speech) if cell.speech else "",
        )
        for name, cell in cells
    ]


def _coefficient_showables(table: ResultTable) -> list[Showable]:
    estimates = [row.quantities[0] for row in table.rows]
    found = [Showable(row.key, f"{each.symbol} {each.name}") for row, each in zip(table.rows, estimates, strict=True)]
    if higher := found[_MOST_LISTED_TERMS:]:
        found[_MOST_LISTED_TERMS:] = [
            Showable(higher[0].key, tr("Higher coefficients"), tuple(each.key for each in higher[1:]))
        ]
    for column in (column for column in table.columns if column.key):
        first, *rest = (f"{row.key}.{column.key}" for row in table.rows)
        found.append(Showable(first, column.title, tuple(rest)))
    return found


def card_showables(results: Results) -> list[Showable]:
    found = [Showable(READING, tr("The fit in words")), Showable(EQUATION, tr("Equation"))]
    for table in (item for item in results.panel(FIT) if isinstance(item, ResultTable)):
        if table.key == "coefficients":
            found += _coefficient_showables(table)
        elif table.key != PREDICTION:
            found += [Showable(row.key, row.quantities[0].name) for row in table.rows]
    found.append(Showable(PREDICTION, tr("Prediction")))
    if results.scene.grouped:
        found.append(Showable(GROUP_EQUATIONS, tr("Each group's equation")))
    found += [Showable(each.show_key, tr("Derived: {name}", name=each.name)) for each in results.scene.derived]
    return found
