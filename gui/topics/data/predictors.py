"""Predictors: y against every other column, to pick one for x."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.analysis.analysis import HIDDEN
from core.base.bidi import isolated
from core.base.limits import RefusedError
from core.base.undefined import Undefined
from core.document.conceal import withheld
from core.library.examples import PENGUINS
from core.topics.data.predictors import Predictor, candidates_of, predictors_of
from core.topics.data.summary import is_slow
from gui.session.columns import choose_axis
from gui.session.deferred import CATCHING_UP, Deferred
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.steps.step import Step
from gui.topics.data.more_columns import MoreColumns
from gui.topics.data.tiles import Tiles, r_words
from gui.widgets.controls import Choice, Tie
from gui.widgets.layout import Scroller, button, row
from gui.widgets.text import Label


class PredictorsStep(Step):
    title = "Predictors"
    try_this = "look for a plot whose r hides a curve or an outlier."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: Deferred[list[Predictor]] = Deferred(session, self)
        choose = partial(choose_axis, session, self, "x")
        self.tiles = Tiles(choose)
        self.subject = self._scroller = Scroller(self.tiles)
        self.subject.setAccessibleName("Predictors")
        self.about = Label(wrap=True)
        self.chooser = Choice("Predictor", Tie(lambda: session.scene.data.roles.x, choose), {})
        self._choice = row(Label("x", "muted"), (self.chooser, 1))
        self.example = button("Open the penguins", lambda: session.wants_example.emit(PENGUINS))
        self._shown = ShownColumns.of(session)
        self.more = self.synced(MoreColumns(session, lambda each: each.kind != "text"))
        self.lay_out(words=self.about, choice=self._choice, more=self.more, example=row(self.example, None))

    def _predictors(self) -> list[Predictor]:
        """None that are out of date: they might be of other columns, or of a fit that has since been hidden."""
        scene, hold, reason = self.analysis.scene, self.session.hold, HIDDEN if self.analysis.fit_hidden else None
        slow, find = is_slow(scene.data), partial(predictors_of, among=self._shown.indexes)
        if hold:
            with suppress(RefusedError):
                # They follow a drag where that is quick, but keep their places.
                moved = {} if slow else {each.column: each for each in find(withheld(hold.scene), reason)}
                return [moved.get(each.column, each) for each in self.tiles.predictors]
            return self.tiles.predictors
        whatever_x = replace(scene.data, roles=replace(scene.data.roles, x=0, label=None), named=())
        key = whatever_x, tuple(candidates_of(scene, self._shown.indexes)), reason
        found = self._found.current(key, partial(find, scene, reason), slow)
        return [] if isinstance(found, Undefined) else found

    def show_numbers(self) -> None:
        scene = self.analysis.scene
        has_choice = len(candidates_of(scene, self._shown.indexes)) > 1
        predictors = self._predictors() if has_choice else []
        self.tiles.show_predictors(predictors, scene.data.roles.x)
        if self.session.hold:
            return
        self._scroller.setVisible(has_choice)
        self._choice.setVisible(bool(predictors))
        self.example.setVisible(not has_choice and not self.more.offered)
        self.chooser.offer({each.column: f"{isolated(each.name[:40])}   {r_words(each)}" for each in predictors})
        self.chooser.sync()
        if not has_choice and self.more.offered:
            self.about.setText("A presentation shows only the columns in use. Show others to compare them.")
        elif not has_choice:
            self.about.setText("Comparing predictors takes a table with more columns of numbers.")
        elif not predictors:
            self.about.setText(CATCHING_UP)
        else:
            order = "" if self.analysis.fit_hidden else ", the strongest straight-line relation first"
            self.about.setText(
                f"{isolated(scene.y_axis.name[:80])} against each column{order}. Click a plot to use it as x."
            )
