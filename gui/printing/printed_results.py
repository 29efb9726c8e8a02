"""What a scene has on show, as blocks for a handout or a lab report."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.analysis.analysis import HIDDEN, Needs
from core.base.markup import escaped
from core.base.undefined import Undefined
from core.document.showing import PREDICTION, is_shown
from core.results.quantity import Sentence
from core.results.results import Results
from core.results.table import ResultItem, ResultTable
from core.topics.fit.whole_fit import FIT
from gui.printing.blocks import PrintedTable, Row, Text
from gui.printing.pages import PRINT, PageBlock
from gui.steps.step import Step
from gui.widgets.result_views import lines_of

_MOST_STEP_ROWS = 16


def _printed(table: ResultTable, most_rows: int) -> PrintedTable:
    head = [["", *(column.title for column in table.columns)]] if table.columns else []
    rows = head + [[cell.text for cell in line] for row in table.rows[:most_rows] for line in lines_of(row)]
    if len(table.rows) > most_rows:
        rows.append([f"… and {len(table.rows) - most_rows:,} more"])
    return PrintedTable(table.title, rows, bool(head))


def _card_items(results: Results) -> Iterator[ResultItem]:
    """A hidden fit leaves no rows of dashes. The card's only sentence is about the prediction, and goes with it."""
    for item in results.on_show(FIT):
        if isinstance(item, ResultTable):
            rows = [row for row in item.rows if any(each.value is not HIDDEN for each in row.quantities)]
            yield replace(item, rows=rows)
        elif is_shown(results.scene, PREDICTION):
            yield item


def _findings(items: Iterable[ResultItem]) -> Iterator[Sentence]:
    """A sentence that needs no result says how to work the window, which is of no use on paper."""
    sentences = (item for item in items if isinstance(item, Sentence) and item.needs is not Needs.NOTHING)
    return (each for each in sentences if not isinstance(each.words, Undefined) and each.text)


def printed_results(step: Step, beside: Iterable[PageBlock] = ()) -> Iterator[PageBlock]:
    """Yields the tables of the card and of the step, then what goes `beside` them, and then their sentences."""
    results = step.results
    card = list(_card_items(results))
    own = results.on_show(step.procedure) if step.tables_on_paper and not step.is_empty else []
    tables = [
        _printed(item, _MOST_STEP_ROWS if items is own else len(item.rows))
        for items in (card, own)
        for item in items
        if isinstance(item, ResultTable) and item.rows
    ]
    yield Row([*tables, *beside])
    for sentence in _findings([*card, *own]):
        colour = PRINT.muted if sentence.tone == "muted" else ""
        yield Text(escaped(sentence.text), 0.92, colour, bold=sentence.tone in ("heading", "alert"))
    if working := step.working_in_latex():
        yield Text("The working", 0.88, bold=True, leads=True)
        full_size = (line.replace(r"\frac", r"\dfrac").replace(r"\sum", r"\Sigma") for line in working)
        yield Row([Text(f"${line}$", 0.85) for line in full_size], centred=True)
