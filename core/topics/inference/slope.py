"""The line that inference is about, and the t test of its slope."""

from dataclasses import dataclass, replace

from core.analysis.analysis import Analysis
from core.base.numbers import show, show_level, show_percent
from core.base.undefined import Undefined, Value, representable
from core.document.scene import Scene
from core.fitting.fit import Fit
from core.fitting.simpson import spread_of
from core.fitting.terms import Term
from core.topics.inference.settings import null_slope_of

LINES_ONLY = Undefined("This is for straight lines only: at another degree there is no single slope.")
UNWEIGHTED = "This ignores the error bars. Other fits > Error bars has the fit that weighs them."


def error_bar_notes(scene: Scene) -> list[str]:
    """Returns the note to put beside a least-squares test or interval if the points have error bars."""
    return [] if scene.data.roles.uncertainty is None else [UNWEIGHTED]


def line_of(analysis: Analysis) -> Fit | Undefined:
    return analysis.fit if analysis.scene.model.degree == 1 else LINES_ONLY


def slope_term(analysis: Analysis) -> Term:
    line = line_of(analysis)
    return analysis.terms(line)[-1] if isinstance(line, Fit) else Term(1, line, line, 0, line)


def pivot_of(line: Fit) -> tuple[float, float]:
    """Returns the point through which the best line of any given slope passes."""
    spread = spread_of(line.rows)
    return (spread.mean_x, spread.mean_y) if line.model.intercept else (0.0, 0.0)


@dataclass(frozen=True)
class SlopeTest:
    null: float
    slope: Term
    t: Value
    p: Value
    level: float

    @property
    def sentence(self) -> str:
        """A sentence that says what p means, and claims no more than that."""
        if isinstance(self.p, Undefined) and isinstance(self.t, Undefined):
            return self.t.reason
        p, null = self.p if isinstance(self.p, float) else 0.0, show(self.null, 6)
        often = "under 0.01%" if p < 1e-4 else f"about {show_percent(p) if p >= 1e-3 else f'{p:.2%}'}"
        verdict = f"count against {null}" if p < 1 - self.level else f"neither rule out {null} nor prove it"
        return (
            f"If the model holds and the true slope were {null}, {often} of samples would give a slope at least this "
            f"far from it, so at the {show_level(1 - self.level)} level these data {verdict}."
        )


def slope_test(analysis: Analysis) -> SlopeTest:
    """Tests the slope against the scene's null slope, or against 0 if it has none."""
    null, slope = null_slope_of(analysis.scene) or 0.0, slope_term(analysis)
    gap = (
        slope
        if isinstance(slope.estimate, Undefined)
        else replace(slope, estimate=representable(slope.estimate - null))
    )
    return SlopeTest(null, slope, gap.t, gap.p, analysis.level)
