"""The fits that a scene shows beside least squares, in the report, the results and the scripts."""

from collections.abc import Callable, Iterable, Iterator
from string import Template

import numpy as np

from core.analysis.analysis import Analysis
from core.analysis.prediction import in_own_units, predicted_at
from core.analysis.wording import worded
from core.base.numbers import show, show_coordinate
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.notation import notation_of
from core.exports.pieces import DIGITS, Dashes, Json, Part, Section, UserText, with_reasons
from core.fitting.equation import equation_of
from core.fitting.fit import Fit
from core.topics.other_fits.chosen import reported_in
from core.topics.other_fits.estimator import Estimate, Estimator, Number
from resources import ROOT


def _numbers(analysis: Analysis, estimator: Estimator, found: Estimate | Undefined) -> dict[str, Number]:
    """A fit that does not exist has the same keys, each with the reason."""
    numbers = {}
    if estimator.polynomial:
        numbers["coefficients"] = Number("Estimate", found if isinstance(found, Undefined) else found.coefficients)
    for key, name in estimator.numbers.items():
        numbers[key] = Number(name, found if isinstance(found, Undefined) else found.numbers[key])
    if (x := predicted_at(analysis.scene)) is not None:
        data = analysis.scene.data
        y = found if isinstance(found, Undefined) else in_own_units(found.curve, data, x)
        numbers["y"] = Number(f"At x = {show_coordinate(x, data.column('x').axis)}", y)
    return numbers


def _entries(analysis: Analysis, progress: Progress) -> Json:
    entries = {}
    for estimator in reported_in(analysis.scene):
        found = estimator.of(analysis, progress)
        values: Json = {key: number.value for key, number in _numbers(analysis, estimator, found).items()}
        equation = found if isinstance(found, Undefined) else found.equation
        if estimator.polynomial:
            values["equation"] = equation if isinstance(equation, Undefined) else str(equation)
        entries[estimator.key] = with_reasons(values | {"note": found.note if isinstance(found, Estimate) else ""})
    return {"other_fits": entries} if entries else {}


def _section(analysis: Analysis, estimator: Estimator, found: Estimate | Undefined) -> Section:
    title, header = f"Another fit: {estimator.name}", ("Statistic", "Value")
    if isinstance(found, Undefined):
        return Section(title, header, [("Fit", (dashes := Dashes())(found))], dashes.notes)
    dashes, notation, notes = Dashes(), notation_of(analysis.scene), [estimator.about, found.note]
    rows: list[tuple[str, ...]] = []
    for name, value in _numbers(analysis, estimator, found).values():
        if isinstance(value, list):
            rows += [(f"{notation.estimate(power)}: {name}", dashes(each)) for power, each in enumerate(value)]
        else:
            rows.append((name, str(value) if isinstance(value, int) else dashes(value, lambda v: show(v, DIGITS))))
    if isinstance(found.shape, Fit) and not isinstance(equation := equation_of(found.shape, DIGITS), Undefined):
        notes.insert(0, UserText(worded(equation, analysis.scene.data)))
    return Section(title, header, rows, [note for note in notes if note] + dashes.notes)


def _sections(analysis: Analysis, progress: Progress) -> list[Section]:
    chosen = [] if analysis.unavailable else reported_in(analysis.scene)
    return [_section(analysis, each, each.of(analysis, progress)) for each in chosen]


OTHER_FITS = Part(_entries, _sections)

_ASSIGN = {
    "R": ("{} <- {!r}", '{} <- scan(quiet = TRUE, text = "\n{}\n")'),
    "py": ("{} = {!r}", '{} = np.array("""\n{}\n""".split(), float)'),
}


def script_lines(
    analysis: Analysis, language: str, string: Callable[[str], str], wrapped: Callable[[Iterable[object]], str]
) -> Iterator[str]:
    """What follows the least-squares script. `string` and `wrapped` write a text and a column in that language."""
    chosen, model, (single, many) = reported_in(analysis.scene), analysis.scene.model, _ASSIGN[language]
    if chosen and analysis.rows.n:
        template = Template((ROOT / "scripts" / f"other_fits.{language}.txt").read_text(encoding="utf-8"))
        yield template.substitute(degree=model.degree, lowest=model.powers[0])
    for estimator in chosen if analysis.rows.n else ():
        found = estimator.of(analysis)
        if isinstance(found, Undefined):
            yield f"\nsay({string(f'{estimator.name}: no fit. {found.reason}')})"
            continue
        yield f"\nsay({string(f'{estimator.name}. {found.note}'.strip())})"
        for name, value in estimator.inputs(analysis).items():
            is_column = isinstance(value, np.ndarray)
            yield many.format(name, wrapped(np.asarray(value).tolist())) if is_column else single.format(name, value)
        yield estimator.scripts[language]
