"""A scene's results as blocks: those on show for a handout or a slide, and all that it used for a lab report."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.analysis.analysis import HIDDEN, Needs
from core.base.language import tr, trn
from core.base.markup import escaped
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.showing import PREDICTION, is_shown
from core.exports.report import Section, sections_of
from core.results.quantity import Sentence
from core.results.results import Results
from core.results.table import ResultItem, ResultTable
from core.results.work import Runner
from core.topics.catalogue import procedures_in_use
from core.topics.derived.results import DERIVED
from core.topics.fit.groups import GROUPS
from core.topics.fit.whole_fit import FIT
from core.topics.other_fits.error_bars import WEIGHTED
from gui.base.worker import Worker
from gui.printing.blocks import PrintedTable, Row, Text
from gui.printing.figure_painting import FigureParts
from gui.printing.pages import PRINT, PageBlock
from gui.session.session import Session
from gui.steps.step import Step
from gui.widgets.result_views import lines_of

_MOST_ROWS = 16
_MOST_COLUMNS = 7
_LEADING = {key: place for place, key in enumerate((DERIVED.key, WEIGHTED.key, GROUPS.key))}
"""A lab report opens with these procedures, since they hold what a lab sets out to find."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Sentences:
    """Makes blocks of one scene's sentences, and leaves out any that the figure or an earlier block already has."""

    def __init__(self, figure: FigureParts) -> None:
        self._said = " ".join(each.text for each in figure.head)

    def unsaid(self, text: str, colour: str = "", bold: bool = False) -> Iterator[Text]:
        new = " ".join(each for each in _SENTENCE_END.split(text) if each not in self._said)
        if new:
            self._said += f" {new}"
            yield Text(escaped(new), 0.92, colour, bold)


def _printed(table: ResultTable, most_rows: int) -> PrintedTable:
    head = [["", *(column.title for column in table.columns)]] if table.columns else []
    rows = head + [[cell.text for cell in line] for row in table.rows[:most_rows] for line in lines_of(row)]
    if len(table.rows) > most_rows:
        # Translators: This ends a table whose other rows have no room.
        rows.append([trn("… and {count} more", "… and {count} more", len(table.rows) - most_rows)])
    return PrintedTable(table.title, rows, bool(head))


def _card_items(results: Results) -> Iterator[ResultItem]:
    """A hidden fit leaves no rows of dashes. The sentence about the prediction goes with its table."""
    for item in results.on_show(FIT):
        if isinstance(item, ResultTable):
            rows = [row for row in item.rows if any(each.value is not HIDDEN for each in row.quantities)]
            yield replace(item, rows=rows)
        elif item.key == "reading" or is_shown(results.scene, PREDICTION):
            yield item


def _other_items(step: Step) -> Iterator[ResultItem]:
    """Yields what the card has below the fit, and then the step's own. A step that lists the groups does so alone."""
    results = step.results
    own = results.on_show(step.procedure) if step.tables_on_paper and not step.is_empty else []
    lists_groups = any(item.key == "groups" for item in own)
    for procedure in procedures_in_use(results.scene):
        if "/" not in procedure.key and procedure is not FIT and not (lists_groups and procedure.key == "groups"):
            yield from results.on_show(procedure)
    yield from own


def _findings(items: Iterable[ResultItem]) -> Iterator[Sentence]:
    """A sentence that needs no result says how to work the window, which is of no use on paper."""
    sentences = (item for item in items if isinstance(item, Sentence) and item.needs is not Needs.NOTHING)
    return (each for each in sentences if not isinstance(each.words, Undefined) and each.text)


def printed_working(step: Step) -> Iterator[PageBlock]:
    if working := step.working_in_latex():
        yield Text(tr("The working"), 0.88, bold=True, leads=True)
        full_size = (line.replace(r"\frac", r"\dfrac").replace(r"\sum", r"\Sigma") for line in working)
        yield Row([Text(f"${line}$", 0.85) for line in full_size], centred=True)


def results_on_show(step: Step, figure: FigureParts, beside: Iterable[PageBlock] = ()) -> Iterator[PageBlock]:
    """Yields the tables of the card and of the step, then what goes `beside` them, and then their sentences."""
    card, others = list(_card_items(step.results)), list(_other_items(step))
    tables = [
        _printed(item, _MOST_ROWS if items is others else len(item.rows))
        for items in (card, others)
        for item in items
        if isinstance(item, ResultTable) and item.rows
    ]
    yield Row([*tables, *beside])
    sentences = Sentences(figure)
    for sentence in _findings([*card, *others]):
        colour = PRINT.muted if sentence.tone == "muted" else ""
        yield from sentences.unsaid(sentence.text, colour, bold=sentence.tone in ("heading", "alert"))
    yield from printed_working(step)


def _sections(results: Results) -> Iterator[Section]:
    """A number that the scene keeps off show stays out, since a worksheet may ask for it."""
    scene = results.scene
    for procedure in sorted(procedures_in_use(scene), key=lambda each: _LEADING.get(each.key, len(_LEADING))):
        items = (item for item in results.report(procedure) if is_shown(scene, procedure.show_key(item.key)))
        yield from sections_of(
            item.on_show(scene, procedure.row_prefix(item.key)) if isinstance(item, ResultTable) else item
            for item in items
        )


def _sections_in_background(session: Session, progress: Progress) -> list[Section]:
    """The tables of many groups take seconds, in which the window must go on responding."""
    analysis, view, document = session.analysis, session.view, session.document
    sections: list[Section] = []
    worker = Worker(session)
    worker.start(lambda report: list(_sections(Results(analysis, Runner(report), view, document))), sections.extend)
    try:
        worker.finish(progress)
    finally:
        worker.cancel()
        worker.deleteLater()
    return sections


def _cut_to_page(section: Section) -> list[PrintedTable]:
    """A table that is wider than a page is cut into several, each of which repeats the rows' names."""
    rows = [section.header, *section.rows] if section.is_headed else section.rows
    width = max(map(len, rows))
    count = _MOST_COLUMNS if width <= _MOST_COLUMNS + 1 else _MOST_COLUMNS - 2  # High powers have long numbers.
    return [
        PrintedTable(section.title, [[row[0], *row[first : first + count]] for row in rows], section.is_headed)
        for first in range(1, max(width, 2), count)
    ]


def results_in_use(session: Session, sentences: Sentences, progress: Progress) -> Iterator[PageBlock]:
    """Yields the tables of every procedure that the scene uses. Short ones without notes stand side by side."""
    waiting: list[PageBlock] = []
    for section in _sections_in_background(session, progress):
        tables = _cut_to_page(section)
        notes = [block for note in section.notes for block in sentences.unsaid(note)]
        if notes or len(section.rows) > _MOST_ROWS:
            yield Row(waiting)
            yield from tables
            yield from notes
            waiting = []
        else:
            waiting += tables
    yield Row(waiting)
