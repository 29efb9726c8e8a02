"""What is selected, hovered or held, as marks on the canvas and as words."""

from core.base.bidi import isolated
from core.base.numbers import show, show_point
from core.document.points import Block
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.picture import Picture
from gui.drawing.markers import Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.step import Step

_MOST_RINGS = 600


def point_words(session: Session, step: Step, point: Block) -> list[str]:
    """A few short lines about one point."""
    analysis = session.analysis
    scene, fit = analysis.scene, analysis.fit
    x, y = float(point.x[0]), float(point.y[0])
    group = scene.groups[point.group[0]]
    lines = [isolated(group.name)] if scene.grouped else []
    view = session.view
    lines.append(f"x {show_point(x, scene.x_axis, view.width)},  y {show_point(y, scene.y_axis, view.height)}")
    if isinstance(fit, Fit):
        lines.append(f"residual {show(float(fit.residuals(point.x, point.y)[0]), 3)}")
    return lines + (step.about_point(x, y) if point.included[0] and group.included else ["left out of the fit"])


def paint_marks(sketch: Sketch, session: Session, picture: Picture, step: Step) -> None:
    style, hold, points = picture.style, session.hold, session.analysis.scene.points
    ring = Marker(theme().accent, size=style.size + 8, hollow=True)
    held_alone = hold is not None and len(hold.rows) == 1
    if len(session.selection) and not held_alone:
        ids = session.selection[:: 1 + len(session.selection) // _MOST_RINGS]
        sketch.markers(*style.placed(session.points_now(points.rows_of(ids))), ring)
        if len(ids) < len(session.selection):
            sketch.labels.remark(f"{len(session.selection):,} points selected; some are ringed")
    if hold and held_alone:
        point = hold.carried(hold.points)
    elif session.hover is None or hold or not len(point := points.take(points.rows_of([session.hover]))):
        return
    x, y = (float(values[0]) for values in style.placed(point))
    fit = picture.analysis.fit
    on_curve = fit.at(x) if isinstance(fit, Fit) else None
    if isinstance(on_curve, float):
        sketch.line(x, y, x, on_curve, Stroke(theme().error))
    sketch.markers(x, y, ring)
    # Away from the curve and the nearer edge, so that it hides neither.
    below = isinstance(on_curve, float) and y < on_curve
    side = 2.0 if x < sketch.view.left + 0.75 * sketch.view.width else -2.0, 1.5 if below else -1.5
    sketch.labels.put(x, y, "\n".join(point_words(session, step, point)), theme().ink, side)
