"""A scene's results as titled tables of text, which each export then marks up in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from core.analysis.analysis import HIDDEN, Analysis, Needs
from core.analysis.notes import data_notes
from core.analysis.prediction import MEDIAN_NOTE
from core.base.bidi import isolated
from core.base.numbers import DASH
from core.base.undefined import Undefined
from core.document.notation import units_note
from core.document.scene import Scene
from core.fitting.equation import Equation
from core.results.results import Results
from core.results.table import ResultItem, ResultTable
from core.topics.catalogue import procedures_in_use
from core.topics.fit.whole_fit import REPORT_DIGITS

_UNWEIGHTED = "The points have error bars. Every result is unweighted unless it names the weighted fit."


@dataclass(frozen=True)
class Section:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    is_headed: bool = True
    """Whether the header is the table's own. A list of single numbers is given a plain one."""


@dataclass(frozen=True)
class Report:
    title: str
    equation: Equation | None
    notes: list[str]
    sections: list[Section]


def title_of(scene: Scene) -> str:
    return f"{isolated(scene.y_axis.name)} on {isolated(scene.x_axis.name)}"


def data_note(analysis: Analysis) -> str:
    """Returns what a reader who has only an export must know about the points behind it."""
    notes = ", ".join(data_notes(analysis))
    return f"{units_note(analysis.scene)} {notes and f'Points: {notes}.'}".strip()


def _original_note(analysis: Analysis) -> str:
    equation = analysis.original_equation
    return f"In the columns' own units, {equation}. {MEDIAN_NOTE}" if equation else ""


def _section(table: ResultTable) -> Section:
    rows = table.as_text(REPORT_DIGITS)
    header = rows.pop(0) if table.columns else ["Statistic", "Value"]
    width = max(map(len, (header, *rows)))
    header, *rows = (row + [""] * (width - len(row)) for row in (header, *rows))
    return Section(table.title, header, rows, [f"{DASH} {reason}" for reason in table.reasons], bool(table.columns))


def sections_of(items: Iterable[ResultItem]) -> list[Section]:
    """Returns a section for each table, with the sentences after it as its notes.

    A table whose values are all hidden is left out, and so are its notes.
    """
    sections: list[Section] = []
    section = None
    for item in items:
        if isinstance(item, ResultTable):
            values = [each.value for each in item.quantities if each.needs is not Needs.NOTHING]
            is_hidden = bool(values) and all(value is HIDDEN for value in values)
            if section := _section(item) if item.rows and not is_hidden else None:
                sections.append(section)
        elif section and item.text and item.words is not HIDDEN and f"{DASH} {item.text}" not in section.notes:
            section.notes.append(item.text)
    return sections


def report_notes(analysis: Analysis) -> list[str]:
    """Returns the sentences that follow the equation."""
    if isinstance(equation := analysis.equation, Undefined):
        about_equation = equation.reason
    else:
        about_equation = "" if analysis.scene.data.roles.uncertainty is None else _UNWEIGHTED
    return [note for note in (about_equation, _original_note(analysis), data_note(analysis)) if note]


def report_of(results: Results) -> Report:
    """Returns the fit, the groups, and the results of every other procedure that the scene uses."""
    equation, credit = results.analysis.equation, results.scene.credit
    return Report(
        title_of(results.scene),
        None if isinstance(equation, Undefined) else equation,
        [*report_notes(results.analysis), *([credit] if credit else [])],
        [section for each in procedures_in_use(results.scene) for section in sections_of(results.report(each))],
    )
