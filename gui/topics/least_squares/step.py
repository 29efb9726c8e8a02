"""The steps with a line of one's own share its handles, and its glide onto the best line."""

from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from core.base.language import tr
from core.base.limits import RefusedError
from core.document.conceal import FIT_LOCKED, with_hidden
from core.document.scene import Scene
from core.fitting.fit import Fit, NoFit
from core.topics.least_squares.guess_results import own_height, shown_curve
from core.topics.least_squares.own_curve import LABEL, OwnCurve
from core.topics.least_squares.wording import Wording, wording_of
from gui.base.theme import theme
from gui.drawing.frame import LegendEntry
from gui.drawing.markers import TRIANGLE, TRIANGLE_DOWN, Marker
from gui.drawing.sketch import Sketch, Stroke
from gui.plots.gesture import Gesture, HandleDrag, Pointer
from gui.session.session import Session
from gui.steps.layer import Handle
from gui.steps.step import Step
from gui.widgets.layout import button

_GLIDE_MS = 700


class OwnLineStep(Step):
    follows_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.show_best = button(
            tr("Move to best fit"), self._start_glide, tr("Glide your line onto the one with the least RSS.")
        )
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._glide_to)
        self._gliding: tuple[Scene, OwnCurve, Fit] | None = None

    @property
    def own(self) -> OwnCurve:
        return self.results.of(shown_curve)

    @property
    def wording(self) -> Wording:
        return wording_of(self.analysis.scene)

    def refresh(self) -> None:
        self.show_best.setEnabled(not FIT_LOCKED.of(self.analysis.scene))
        super().refresh()

    def _start_glide(self) -> None:
        session, start = self.session, self.own
        session.look(lambda scene: with_hidden(scene, "fit", False))
        fit = self.analysis.fit
        if isinstance(fit, NoFit):
            session.notice.emit(fit.reason)
            return
        self.glide.stop()
        self._gliding = session.scene, start, fit
        self.glide.start()

    def _glide_to(self, share: float) -> None:
        if self._gliding is None:
            return
        scene, start, fit = self._gliding
        if self.session.scene is not scene or self.session.hold:
            self._gliding = None
            self.glide.stop()
            if not self.session.hold:
                self.session.drop_preview()
        elif share < 1:
            with suppress(RefusedError):
                self.session.preview(start.towards(fit, share).stored_in(scene))
        else:
            self._gliding = None
            self.session.edit(tr("Move to best fit"), partial(start.towards(fit, 1.0).stored_in, from_fit=True))

    @property
    def own_stroke(self) -> Stroke:
        return Stroke(theme().own, 2.6)

    def legend(self) -> list[LegendEntry]:
        return [(self.wording.title, self.own_stroke)]

    def paint_over(self, sketch: Sketch) -> None:
        sketch.curve(self.own.at, self.own_stroke, sketch.across(step=4))
        for x, y in zip(self.own.x, self.own.y, strict=True):
            sketch.handle(x, y, theme().own)
        self._point_the_way(sketch)

    def _point_the_way(self, sketch: Sketch) -> None:
        """Draws an arrowhead at the edge of the view, if all of the curve is beyond it."""
        view, heights = sketch.view, self.own.at(sketch.across(step=4))
        above = bool((heights > view.top).all())
        if above or (heights < view.bottom).all():
            x, inset = view.centre[0], theme().px(12) * sketch.area.pixel[1]
            y = view.top - inset if above else view.bottom + inset
            sketch.markers(x, y, Marker(theme().own, TRIANGLE if above else TRIANGLE_DOWN, 14))
            sketch.labels.keep_off(np.array([x]), np.array([y]))
            phrase = self.wording.above if above else self.wording.below
            words = phrase(own_height(self.results).text())
            sketch.labels.put(x, y, words, theme().own, (0, 2 if above else -2))

    def handles(self) -> list[Handle]:
        own = self.own

        def moved_to(index: int, y: float, scene: Scene) -> Scene:
            return own.with_handle(index, y).stored_in(scene)

        places = zip(own.x.tolist(), own.y.tolist(), strict=True)
        return [Handle(x, y, partial(moved_to, index), LABEL) for index, (x, y) in enumerate(places)]

    def gesture_at(self, pointer: Pointer) -> Gesture | None:
        handle = min(self.handles(), key=lambda each: pointer.distance(each.x, each.y))
        at, hint = (handle.x, handle.y), self.wording.drag_hint
        if not pointer.on_handle(*at):
            return None
        return HandleDrag(self.session, pointer, at, lambda scene, _, y: handle.moved_to(y, scene), hint, LABEL)
