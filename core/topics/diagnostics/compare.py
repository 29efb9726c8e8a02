"""Compare sets groups or scenes side by side, each with its own fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from core.analysis.analysis import Analysis, Needs, Pending
from core.analysis.extremes import extreme_flags
from core.base.arrays import Floats
from core.base.axis import Axis
from core.base.bidi import isolated
from core.base.language import labelled, tr
from core.base.numbers import SIGMA_HAT
from core.base.progress import Progress
from core.base.undefined import Undefined
from core.document.compared import Compared, scene_row_key
from core.document.comparing import compared_in
from core.document.keys import owner_key
from core.document.options import Option
from core.document.reveal import on_side
from core.document.scene import Scene
from core.document.showing import is_shown
from core.fitting.fit import Fit, NoFit
from core.results.quantity import Quantity, Sentence
from core.results.results import Procedure, Results
from core.results.table import ResultCell, ResultColumn, ResultItem, ResultRow, ResultTable, number, words
from core.results.work import Job
from core.topics.diagnostics.survey import surveyed
from core.topics.fit.coefficients import POWERS_OF_X, SLOPE_TIP, Coefficient
from core.topics.fit.statistics import STATISTICS, statistic
from core.topics.fit.subject import Subject

AS_PREPARED = Option("diagnostics.as_prepared", True)
_MOST_DOTS = 600
_OFF_SHOW = Undefined(tr("That scene keeps this number off show."))
_NO_SLOPE = Undefined(tr("Only a straight line has one slope."))
_COLUMNS = {
    "n": ResultColumn("n", STATISTICS["n"].tip),
    "slope": ResultColumn(tr("slope"), SLOPE_TIP),
    "sigma2_unbiased": ResultColumn(f"{SIGMA_HAT}²", STATISTICS["sigma2_unbiased"].tip),
    "r_squared": ResultColumn("R²", STATISTICS["r_squared"].tip),
}


@dataclass(frozen=True, eq=False)
class ComparedFit:
    """This is one of the open scene's groups, or a whole scene."""

    name: str
    subject: Subject
    place: int
    """This is the group's index in the scene, or the scene's in the document."""
    row_key: str
    owner: str = ""
    """A scene's numbers have keys that start with this. It is empty if another scene has the same name."""
    changed: bool = False
    """This is True if the scene is no longer as it was prepared."""

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.subject.analysis.scene.x_axis, self.subject.analysis.scene.y_axis

    def shows(self, key: str) -> bool:
        """What a scene keeps off show may be its answer, so it stays off show here."""
        return self.subject.group is not None or is_shown(self.subject.analysis.scene, key)


def toggled(chosen: Compared, one: Compared) -> Compared:
    return Compared(
        tuple(level for level in (*chosen.groups, *one.groups) if (level in chosen.groups) != (level in one.groups)),
        tuple(sorted(set(chosen.scenes) ^ set(one.scenes))),
    )


def as_prepared(scene: Scene, prepared: Mapping[int, Scene]) -> Scene:
    """Returns the scene with the points and model that a class first meets. What is hidden now stays hidden."""
    then = on_side(prepared.get(scene.id, scene), False)
    if (then.data, then.model) == (scene.data, scene.model) or not then.data.table.live_rows:
        return scene
    return replace(scene, data=then.data, model=then.model)


def _group(results: Results, level: float | None) -> ComparedFit:
    index = results.scene.data.grouping.levels.index(level)
    subject = Subject(results.analysis, index)
    return ComparedFit(results.scene.groups[index].name, subject, index, subject.key("fit"))


def _scene(results: Results, index: int) -> ComparedFit:
    scenes, prepared = results.document.scenes, results.prepared
    now, is_open = scenes[index], scenes[index].id == results.scene.id
    then = as_prepared(now, prepared)
    frozen = AS_PREPARED.of(results.scene) and now.id in prepared and len(prepared[now.id].points) > 0
    changed = then is not now or (frozen and is_open and results.analysis.moving)
    analysis = results.analysis if is_open and not (frozen and changed) else Analysis(then if frozen else now)
    has_namesake = sum(each.name.split() == now.name.split() for each in scenes) > 1
    owner = "" if has_namesake else owner_key("scene", now.name)
    return ComparedFit(now.name, Subject(analysis), index, scene_row_key(now.id), owner, changed)


