"""The documents that the walk is made on."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from core.base.limits import MAX_DEGREE, MAX_GROUPS, MAX_SCENE_POINTS, MAX_SCENES
from core.document.data import Data
from core.document.derived import DerivedNumber
from core.document.origin import Imported
from core.document.recipe import Condition
from core.document.scene import Document, Question, Scene
from core.document.worksheet import Master, SheetQuestion, Solution
from core.editing.columns import set_axis_column, set_filter, set_label_column
from core.editing.edits import framed, with_data
from core.fitting.model import Model
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.data.formulas import add_column
from core.topics.simpson.adjusting import with_adjusting_column
from gui.topics import with_named_topic
from scripts.driver import STEPS
from scripts.made_up import cloud


def lecture(points, groups, degree, scenes):
    """Scenes on one table, with formulas and live numbers in their texts. The first asks a worksheet's question."""
    rng = np.random.default_rng(17)
    group = rng.integers(groups, size=points)
    x = rng.gamma(4, size=points) + 6 * group / groups
    y = np.sin(x) + 0.4 * x - 5 * group / groups + rng.standard_t(5, points)
    data = Data.of(x, y, group, tuple(f"Site {index}" for index in range(groups)), origin=Imported())
    first = framed(set_label_column(Scene(data, Model(degree)), data.roles.group))
    rest = (
        replace(
            first,
            name=f"Scene {number}",
            model=Model(max(1, degree - number % 3)),
            caption=rf"With {{n}} points, $\hat\sigma^2 = \frac{{RSS}}{{n - {number}}}$ is **not** the estimate.",
            question=Question(r"What happens to $\sum_i (y_i - \hat y_i)^2$?", "It falls.") if number % 2 else None,
        )
        for number in range(2, scenes + 1)
    )
    return _as_worksheet(first, *rest)


def logbook(points, groups, degree, scenes):
    """An imported table: times, a name and an uncertainty for each row, and a filter. Each scene opens another step."""
    rng = np.random.default_rng(18)
    times = (np.datetime64("2019-03-01T00:00:00") + np.cumsum(rng.integers(1, 120, points))).astype(str)
    level, error = np.exp(rng.normal(np.linspace(1, 3, points), 0.3)), rng.uniform(0.1, 2, points)
    cells = times, level.round(4), range(points), rng.zipf(1.3, points) % groups, error.round(2)
    rows = map("{},{},Reading {},Probe {},{}\n".format, *cells)
    table = table_from_text("time,level,name,probe,error\n" + "".join(rows))
    first = to_scene(table, ReadOptions(group="probe")).scene
    first = with_data(first, roles=replace(first.data.roles, label=2, uncertainty=4))
    first = framed(replace(set_filter(first, (Condition(4, "<", 1.99),)), model=Model(degree)))
    steps = islice(cycle(STEPS), 1, scenes)
    return _as_worksheet(first, *(replace(with_named_topic(first, step), name=step) for step in steps))


def filtered_scenes():
    """As many scenes as a document holds, which each keep other rows of one table of a million."""
    first = lecture(MAX_SCENE_POINTS, 4, 1, 1).scenes[0]
    cuts = np.quantile(first.points.all.y, np.linspace(0.99, 0.5, MAX_SCENES)).tolist()
    filtered = (replace(first.data, where=(Condition(first.data.roles.y, "<", cut),)) for cut in cuts)
    return Document.of(
        *(replace(first, data=data, name=f"Scene {n}", questions=()) for n, data in enumerate(filtered, 1))
    )


def lab_scenes(points):
    """Returns the scenes of a lab that add work to a drag, by name, each with the step to show it in."""
    formulas = {"g": "4*pi^2/slope", "root": "-intercept/slope", "ratio": "g/root", "size": "ln(abs(g))", "v": "g^2"}
    derived = tuple(DerivedNumber(name, formula) for name, formula in formulas.items())
    plain = cloud(points)
    third = len(plain.data.table.columns)
    computed = set_axis_column(add_column(plain, "z", "y + sqrt(abs(x))"), "y", third)
    adjusted = with_adjusting_column(add_column(plain, "z", "x + 3*sin(5*x)"), third)
    return {
        "five derived numbers": (replace(cloud(points, 3), derived=derived), "data"),
        "computed column": (framed(computed), "data"),
        "adjusting": (adjusted, "simpson"),
    }


def _as_worksheet(first, *rest):
    asked = SheetQuestion("q1", "number", "What is the RSS?", solution=Solution("rss"))
    return replace(Document.of(replace(first, questions=(asked,)), *rest), master=Master("0" * 32))


DOCUMENTS = {
    "small": lambda: lecture(1_000, 4, 2, 12),
    "worst": lambda: lecture(MAX_SCENE_POINTS, MAX_GROUPS, MAX_DEGREE, MAX_SCENES),
}
OTHERS = {
    "small logbook": lambda: logbook(1_000, 7, 1, 20),
    "worst logbook": lambda: logbook(MAX_SCENE_POINTS, MAX_GROUPS, MAX_DEGREE, MAX_SCENES),
}
