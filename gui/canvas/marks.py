"""What is selected, hovered or held, as marks on the canvas and as words."""

from core.base.axis import Axis
from core.base.bidi import isolated, one_line
from core.base.language import tr, trc, trn
from core.base.numbers import show, show_point
from core.base.undefined import representable
from core.document.options import SHOW_RESIDUALS
from core.document.original import places_in_own_units
from core.document.points import Block
from core.document.showing import CURVE, is_shown
from core.fitting.fit import Fit
from gui.base.theme import theme
from gui.canvas.picture import Picture
from gui.drawing.markers import selection_ring
from gui.drawing.sketch import Sketch, Stroke
from gui.session.session import Session
from gui.steps.step import Step

_MOST_RINGS = 600


def _in_own_units(session: Session, x: float, y: float) -> str:
    data, view = session.analysis.scene.data, session.view
    words = []
    for side, column, value, span in (("x", data.column("x"), x, view.width), ("y", data.column("y"), y, view.height)):
        words.append(f"{side} {show_point(value, column.axis, span if column.scale.kind == 'none' else abs(value))}")
    return ",  ".join(words)


def place_words(session: Session, point: Block) -> list[str]:
    """Returns lines that give a point's place in its own units and on any scales, and say if it was changed."""
    data, view = session.analysis.scene.data, session.view
    own = [values.item() for values in places_in_own_units(data, point)]
    sides = ("x", data.scale("x"), point.x, view.width), ("y", data.scale("y"), point.y, view.height)
    scaled = [
        f"{scale.written_around(side)} = {show_point(values.item(), Axis(side), span)}"
        for side, scale, values, span in sides
        if scale
    ]
    lines = [_in_own_units(session, *own), ",  ".join(scaled)]
    if session.on_stage:  # the point's mark and the bottom line already say that it was changed
        return lines
    if data.table.tracks_changes and point.ids[0] >= data.table.given_rows:
        lines.append(trc("a point", "added"))
    elif data.table.tracks_changes:
        given = [column.as_given.take(point.ids).item() for column in (data.column("x"), data.column("y"))]
        if given != own:
            lines.append(trc("a point", "moved from {coordinates}", coordinates=_in_own_units(session, *given)))
    return lines


def _tells_residual(session: Session, step: Step) -> bool:
    scene = session.analysis.scene
    has_plot = any(plot.objectName() == "residuals" for plot in step.plots_on_show)
    return is_shown(scene, CURVE) and (not session.on_stage or SHOW_RESIDUALS.of(scene) or has_plot)


def point_words(session: Session, step: Step, point: Block) -> list[str]:
    """Returns a few short lines about one point, for its label and for a screen reader."""
    analysis = session.analysis
    scene, fit = analysis.scene, analysis.fit
    group, (name,) = scene.groups[point.group[0]], scene.data.names_of(point.ids)
    lines = [isolated(one_line(name))]
    if scene.grouped and group.name != name:
        lines.append(isolated(group.name))
    lines += place_words(session, point)
    if isinstance(fit, Fit) and _tells_residual(session, step):
        value, scale = show(float(fit.residuals(point.x, point.y)[0]), 3), scene.data.scale("y")
        if scale.kind == "none":
            lines.append(tr("residual {value}", value=value))
        else:
            # Translators: {scale} is a formula, such as ln(y).
            lines.append(tr("residual {value} in {scale}", value=value, scale=scale.written_around("y")))
    is_fitted = point.included[0] and group.included
    lines += step.about_point(point.x.item(), point.y.item()) if is_fitted else [trc("a point", "left out of the fit")]
    return [line for line in lines if line]


def paint_marks(sketch: Sketch, session: Session, picture: Picture, step: Step) -> None:
    style, hold, points = picture.style, session.hold, session.analysis.scene.points
    ring = selection_ring(style.size)
    held_alone = hold is not None and len(hold.rows) == 1
    if len(session.selection) and not held_alone:
        ids = session.selection[:: 1 + len(session.selection) // _MOST_RINGS]
        sketch.markers(*style.placed(session.points_now(points.rows_of(ids))), ring)
        if len(ids) < len(session.selection):
            sketch.labels.remark(
                trn(
                    "{count} point selected; some are ringed",
                    "{count} points selected; some are ringed",
                    len(session.selection),
                )
            )
    if hold and held_alone:
        point = hold.carried(hold.points)
    elif session.hover is None or hold or not len(point := points.with_ids([session.hover])):
        return
    x, y = (float(values[0]) for values in style.placed(point))
    fit = picture.curve
    on_curve = fit.at(point.x.item() if style.original else x) if isinstance(fit, Fit) else None
    if style.original and isinstance(on_curve, float):
        on_curve = representable(float(picture.analysis.scene.data.signed_scale("y").inverse(on_curve)))
    if isinstance(on_curve, float) and _tells_residual(session, step):
        sketch.line(x, y, x, on_curve, Stroke(theme().error))
    sketch.markers(x, y, ring)
    # The label goes away from the curve and from the nearer edge, so that it hides neither.
    below = isinstance(on_curve, float) and y < on_curve
    side = 2.0 if x < sketch.view.left + 0.75 * sketch.view.width else -2.0, 1.5 if below else -1.5
    if isinstance(fit, Fit) and not style.original:
        sketch.labels.keep_off(along := sketch.across(step=12), fit.curve(along))
    sketch.labels.put_clear(x, y, "\n".join(point_words(session, step, point)), theme().ink, side)
