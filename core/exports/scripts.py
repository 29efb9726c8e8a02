"""R and Python scripts that hold the data and reproduce the fit. Users' text appears only in escaped strings."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.limits import RefusedError
from core.base.progress import Progress, no_progress
from core.base.undefined import Undefined
from core.document.data import Data
from core.exports.other_fit_scripts import script_lines
from core.exports.report import data_note, title_of
from core.exports.script_texts import filled_code, filled_template
from core.results.results import Results
from core.topics.simpson.adjusting import adjusting_column, summary_of

_SCALE_CODE = {
    "none": ("{}", "{}"),
    "ln": ("log({})", "np.log({})"),
    "log10": ("log10({})", "np.log10({})"),
    "sqrt": ("sqrt({})", "np.sqrt({})"),
    "reciprocal": ("1 / {}", "1 / {}"),
    "square": ("{}^2", "{} ** 2"),
}
"""The code that applies each scale, in R and in Python."""


def _scaling(data: Data, language: str) -> str:
    """Returns the lines that put x and y on the scales that were fitted."""
    lines = []
    for name, scale in (("x", data.scale("x")), ("y", data.scale("y"))):
        if scale:
            name, becomes = (name, "<-") if language == "R" else (name.upper(), "=")
            centring = f" {'-' if scale.centre > 0 else '+'} {abs(scale.centre)!r}" if scale.centre else ""
            lines.append(f"{name} {becomes} {_SCALE_CODE[scale.kind][language != 'R'].format(name)}{centring}\n")
    return "".join([filled_code("\n$about_scales\n", ascii), *lines]) if lines else ""


def _r_string(text: str) -> str:
    def escaped(char: str) -> str:
        return char if " " <= char <= "~" and char not in '"\\' else f"\\U{{{ord(char) or 32:x}}}"

    return f'"{"".join(map(escaped, text))}"'


def _wrapped(values: Iterable[object], progress: Progress) -> str:
    words, lines = map(repr, values), []
    while line := " ".join(islice(words, 8)):
        progress(0.0)
        lines.append(line)
    return "\n".join(lines)


def _adjusting(
    analysis: Analysis, language: str, string: Callable[[str], str], wrapped: Callable[[Iterable[object]], str]
) -> str:
    """Returns the lines that print the slope before and after adjusting, if the scene has an adjusted slope."""
    column, summary = adjusting_column(analysis.scene), summary_of(Results(analysis))
    if not column or isinstance(summary, Undefined) or isinstance(summary.slope(adjusted=True).estimate, Undefined):
        return ""
    values = wrapped(map(float, column.cells.take(analysis.points_in_fit.ids))).replace("nan", "NaN")
    title = string(tr("Adjusting for {column}", column=column.name))
    return filled_template("adjusted", language, string, title=title, z=values)


def as_script(analysis: Analysis, language: str, progress: Progress = no_progress) -> str:
    """Returns a script that reproduces the fit. `language` is "R" or "py"."""
    if analysis.unavailable:
        raise RefusedError(f"{analysis.unavailable.reason} {tr('A script would give it away.')}")
    scene, points = analysis.scene, analysis.points_in_fit
    string, wrapped = _r_string if language == "R" else ascii, partial(_wrapped, progress=progress)
    names = [string(group.name) for group in scene.groups] if scene.grouped else []
    least_squares = filled_template(
        "fit",
        language,
        string,
        title=string(f"{title_of(scene)}. {data_note(analysis)}".strip()),
        x=wrapped(map(float, scene.data.column("x").cells.take(points.ids))),
        y=wrapped(map(float, scene.data.column("y").cells.take(points.ids))),
        scaling=_scaling(scene.data, language),
        group=wrapped((points.group + 1).tolist() if scene.grouped else []),
        group_names=", ".join(names),
        degree=scene.model.degree,
        intercept=str(scene.model.intercept).upper() if language == "R" else scene.model.intercept,
    )
    other_fits = "".join(f"{line}\n" for line in script_lines(analysis, language, string, wrapped))
    return least_squares + _adjusting(analysis, language, string, wrapped) + other_fits
