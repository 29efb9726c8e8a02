"""R and Python scripts that hold the data and reproduce the fit. Users' text appears only in escaped strings."""

from collections.abc import Iterable
from string import Template

from core.analysis.analysis import Analysis
from core.base.limits import RefusedError
from core.exports.results import data_note, title_of
from resources import ROOT


def _r_string(text: str) -> str:
    def escaped(char: str) -> str:
        return char if " " <= char <= "~" and char not in '"\\' else f"\\U{{{ord(char) or 32:x}}}"

    return f'"{"".join(map(escaped, text))}"'


def _wrapped(values: Iterable[object]) -> str:
    words = list(map(repr, values))
    return "\n".join(" ".join(words[start : start + 8]) for start in range(0, len(words), 8))


def as_script(analysis: Analysis, language: str) -> str:
    """`language` is "R" or "py"."""
    if analysis.unavailable:
        raise RefusedError(f"{analysis.unavailable.reason} A script would give it away.")
    scene, points = analysis.scene, analysis.points_in_fit
    string = _r_string if language == "R" else ascii
    names = [string(group.name) for group in scene.groups] if scene.grouped else []
    template = Template((ROOT / "scripts" / f"fit.{language}.txt").read_text(encoding="utf-8"))
    return template.substitute(
        title=string(f"{title_of(scene)}. {data_note(analysis)}".strip()),
        x=_wrapped(points.x.tolist()),
        y=_wrapped(points.y.tolist()),
        group=_wrapped((points.group + 1).tolist() if scene.grouped else []),
        group_names=", ".join(names),
        degree=scene.model.degree,
        intercept=str(scene.model.intercept).upper() if language == "R" else scene.model.intercept,
    )
