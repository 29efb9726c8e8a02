"""The examples' scenes: real data with its credit, and made-up data that says so.

Like the lessons, they are written in English, and translated as they are opened.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base.axis import Axis
from core.document import origin as origins
from core.document.cells import Cells
from core.document.column import Column
from core.document.data import Data
from core.document.derived import DerivedNumber
from core.document.options import ColumnOption
from core.document.places import with_place
from core.document.scene import Look, Scene, Setting, scene_name
from core.document.truth import Truth
from core.document.view import View
from core.editing.columns import set_axis_column, set_groups, set_label_column
from core.editing.edits import with_data
from core.fitting.model import Model
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.data.formulas import add_column
from core.topics.inference.settings import with_readings
from core.topics.sampling.settings import drawn_from
from resources import ROOT

SIMULATED = origins.BuiltIn(simulated="data")


def opened_at(scene: Scene, topic: str, step: str = "", **options: Setting) -> Scene:
    """Returns the scene with that topic and step open, and those options set."""
    steps = {f"{topic}.step": step} if step else {}
    return replace(scene, look=replace(scene.look, topic=topic, display={**scene.look.display, **steps, **options}))


def _rng(seed: int) -> "np.random.RandomState":
    """Returns numpy's legacy generator, which unlike the newer ones promises the same draws in every release."""
    return np.random.RandomState(seed)


def _made_up(x: ArrayLike, y: ArrayLike, x_name: str = "x", y_name: str = "y", *groups: str) -> Scene:
    """Makes a scene of simulated points, which are divided among the groups in equal runs."""
    count = np.size(x)
    group, axes = np.arange(count) * max(len(groups), 1) // count, (Axis(x_name), Axis(y_name))
    return Scene(Data.of(np.asarray(x).round(1), np.asarray(y).round(1), group, groups, axes, SIMULATED))


def _real(file: str, credit: str, **columns: Any) -> Scene:
    options = ReadOptions(encoding="utf-8", **columns)
    scene = to_scene(read_table(ROOT / "data" / file, options), options).scene
    return with_data(scene, table=replace(scene.data.table, origin=origins.BuiltIn(credit)))


def _labelled(scene: Scene) -> Scene:
    """Makes the table's last column the points' names."""
    return set_label_column(scene, len(scene.data.table.columns) - 1)


def first_sample() -> Scene:
    x = [0.8, 1.6, 2.3, 3.1, 3.9, 4.6, 5.4, 6.3, 7.0, 7.7, 8.5, 9.2]
    y = [2.6, 2.1, 3.9, 3.2, 5.1, 4.3, 4.8, 6.6, 5.7, 7.4, 6.5, 8.1]
    return Scene(Data.of(x, y, origin=origins.Demo()), name=scene_name(1), look=Look(View()))


def study_time() -> Scene:
    rng = _rng(11)
    hours = np.concatenate([np.linspace(1, 7, 15), np.linspace(5.5, 13, 15)]) + rng.uniform(-0.3, 0.3, 30)
    grade = np.repeat([70, 30], 15) + 3 * hours + rng.normal(0, 3.5, 30)
    scene = _made_up(hours, grade.round(), "Study time (hours a week)", "Grade", "Easy class", "Hard class")
    return opened_at(replace(scene, look=Look(View(0, 14, 30, 102))), "simpson")


def penguins() -> Scene:
    source = "Palmer penguins: Horst, Hill and Gorman; data by K. Gorman and Palmer Station LTER. CC0"
    return opened_at(_real("penguins.csv", source, group="Species"), "simpson")


def dose_and_recovery() -> Scene:
    rng, severity = _rng(3), np.repeat(np.arange(4), 16)
    dose = 25 + 20 * severity + np.tile(np.linspace(-16, 16, 16), 4) + rng.uniform(-2, 2, 64)
    recovery = 72 - 26 * severity + 0.55 * dose + rng.normal(0, 3.5, 64)
    cases = ("Mild cases", "Moderate cases", "Severe cases", "Critical cases")
    return opened_at(_made_up(dose, recovery, "Dose (mg)", "Recovery score", *cases), "simpson")


