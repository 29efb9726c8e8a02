"""A scene's results as titled tables of text, which each export then marks up in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from core.analysis.analysis import HIDDEN, Analysis, Needs
from core.analysis.notes import data_notes
from core.analysis.prediction import MEDIAN_NOTE
from core.base.bidi import isolated
from core.base.language import tr, trc
from core.base.numbers import DASH
from core.base.undefined import Undefined
from core.document.notation import units_note
from core.document.scene import Scene
from core.fitting.equation import Equation
from core.results.results import Results
from core.results.table import ResultItem, ResultTable
from core.topics.catalogue import procedures_in_use
from core.topics.fit.whole_fit import REPORT_DIGITS

_UNWEIGHTED = tr("The points have error bars. Every result is unweighted unless it names the weighted fit.")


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
    return trc(
        "a report's title: the regression of y on x",
        "{y} on {x}",
        y=isolated(scene.y_axis.name),
        x=isolated(scene.x_axis.name),
    )


def points_note(analysis: Analysis) -> str:
    """Returns a sentence on how the points differ from the original table, or "" if they do not."""
    notes = ", ".join(data_notes(analysis))
    # Translators: {notes} is a list of labels, such as "2 moved, 1 left out".
    return notes and tr("Points: {notes}.", notes=notes)


def data_note(analysis: Analysis) -> str:
    """Returns what a reader who has only an export must know about the points behind it."""
    return f"{units_note(analysis.scene)} {points_note(analysis)}".strip()


def _original_note(analysis: Analysis) -> str:
    equation = analysis.original_equation
    return tr("In the columns' own units, {equation}.", equation=equation) + f" {MEDIAN_NOTE}" if equation else ""


def _section(table: ResultTable) -> Section:
    rows = table.as_text(REPORT_DIGITS)
    header = (
        rows.pop(0) if table.columns else [trc("a column's heading", "Statistic"), trc("a column's heading", "Value")]
    )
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
