"""The line that inference is about, and the t test of its slope."""

from dataclasses import dataclass, replace

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.numbers import show, show_level, show_percent
from core.base.undefined import Undefined, Value, representable
from core.document.scene import Scene
from core.fitting.fit import Fit
from core.fitting.simpson import spread_of
from core.fitting.terms import Term
from core.topics.inference.settings import null_slope_of

LINES_ONLY = Undefined(tr("This is for straight lines only: at another degree there is no single slope."))
# Translators: “Other fits > Error bars” names a topic and its step.
UNWEIGHTED = tr("This ignores the error bars. Other fits > Error bars has the fit that weighs them.")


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


def _meaning_of(p: float, null: str) -> str:
    if p < 1e-4:
        return tr(
            "If the model holds and the true slope were {null}, under 0.01% of samples would give a slope at least "
            "this far from it.",
            null=null,
        )
    return tr(
        "If the model holds and the true slope were {null}, about {percentage} of samples would give a slope at least "
        "this far from it.",
        null=null,
        percentage=show_percent(p) if p >= 1e-3 else f"{p:.2%}",
    )


@dataclass(frozen=True)
class SlopeTest:
    null: float
    slope: Term
    t: Value
    p: Value
    level: float

    @property
    def sentence(self) -> str:
        """Words that say what p means, and claim no more than that."""
        if isinstance(self.p, Undefined) and isinstance(self.t, Undefined):
            return self.t.reason
        p, null = self.p if isinstance(self.p, float) else 0.0, show(self.null, 6)
        level = show_level(1 - self.level)
        if p < 1 - self.level:
            verdict = tr("At the {level} level, these data count against {null}.", level=level, null=null)
        else:
            verdict = tr(
                "At the {level} level, these data neither rule out {null} nor prove it.", level=level, null=null
            )
        return f"{_meaning_of(p, null)} {verdict}"


def slope_test(analysis: Analysis) -> SlopeTest:
    """Tests the slope against the scene's null slope, or against 0 if it has none."""
    null, slope = null_slope_of(analysis.scene) or 0.0, slope_term(analysis)
    gap = (
        slope
        if isinstance(slope.estimate, Undefined)
        else replace(slope, estimate=representable(slope.estimate - null))
    )
    return SlopeTest(null, slope, gap.t, gap.p, analysis.level)
