"""What is selected, hovered or held, as marks on the canvas and as words."""

import numpy as np

from core.fitting.fit import Fit
from core.numbers import show, show_coordinate
from core.points import Block
from gui.canvas.picture import Picture
from gui.plotting.markers import Marker
from gui.plotting.sketch import Sketch
from gui.session import Session
from gui.theme import theme
from gui.topic import Topic

_MOST_RINGS = 600


def point_words(session: Session, topic: Topic, point: Block) -> list[str]:
    """A few short lines about one point."""
    analysis = session.analysis
    scene, fit = analysis.scene, analysis.fit
    x, y = float(point.x[0]), float(point.y[0])
    group = scene.groups[point.group[0]]
    lines = [group.name] if scene.grouped else []
    lines.append(f"x {show_coordinate(x, scene.x_axis)},  y {show_coordinate(y, scene.y_axis)}")
    if isinstance(fit, Fit):
        lines.append(f"residual {show(float(fit.residuals(point.x, point.y)[0]), 3)}")
    return lines + (topic.about_point(x, y) if point.included[0] and group.included else ["left out of the fit"])


def paint_marks(sketch: Sketch, session: Session, picture: Picture, topic: Topic) -> None:
    style, hold, points = picture.style, session.hold, session.analysis.scene.points
    ring = Marker(theme().accent, size=style.size + 8, hollow=True)
    if len(session.selection):
        ids = session.selection[:: 1 + len(session.selection) // _MOST_RINGS]
        origin = hold.start if hold else points
        rows = origin.rows_of(ids)
        x, y = style.placed(origin.take(rows))
        if hold:
            carried = hold.rows[np.minimum(np.searchsorted(hold.rows, rows), len(hold.rows) - 1)] == rows
            x, y = x + carried * hold.offset[0], y + carried * hold.offset[1]
        sketch.markers(x, y, ring)
        if len(ids) < len(session.selection):
            sketch.remark(f"{len(session.selection):,} points selected; some are ringed")
    if session.hover is None or (hold and len(hold.rows) > 1):
        return
    point = points.take(points.rows_of([session.hover]))
    if len(point):
        x, y = style.placed(point)
        fit = picture.analysis.fit
        if isinstance(fit, Fit):
            sketch.sticks(x, y, fit.curve(x), theme().error)
        sketch.markers(x, y, ring)
        # Away from the curve and the nearer edge, so that it hides neither.
        above = not isinstance(fit, Fit) or y[0] >= fit.curve(x)[0]
        side = 2.0 if x[0] < sketch.view.left + 0.75 * sketch.view.width else -2.0, -1.5 if above else 1.5
        sketch.label(x[0], y[0], "\n".join(point_words(session, topic, point)), theme().ink, side)