def exercise_and_age() -> Scene:
    """Makes a scene whose paradox shows only once age, which is a number, is cut into bins."""
    rng = _rng(7)
    age = rng.uniform(20, 76, 160).round()
    exercise = (0.11 * age - 0.4 + rng.normal(0, 0.9, 160)).clip(0.1)
    cholesterol = 3.3 + 0.075 * age - 0.38 * exercise + rng.normal(0, 0.2, 160)
    height = rng.normal(171, 9, 160).round()
    scene = _made_up(exercise, cholesterol, "Exercise (hours a week)", "Cholesterol (mmol/L)")
    table = scene.data.table.with_column(2, Column("Age", Cells.of(age)))
    scene = with_data(scene, table=table.with_column(3, Column("Height (cm)", Cells.of(height))))
    return opened_at(set_groups(scene, 2, bins=4), "simpson")


def grouping_changes_nothing() -> Scene:
    rng = _rng(5)
    water = np.tile(np.linspace(2, 12, 14), 3) + rng.uniform(-0.4, 0.4, 42)
    height = 12 + 2.2 * water + rng.normal(0, 2.5, 42)
    beds = ("North bed", "Middle bed", "South bed")
    return opened_at(_made_up(water, height, "Water (litres a week)", "Plant height (cm)", *beds), "simpson")


def anscombe() -> tuple[Scene, ...]:
    source = "Anscombe (1973)"
    stacked = _real("anscombe.csv", source, group="set")
    points = stacked.points.all
    blank = opened_at(Scene(look=Look(View(2, 20, 2, 14))), "diagnostics", "compare")
    return tuple(
        replace(
            blank,
            name=f"Anscombe {group.name}",
            data=Data.of(points.x[mine], points.y[mine], origin=origins.BuiltIn(source)),
        )
        for group, mine in ((group, points.group == index) for index, group in enumerate(stacked.groups))
    )


def stopping_distances() -> Scene:
    return _real("cars.csv", "Ezekiel (1930)")


def census() -> Scene:
    scene = _real("census.csv", "US census, by McNeil (1977)")
    return opened_at(replace(scene, model=Model(2)), "diagnostics", "bands")


def mauna_loa() -> Scene:
    return _real("co2.csv", "Keeling and Whorf (2004), from statsmodels. Public domain")


def galton() -> Scene:
    return _real("galton.csv", "Galton (1886), transcribed by B. Shipley")


def hubble() -> Scene:
    return _labelled(_real("hubble.csv", "Hubble (1929)"))


def kepler() -> Scene:
    return _labelled(_real("kepler.csv", "Kepler (1618)"))


def boyles_law() -> Scene:
    return _real("hooke.csv", "Hooke, Micrographia")


def boiling_points() -> Scene:
    return _real("forbes.csv", "Forbes, by Weisberg (1980)")


def old_faithful() -> Scene:
    return _real("faithful.csv", "Härdle (1991)")


def hill_races() -> Scene:
    return _labelled(_real("hills.csv", "Atkinson (1986)"))


def insulation() -> Scene:
    return _real("insulation.csv", "Whiteside, by Hand and others (1993)")


def mammals() -> Scene:
    return _labelled(_real("mammals.csv", "Allison and Cicchetti (1976)"))


def five_points() -> Scene:
    scene = _made_up([1, 2, 3, 4, 5], [2, 6, 5, 10, 12])
    return opened_at(replace(scene, look=Look(View(0, 6, 0, 14))), "least-squares", "working")


def _shaped(seed: int, shape: Callable[..., ArrayLike], count: int = 40) -> Scene:
    rng = _rng(seed)
    x = np.linspace(0.5, 9.5, count) + rng.uniform(-0.1, 0.1, count)
    return opened_at(_made_up(x, shape(x, rng.standard_normal(count))), "diagnostics", "residuals")


def line_suits() -> Scene:
    return _shaped(4, lambda x, noise: 5 + 2 * x + 1.6 * noise)


def curve() -> Scene:
    return _shaped(2, lambda x, noise: 6 + 0.45 * (x - 2.5) ** 2 + noise)


def fan() -> Scene:
    return _shaped(8, lambda x, noise: 5 + 2 * x + 0.55 * x * noise, 70)


def outlier() -> Scene:
    scene = _shaped(6, lambda x, noise: 5 + 2 * x + noise + 14 * (np.arange(len(x)) == 8), 18)
    return opened_at(scene, "diagnostics", "influence")


