"""The test, the shuffle, the bootstrap and the calibration, each where the scene asks for it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.numbers import show, show_coordinate, show_level, show_p, show_share
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.exports.pieces import DIGITS, Dashes, Json, Part, Section, UserText, with_reasons
from core.topics.inference.calibration import calibration_of
from core.topics.inference.runs import BOOTSTRAP, SHUFFLE, bootstrapped, shuffled
from core.topics.inference.settings import SEED, null_slope_of, readings_of
from core.topics.inference.slope import error_bar_notes, slope_term, slope_test


class _Finding(NamedTuple):
    key: str
    values: dict[str, Any]
    section: Section


def _section(title: str, rows: dict[str, str], dashes: Dashes, *notes: str) -> Section:
    return Section(title, ("Statistic", "Value"), [*rows.items()], [*map(UserText, (*notes, *dashes.notes))])


def _test(analysis: Analysis) -> _Finding:
    test, dashes = slope_test(analysis), Dashes()
    df = test.t if isinstance(test.t, Undefined) else test.slope.df
    rows = {
        "Null slope": show(test.null, 15),
        "t": dashes(test.t),
        "Degrees of freedom": dashes(df),
        "p, two-sided": dashes(test.p, show_p),
    }
    notes = [] if isinstance(test.t, Undefined) else [test.sentence]
    values = {"null_slope": test.null, "t": test.t, "df": df, "p": test.p}
    return _Finding("test", values, _section("Test of the slope", rows, dashes, *notes))


def _shuffle(analysis: Analysis, progress: Progress) -> _Finding:
    found, dashes, scene = shuffled(analysis, SHUFFLE.run(analysis, progress)), Dashes(), analysis.scene
    count, seed = SHUFFLE.count.of(scene), SEED.of(scene)
    rows = {
        "Shuffles": str(count),
        "Seed": str(seed),
        "Slopes at least as steep": dashes(found.as_steep),
        "p": dashes(found.p, show_share),
    }
    values = {"count": count, "seed": seed, "as_steep": found.as_steep, "p": found.p}
    return _Finding("shuffle", values, _section("Shuffling y against x", rows, dashes))


def _bootstrap(analysis: Analysis, progress: Progress) -> _Finding:
    pile, dashes, scene = BOOTSTRAP.run(analysis, progress), Dashes(), analysis.scene
    found, level = bootstrapped(analysis, pile), show_level(analysis.level)
    count, seed = BOOTSTRAP.count.of(scene), SEED.of(scene)
    without_fit = pile if isinstance(pile, Undefined) else pile.without_fit
    rows = {
        "Resamples": str(count),
        "Seed": str(seed),
        "Passed over, with no fit": dashes(without_fit),
        "Standard error": dashes(found.se),
        f"{level} percentile interval": dashes.interval(found.interval),
        f"{level} interval by the formula": dashes.interval(slope_term(analysis).interval(analysis.level)),
    }
    values = {"count": count, "seed": seed, "without_fit": without_fit, "se": found.se, "ci": found.interval}
    return _Finding("bootstrap", values, _section("Bootstrap of the slope", rows, dashes))


def _calibration(analysis: Analysis) -> _Finding:
    found, dashes, data = calibration_of(analysis), Dashes(), analysis.scene.data
    readings, across, up = readings_of(analysis.scene), data.column("x").axis, data.column("y").axis

    def shown(*values: Any) -> str:
        ends = [dashes(each, lambda x: found.shown(data, x, digits=DIGITS)) for each in values]
        return ends[0] if all(isinstance(each, Undefined) for each in values) else " to ".join(ends)

    rows: dict[str, str] = {
        "Readings": str(len(readings)),
        UserText(f"Estimated {isolated(across.name)}"): shown(found.x),
        "Standard error": dashes(found.se),
        f"{show_level(analysis.level)} interval": shown(*found.interval),
    }
    listed = f"Readings of {isolated(up.name)}: {', '.join(show_coordinate(each, up) for each in readings)}."
    values = {"readings": list(readings), "x": found.x, "se": found.se, "ci": list(found.interval)}
    return _Finding("calibration", values, _section("From y to x", rows, dashes, listed, *found.notes))


def _findings(analysis: Analysis, progress: Progress) -> Iterator[_Finding]:
    scene = analysis.scene
    if null_slope_of(scene) is not None:
        yield _test(analysis)
    if SHUFFLE.count.of(scene):
        yield _shuffle(analysis, progress)
    if BOOTSTRAP.count.of(scene):
        yield _bootstrap(analysis, progress)
    if readings_of(scene):
        yield _calibration(analysis)


def _entries(analysis: Analysis, progress: Progress) -> Json:
    notes = error_bar_notes(analysis.scene)
    return {each.key: with_reasons(each.values) | {"notes": notes} for each in _findings(analysis, progress)}


def _sections(analysis: Analysis, progress: Progress) -> list[Section]:
    sections = [] if analysis.unavailable else [finding.section for finding in _findings(analysis, progress)]
    return [replace(section, notes=[*section.notes, *error_bar_notes(analysis.scene)]) for section in sections]


INFERENCE = Part(_entries, _sections)