def _fit_others(results: Results, others: list[Analysis]) -> None:
    """The job's result is never read. While it lives, the next frame's analyses share its fits."""

    def fit_all(progress: Progress) -> list[Analysis]:
        for analysis in others:
            if analysis.large:
                analysis.prepare(progress)
        return others

    inputs = tuple((each.scene.points.blocks, each.scene.groups, each.degree) for each in others)
    results.latest(Job("compared_fits", inputs, fit_all, any(each.slow for each in others), Needs.NOTHING))


def compared_fits(results: Results) -> list[ComparedFit]:
    chosen, scenes = compared_in(results.scene, results.document), results.document.scenes
    fits = [_group(results, level) for level in chosen.groups]
    fits += [_scene(results, index) for index, scene in enumerate(scenes) if scene.id in chosen.scenes]
    others = [each.subject.analysis for each in fits if each.subject.analysis is not results.analysis]
    _fit_others(results, others)
    waiting = {each: Subject(Pending(each.scene)) for each in others if each.slow}
    return [replace(each, subject=waiting.get(each.subject.analysis, each.subject)) for each in fits]


def dots_of(results: Results, place: int) -> tuple[Floats, Floats, bool]:
    """Returns a few hundred of one fit's points with its extremes among them, and whether those are catching up."""
    subject = results.of(compared_fits)[place].subject
    points, _, catching_up = surveyed(results.about(subject.analysis), subject.group, f"compared_{place}")
    if len(points) <= _MOST_DOTS:
        return points.x, points.y, catching_up
    residuals = [fit.residuals(points.x, points.y)] if isinstance(fit := subject.fit, Fit) else []
    kept = extreme_flags(points.x, points.y, *residuals, count=10)
    kept[:: 1 + len(points) // _MOST_DOTS] = True
    return points.x[kept], points.y[kept], catching_up


def _quantity(compared: ComparedFit, key: str) -> Quantity:
    subject = compared.subject
    if key != "slope":
        quantity = statistic(subject, key)
    elif subject.model.degree == 1:
        quantity = Coefficient(subject, POWERS_OF_X, 1, "").estimate
    else:
        # In a group's own keys, "slope" is the coefficient of x at any degree.
        quantity = Quantity(subject.analysis, "", tr("slope"), SLOPE_TIP, lambda: _NO_SLOPE)
    if subject.group is not None:
        return quantity
    return replace(
        quantity,
        key=compared.owner and f"{compared.owner}.{key}",
        name=labelled(isolated(compared.name), quantity.name),
        compute=quantity.compute if compared.shows(key) else lambda: _OFF_SHOW,
    )


def _cells(compared: ComparedFit) -> list[ResultCell]:
    """Where there is no fit, its reason takes the whole row."""
    if isinstance(fit := compared.subject.fit, NoFit):
        return [words(Sentence(compared.subject.analysis, "", lambda: fit))]
    return [number(_quantity(compared, key), 3) for key in _COLUMNS]


def _panel(results: Results) -> Iterator[ResultItem]:
    rows = [ResultRow(each.row_key, each.name, partial(_cells, each)) for each in results.of(compared_fits)]
    yield ResultTable("numbers", tr("The compared fits"), rows, list(_COLUMNS.values()), tr("Group or scene"))


def _more(results: Results) -> Iterator[Quantity]:
    quantities = (_quantity(each, key) for each in results.of(compared_fits) for key in _COLUMNS)
    return (quantity for quantity in quantities if quantity.key)


COMPARE = Procedure("diagnostics/compare", tr("Compare"), ("scene",), _panel, more=_more)
