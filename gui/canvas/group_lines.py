"""Each group's own line, for comparing a few series outside Simpson's paradox, which draws its own."""

from core.base.undefined import Undefined
from core.document.scene import Scene
from core.document.showing import GROUP_LINES, is_shown
from core.fitting.fit import Fit
from core.results.quantity import Sentence
from core.results.table import ResultTable
from core.topics.fit.groups import GROUPS
from gui.base.theme import theme
from gui.canvas.curves import draw_fit
from gui.drawing.sketch import Sketch, Stroke
from gui.session.background import results_of
from gui.session.session import Session
from gui.steps.layer import Layer
from gui.steps.step import CanvasSetup

_MOST_GROUPS = 6


def offers_group_lines(scene: Scene) -> bool:
    """The lines are in the Data topic. They stay in the others while a derived number comes from a group's fit."""
    topic, is_used = scene.look.topic, any("group[" in each.formula for each in scene.derived)
    return (
        scene.grouped and 1 < len(scene.groups) <= _MOST_GROUPS and topic != "simpson" and (topic == "data" or is_used)
    )


class GroupLines(Layer):
    bends = True

    def __init__(self, session: Session, stage: CanvasSetup) -> None:
        self._session, self._analysis, scene = session, stage.analysis, stage.analysis.scene
        self._is_shown = offers_group_lines(scene) and is_shown(scene, GROUP_LINES)

    def captions(self) -> list[tuple[list[str], str]]:
        """A figure has no card, so its head gives the equations that the card has on show."""
        tables = results_of(self._session).on_show(GROUPS) if self._is_shown else ()
        rows = (row for table in tables if isinstance(table, ResultTable) for row in table.rows)
        return [
            ([f"{row.label}:", *equation.pieces], theme().group_colour(self._analysis.scene.groups[row.group or 0]))
            for row in rows
            if isinstance(equation := row.cells[0].sources[0], Sentence) and not isinstance(equation.words, Undefined)
        ]

    def paint_curves(self, sketch: Sketch) -> None:
        """A straight line goes on faintly past its group's points, since labs read where it meets the axes."""
        if not self._is_shown:
            return
        for group, fit in zip(self._analysis.scene.groups, self._analysis.group_fits, strict=True):
            if isinstance(fit, Fit):
                colour = theme().group_colour(group)
                if fit.model.degree == 1:
                    draw_fit(sketch, fit, Stroke(colour, 1.2, opacity=0.45))
                draw_fit(sketch, fit, Stroke(colour, 2.4), *fit.reach)
