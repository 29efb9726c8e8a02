"""The Data topic: the points as a table, and edits to a whole axis."""

from functools import partial

from core.document.scales import Scale
from core.editing import columns
from gui.session.session import Edit, Session
from gui.steps.step import Step
from gui.topics.data.table import PointsTable
from gui.widgets.layout import button, row

_EDITS: tuple[tuple[str, Edit, str], ...] = (
    ("Swap x and y", columns.swapped, "Predict x from y instead. It is not the same line."),
    (
        "Centre x",
        lambda scene: columns.centred(scene, "x"),
        "Subtract a round number near the mean of x. A line keeps its slope, and its intercept becomes ŷ there.",
    ),
    ("Log x", lambda scene: columns.set_scale(scene, "x", Scale("ln")), "Replace x by its natural logarithm."),
    (
        "Log y",
        lambda scene: columns.set_scale(scene, "y", Scale("ln")),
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