def far_point() -> Scene:
    x = np.linspace(1, 6, 14)
    scene = _made_up(np.append(x, 18), np.append(3 + 1.5 * x + _rng(9).normal(0, 0.9, 14), 6))
    return opened_at(replace(scene, look=Look(View(0, 20, 0, 20))), "diagnostics", "influence")


def five_from_a_line() -> Scene:
    return opened_at(drawn_from(Scene(), Truth(n=5, sigma=2.0), 2_000), "sampling", "divisor")


def eight_from_a_wave() -> Scene:
    scene = drawn_from(Scene(), Truth("sine", (10.0, 5.0, 12.0), sigma=1.8, n=8, seed=19))
    return opened_at(
        replace(scene, look=Look(View(-0.6, 10.6, -2, 24))),
        "overfitting",
        "errors",
        **{"overfitting.show_unseen": False},
    )


def retest() -> Scene:
    """Makes pairs of scores that are the same ability plus fresh luck, so nobody gets better or worse."""
    rng = _rng(16)
    first, second = (rng.normal(60, 9, 60) + rng.normal(0, 7.5, (2, 60))).round()
    scene = with_place(_made_up(first, second, "Test", "Retest"), ColumnOption("other-fits.cut"), 70)
    return opened_at(scene, "other-fits", "two-regressions", **{"other-fits.pick": True})


def spring() -> Scene:
    load, uncertainty = np.arange(1.0, 10), [1.0, 0.9, 1.2, 1.0, 1.5, 1.4, 3.0, 4.0, 4.5]
    scene = _made_up(load, [6.7, 7.2, 10.9, 11.3, 15.1, 14.8, 21.4, 18.1, 27.9], "Load (N)", "Length (cm)")
    table = scene.data.table.with_column(2, Column("Uncertainty (cm)", Cells.of(uncertainty)))
    scene = with_data(scene, table=table, roles=replace(scene.data.roles, uncertainty=2))
    return opened_at(replace(scene, look=Look(View(0, 10, 2, 34))), "other-fits", "error-bars")


PENDULUM_AXES = Axis("Length (m)"), Axis("Ten swings (s)")


def as_pendulum_lab(timings: Scene) -> Scene:
    """Plots the squared period against the length, and derives g. The timings have the `PENDULUM_AXES`."""
    scene = set_axis_column(add_column(timings, "Period² (s²)", "([Ten swings]/10)^2"), "y", 2)
    return replace(scene, derived=(DerivedNumber("g", "4pi^2/slope", "m/s²"),))


def pendulum() -> Scene:
    length = np.array([0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0])
    ten_swings = (20 * np.pi * np.sqrt(length / 9.81) + _rng(5).normal(0, 0.15, len(length))).round(1)
    timings = Data.of(length, ten_swings, axes=PENDULUM_AXES, origin=SIMULATED)
    caption = "The slope is 4π²/g, so g = {g} ± {g.se} m/s². Drag a point: which timings matter most to g?"
    return as_pendulum_lab(Scene(timings, caption=caption))


def wiggles() -> Scene:
    scene = drawn_from(Scene(model=Model(12)), Truth("sine", (10.0, 5.0, 12.0), sigma=1.8, n=15, seed=19))
    return opened_at(replace(scene, look=Look(View(-0.6, 10.6, -2, 24))), "overfitting", "penalty")


def faint_slope() -> Scene:
    sleep = np.linspace(5, 9, 14) + _rng(2).uniform(-0.15, 0.15, 14)
    score = 55 + 2.4 * sleep + _rng(7).normal(0, 6, 14)
    return opened_at(_made_up(sleep, score.round(), "Sleep (hours)", "Quiz score"), "inference")


def standards() -> Scene:
    iron = np.arange(0.0, 11, 2).repeat(2)
    absorbance = (0.02 + 0.085 * iron + _rng(3).normal(0, 0.022, len(iron))).round(3)
    axes = Axis("Iron (mg/L)"), Axis("Absorbance")
    scene = Scene(Data.of(iron, absorbance, axes=axes, origin=SIMULATED))
    return opened_at(with_readings(scene, (0.571, 0.612, 0.594)), "inference", "from-y")
