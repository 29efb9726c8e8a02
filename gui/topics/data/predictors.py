"""Predictors: y against every other column, to pick one for x."""

from contextlib import suppress
from functools import partial

from core.analysis.analysis import Analysis
from core.base.bidi import isolated
from core.base.language import tr
from core.base.limits import RefusedError
from core.library.example_list import PENGUINS
from core.results.results import Results
from core.results.work import CATCHING_UP
from core.topics.data.columns import predictors_sentence, predictors_to_show
from core.topics.data.predictors import Predictor, candidates_of
from core.topics.data.summary import is_slow
from gui.session.columns import choose_axis
from gui.session.session import Session
from gui.session.shown_columns import ShownColumns
from gui.steps.example import example_button
from gui.steps.parts import named
from gui.steps.step import Step
from gui.topics.data.more_columns import MoreColumns
from gui.topics.data.tiles import Tiles, r_words
from gui.widgets.controls import Binding, Choice
from gui.widgets.layout import Scroller, row
from gui.widgets.text import Label


class PredictorsStep(Step):
    title = tr("Predictors")
    try_this = tr("Look for a plot whose r hides a curve or an outlier.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        choose = partial(choose_axis, session, self, "x")
        self.tiles = Tiles(choose)
        self.subject = self._scroller = named("predictors", Scroller(self.tiles))
        self.subject.setAccessibleName(tr("Predictors"))
        self.about = Label(wrap=True)
        self.chooser = Choice(tr("Predictor"), Binding(lambda: session.scene.data.roles.x, choose), {})
        self._choice = row(Label("x", "muted"), (self.chooser, 1))
        self.example = example_button(self, tr("Open the penguins"), PENGUINS)
        self._shown = ShownColumns.of(session)
        self.more = self.synced(MoreColumns(session, lambda each: each.kind != "text"))
        self.lay_out(words=self.about, choice=self._choice, more=self.more, example=row(self.example, None))

    def _predictors(self) -> list[Predictor]:
        """During a drag the small plots follow the points where that is quick, but they keep their places."""
        hold, shown = self.session.hold, self._shown.indexes
        if not hold:
            return predictors_to_show(self.results, shown)
        moved = {}
        if not is_slow(self.analysis.scene.data):
            with suppress(RefusedError):
                moved = {each.column: each for each in predictors_to_show(Results(Analysis(hold.scene)), shown)}
        return [moved.get(each.column, each) for each in self.tiles.predictors]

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
            self.about.setText(tr("A presentation shows only the columns in use. Show others to compare them."))
        elif not has_choice:
            self.about.setText(tr("Comparing predictors takes a table with more columns of numbers."))
        elif not predictors:
            self.about.setText(CATCHING_UP)
        else:
            self.about.setText(predictors_sentence(self.results).text)
