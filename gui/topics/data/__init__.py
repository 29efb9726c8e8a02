"""The Data topic: the points as a table, and edits to a whole axis."""

from functools import partial

from core.analysis.analysis import Analysis
from core.document.scene import Scene
from core.editing import transforms
from core.fitting.simpson import spread_of
from gui.session.session import Edit, Session
from gui.steps.step import Step
from gui.topics.data.table import PointsTable
from gui.widgets.layout import button, row


def _centred(scene: Scene) -> Scene:
    rows = Analysis(scene).rows
    mean, deviation = (spread_of(rows).mean_x, spread_of(rows).root_sxx / rows.n**0.5) if rows.n else (0.0, 0.0)
    return transforms.centred(scene, transforms.centre_for(mean, deviation, scene.x_axis))


_EDITS: tuple[tuple[str, Edit, str], ...] = (
    ("Swap x and y", transforms.swapped, "Predict x from y instead. It is not the same line."),
    (
        "Centre x",
        _centred,
        "Subtract a round number near the mean of x. A line keeps its slope, and its intercept becomes ŷ there.",
    ),
    ("Log x", lambda scene: transforms.logged(scene, "x"), "Replace x by its natural logarithm."),
    (
        "Log y",
        lambda scene: transforms.logged(scene, "y"),
        "Replace y by its natural logarithm. Steady growth becomes a line.",
    ),
)


class TableStep(Step):
    try_this = "drag one point far away and watch σ̂² grow."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = PointsTable(session)
        self.buttons = {name: button(name, partial(session.edit, name, change), tip) for name, change, tip in _EDITS}
        self.lay_out(self.extra(row(*self.buttons.values(), spacing=4)), (self.table, 1))

    def show_numbers(self) -> None:
        self.table.refresh()


STEPS: dict[str, type[Step]] = {"table": TableStep}
