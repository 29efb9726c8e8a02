"""Each group's equation and prediction on the card. Many groups scroll, and only those in sight are worked out."""

from core.base.language import tr
from core.base.numbers import DASH
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.results.quantity import Sentence
from core.results.table import ResultRow, ResultTable
from gui.base.theme import theme
from gui.drawing.markers import Marker, group_marker
from gui.widgets.layout import FittedScroller
from gui.widgets.result_views import no_value, painted_cell
from gui.widgets.stat_table import ROW_PIXELS, PaintedCell, StatTable

_MOST_LINES = 4
_TERMS_ON_A_LINE = 2


def _line(row: ResultRow, marker: Marker, index: int) -> list[PaintedCell]:
    """Returns one of a group's lines. The first has its name and its prediction."""
    (equation,), start = row.cells[0].sources, index * _TERMS_ON_A_LINE
    assert isinstance(equation, Sentence)
    name = PaintedCell() if index else PaintedCell(row.label, row.label, marker=marker)
    if isinstance(equation.words, Undefined):
        return (
            [name]
            if index
            else [
                name,
                PaintedCell(f"{DASH} {equation.text}", equation.text, muted=True, speech=no_value(equation.text)),
            ]
        )
    terms = PaintedCell(" ".join(equation.pieces[start : start + _TERMS_ON_A_LINE]), equation.text)
    return [name, terms, *(() if index else map(painted_cell, row.cells[1:]))]


class GroupEquations(FittedScroller):
    def __init__(self) -> None:
        self.table = StatTable(tr("Each group's fit"), (1,), names=2, shrink_all=True)
        super().__init__(self.table)

    def show_table(self, table: ResultTable | None, scene: Scene) -> None:
        rows, lines_each = table.rows if table else (), -(-scene.model.terms // _TERMS_ON_A_LINE)

        def line_at(place: int) -> list[PaintedCell]:
            row = rows[place // lines_each]
            return _line(row, group_marker(scene.groups[row.group or 0]), place % lines_each)

        predicts = table is not None and len(table.columns) > 1
        self.table.headings = ["", "", *(column.title for column in table.columns[1:])] if table else ()
        self.table.set_source(len(rows) * lines_each, line_at, (1.1, 2.1, 0.8) if predicts else (1.1, 2.9))

    def fit_to_rows(self, spare: int) -> None:
        self.set_height_limit(theme().px(ROW_PIXELS) * min(spare, _MOST_LINES))
