"""When a line misleads."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.document.compared import Compared
from core.document.scene import Scene
from core.document.showing import ENLARGED
from core.document.view import View
from core.editing.edits import change_points, set_degree, with_view
from core.library import examples
from core.topics.diagnostics.r_squared import TURNED
from scripts.lessons.staging import labelled, made_up, pinned, showing, told

_SUMMARY = "equation slope n sigma2_unbiased r_squared"
"""Compare lists a number only if its scene has it on show."""


def _r_squared() -> Scene:
    at = "diagnostics/r-squared"
    six = made_up([2, 3.5, 5, 6.5, 8, 9.5], [2.6, 2.4, 5.6, 4.2, 7.8, 7.4], View(0, 11.5, 0, 10))
    return told(
        showing(six, at, "turn numbers/sums.total numbers/squares.area", "curve"),
        showing(TURNED.set(six, 1.0), at, "turn numbers", "curve"),
        "What R² means",
        r"Without $x$, the best guess is $\bar{y}$, and its squares have area TSS. The line shrinks them to RSS:"
        r"$$R^2 = 1 - \mathrm{RSS} / \mathrm{TSS}$$",
        "slide part of the way from the mean to the fit.",
        "What share of the area will be gone when the line reaches the fit?",
        "The share {r_squared}, and that is $R^2$. The squares about the fit still have area {rss}.",
        "Take guesses: a half, three quarters? Point out that one square can grow while the total shrinks. R² is 1 "
        "when no square is left, and 0 when the best line is the level one. Drag points to get near each.",
    )


def _anscombe() -> Iterator[Scene]:
    first, second, third, fourth = (replace(each, id=at) for at, each in enumerate(examples.anscombe(), 1))
    at = "diagnostics/residuals"
    yield told(
        showing(first, at, _SUMMARY),
        showing(first, at, f"{_SUMMARY} residuals"),
        "Anscombe I",
        "A fit is often reported by a few numbers, such as its slope, {slope}, and $R^2 = {r_squared}$.",
        "drag a point away from the line, and watch R².",
        "A line suits these points. What should a plot of their residuals look like?",
        "A shapeless band around zero. This is the picture that the numbers make us imagine.",
        "Anscombe made four small data sets in 1973. Write this one's slope and R² on the board, and leave them there. "
        "Drag freely: the comparison in scene 6 uses the sets as prepared.",
    )
    yield told(
        showing(second, at, _SUMMARY),
        showing(set_degree(second, 2), at, _SUMMARY.replace("slope", "slope powers intercept")),
        "Anscombe II",
        "Other points, yet the same line and the same $R^2$. It is tempting to call the missing third noise.",
        "look at which side of the line each point is on.",
        "How much of what the line misses is really noise?",
        "Almost none. A parabola passes through the points: the line was the wrong shape.",
        "The sticks run below, above and below again, which noise would rarely do. A middling R² can mean much noise "
        "or a wrong model, and the number cannot say which.",
    )
    at, odd = "diagnostics/influence", third.points.all.y.argmax(keepdims=True)
    marked = labelled(third, "this point", (-4, 0.3), int(third.points.all.ids[odd[0]]))
    yield told(
        showing(marked, at, _SUMMARY),
        showing(
            pinned(change_points(marked, odd, included=False), third, "With it: slope {pin[1].slope}"), at, _SUMMARY
        ),
        "Anscombe III",
        "The same line again. Least squares punishes a large miss so hard that one point can tilt it.",
        "drag the marked point up and down.",
        "What is the slope without the marked point?",
        "{slope}, and the other ten then lie almost exactly on the line.",
        "Have them lay a pen along the ten points first. Leaving a point out needs a reason, such as a slip in typing, "
        "and must be reported. Select a point and press X to leave it out or bring it back.",
    )
    lone = fourth.points.all.x.argmax(keepdims=True)
    its_id, dropped = int(fourth.points.all.ids[lone[0]]), change_points(fourth, lone, y=4.0)
    yield told(
        showing(labelled(fourth, "this point", (-4, 0.6), its_id), at, _SUMMARY),
        showing(
            pinned(labelled(dropped, "this point", (-2.5, 3.2), its_id), fourth, "Before: slope {pin[1].slope}"),
            at,
            _SUMMARY,
        ),
        "Anscombe IV",
        "The same line once more. Ten points share one $x$, and the marked one has no residual at all.",
        "drag one of the ten up and down.",
        "What will the line do if the marked point drops to y = 4?",
        "Follow it all the way: the slope becomes {slope}. That one point decides it.",
        "Without the lone point there is only one x, and so no slope. Its residual is 0 wherever it goes, so a search "
        "for large residuals would never find it.",
    )
    at, together = "diagnostics/compare", replace(first, id=5, compared=Compared(scenes=(1, 2, 3, 4)))
    together = ENLARGED.set(together, f"{at}/comparison")
    yield told(
        showing(together, at, "comparison"),
        showing(together, at, "comparison numbers"),
        "All four together",
        "A good fit, a curve, an outlier and a lone point. A line is a fair summary of only one of them.",
        "click a plot to go back to its scene.",
        "Which of n, the slope, σ̂² and R² would tell them apart?",
        "None: they agree to two decimals. Plot the data before you trust a number.",
        "The means and variances of x and of y agree too. Ask how often a paper shows the table and not the plot.",
    )


def _far_from_the_data() -> Iterator[Scene]:
    at, far = "diagnostics/influence", examples.far_point()
    without = change_points(far, np.array([len(far.points) - 1]), included=False)
    by_leverage = {"diagnostics.size_by": "leverage"}
    yield told(
        showing(far, at, "drawing", "influence/ghost", **by_leverage),
        showing(pinned(without, far, "With it: slope {pin[1].slope}"), at, "drawing", **by_leverage),
        "Leverage",
        "A point's *leverage* is its pull on the line, drawn here as a halo. It depends on $x$ alone:"
        r"$$h_i = \frac{1}{n} + \frac{(x_i - \bar{x})^2}{S_{xx}}$$",
        "drag a point of the cluster to the right, and watch its halo.",
        "The far point misses the line no more than others do. Would leaving it out matter?",
        "The slope goes from {pin[1].slope} to {slope}. The point had pulled the line towards itself, which hid its "
        "miss.",
        "Think of a seesaw balanced at the mean of x. Leverage is the chance to do harm; a point that also disagrees "
        "with the rest has influence. Cook's distance, in this step, measures both. After the reveal, point at any "
        "point to see the line without it.",
    )
    at = "diagnostics/bands"
    census = with_view(examples.census(), View(1780, 2060, -20, 480))
    fifth = with_view(set_degree(census, 5), View(1780, 2060, -120, 1250))
    yield told(
        showing(census, at),
        showing(pinned(fifth, census, "Degree {pin[1].degree}"), at),
        "Beyond the data",
        "This curve follows the US census up to 1970, with $R^2 = {r_squared}$. For 2050 it forecasts "
        "{prediction@2050} million.",
        "after the reveal, go on to degrees 6 and 7.",
        "Degree 5 fits the past even better than degree 2. Will its forecast be about the same?",
        "No. The curve on show forecasts {prediction@2050} million. Curves that agree on the data can part company "
        "beyond them, and $R^2$ gives no warning.",
        "Note the parabola's forecast before the reveal. Degree 7 forecasts fewer than no people. A prediction "
        "interval would not save us, as it assumes that the chosen curve is right.",
    )


def scenes() -> list[Scene]:
    return [_r_squared(), *_anscombe(), *_far_from_the_data()]
