"""The other fits as the window has them: at once where they are quick, and otherwise a little later."""

from core.analysis.wording import worded
from core.base.undefined import Undefined
from core.topics.other_fits.chosen import chosen_in
from core.topics.other_fits.estimator import Estimate, Estimator
from gui.base.theme import theme
from gui.drawing.sketch import Stroke
from gui.session.background import BackgroundRunner, results_of
from gui.session.deferred import CATCHING_UP, LATE
from gui.session.session import Session
from gui.session.shared import Shared
from gui.widgets.stat_table import CONTINUED, Cell, Row

_LONGEST_LINE = 46


class OtherFits(Shared):
    """One for each session, so that the canvas and the step share each result."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen = set(chosen_in(session.scene))
        session.changed.connect(self._stop_those_dropped)

    def _stop_those_dropped(self) -> None:
        if not self.session.dragging:
            before, self._chosen = self._chosen, set(chosen_in(self.session.scene))
            for estimator in before - self._chosen:
                BackgroundRunner.of(self.session).stop(estimator)

    def latest(self, estimator: Estimator) -> tuple[Estimate | Undefined, bool]:
        """Returns the latest estimate, and whether the points have changed since it was made."""
        return results_of(self.session).latest(estimator.job(self.session.analysis))

    def current(self, estimator: Estimator) -> Estimate | Undefined:
        found, stale = self.latest(estimator)
        return LATE if stale else found

    def equation(self, estimator: Estimator) -> list[str] | Undefined:
        """In pieces, between which a line may break."""
        found = self.current(estimator)
        equation = found if isinstance(found, Undefined) else found.equation
        return equation if isinstance(equation, Undefined) else worded(equation, self.session.scene.data).pieces

    def equation_rows(self, estimator: Estimator) -> list[Row]:
        return equation_rows(name_cell(estimator), self.equation(estimator))


def colour_of(estimator: Estimator) -> str:
    return theme().groups[estimator.colour]


def stroke_of(estimator: Estimator) -> Stroke:
    return Stroke(colour_of(estimator), 2.6, estimator.dashed)


def name_cell(estimator: Estimator) -> Cell:
    return Cell(estimator.name, estimator.about, bold=True, colour=colour_of(estimator))


def _lines(pieces: list[str]) -> list[str]:
    """Two terms to a line, so that the table keeps its height through a drag. Long terms get a line each."""
    pairs = [" ".join(pieces[start : start + 2]) for start in range(0, len(pieces), 2)]
    return pairs if max(map(len, pairs), default=0) <= _LONGEST_LINE else pieces


def equation_rows(name: Cell, pieces: list[str] | Undefined) -> list[Row]:
    """For a table of two left-aligned columns."""
    if isinstance(pieces, Undefined):
        return [[name, Cell(CATCHING_UP if pieces is LATE else f"— {pieces.reason}", pieces.reason, muted=True)]]
    return [[CONTINUED if place else name, Cell(line, " ".join(pieces))] for place, line in enumerate(_lines(pieces))]
