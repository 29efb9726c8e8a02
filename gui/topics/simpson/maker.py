"""This step has sliders that simulate grouped data."""

from typing import Any

from core.base.language import tr, trc
from core.document.options import Option
from core.topics.sampling.settings import LABEL as DRAW_LABEL
from core.topics.simpson import maker
from gui.base.theme import theme
from gui.drawing.text import widest
from gui.session.session import Session
from gui.topics.simpson.step import SimpsonStep
from gui.widgets.controls import Binding, Slider
from gui.widgets.layout import button, column
from gui.widgets.text import tooltip
from gui.widgets.wrapping import WrappingRow

_SLIDERS: tuple[tuple[str, Option[Any], float, str], ...] = (
    (tr("Groups"), maker.GROUPS, 1, tr("How many groups, of 20 points each.")),
    (tr("Slope within"), maker.SLOPE, 0.05, tr("The true slope inside every group.")),
    (tr("Offset between"), maker.OFFSET, 0.2, tr("How much higher the last group lies than the first.")),
    (
        trc("how widely x varies", "Spread"),
        maker.SPREAD,
        0.05,
        tr("How far x reaches to either side of a group's centre."),
    ),
    (tr("Noise"), maker.NOISE, 0.05, tr("The standard deviation of y about a group's true line.")),
)


def _stops(option: Option[Any], step: float) -> list[Any]:
    assert option.bounds is not None
    low, high = option.bounds
    return [type(option.default)(round(low + index * step, 2)) for index in range(round((high - low) / step) + 1)]


class MakerStep(SimpsonStep):
    title = tr("Simulate")
    try_this = tr("Find the offset at which the paradox begins.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        width = max(100, round(widest(*(name for name, *_ in _SLIDERS)) / theme().scale) + 6)
        self.sliders = {
            name: self.synced(Slider(name, self._making(option), _stops(option, step), tip, name_width=width))
            for name, option, step, tip in _SLIDERS
        }
        self.headline = self.sentence_view("verdict", wrap=False)
        seed = self._making(maker.SEED)
        self.draw = button(DRAW_LABEL, lambda: seed.write(seed.read() + maker.is_made(session.scene)))
        self._tools = column(*self.sliders.values(), spacing=0)
        self.lay_out(verdict=WrappingRow(self.headline, None, self.draw), sliders=self._tools)

    def _making(self, option: Option[Any]) -> Binding[Any]:
        def write(value: Any) -> None:
            self.simulate(maker.LABEL, lambda scene: maker.made(option.set(scene, value)))

        return Binding(lambda: self.session.get(option), write)

    def show_numbers(self) -> None:
        analysis = self.analysis
        if maker.is_made(analysis.scene):
            tip = tr("Draw new points with the next seed. These have seed {seed}.", seed=self.session.get(maker.SEED))
        else:
            tip = tr("Draw simulated points. Data of your own stay in their scene.")
        self.draw.setToolTip(tooltip(tip))
        for widget in (self._tools, self.draw):
            widget.setHidden(analysis.groups_hidden)
