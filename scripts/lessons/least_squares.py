"""Least squares, likelihood and Simpson's paradox."""

from collections.abc import Iterator

import numpy as np

from core.document.conceal import with_hidden
from core.document.scene import Scene
from core.document.truth import Truth
from core.document.view import View
from core.editing.edits import change_points, with_marks, with_view
from core.library import examples
from core.topics.sampling.settings import drawn_from, with_truth_changed
from scripts.lessons.derivations import covariance_over_variance, normal_equations
from scripts.lessons.staging import fit_of, made_up, pinned, showing, told, with_own_line, with_own_line_on_the_fit


def _why_squares() -> Iterator[Scene]:
    six = made_up([1, 2.5, 4, 5.5, 7, 9], [3.1, 2.0, 5.5, 4.0, 7.8, 7.1], View(0, 10, 0, 10))
    at, guessed = "least-squares/guess", with_own_line(six, (2, 4), (8, 6))
    yield told(
        showing(with_hidden(guessed, "fit", True), at, "numbers/own.rss"),
        showing(guessed, at, "equation numbers"),
        "The squares",
        "Each residual is the side of a square. Least squares makes their total area least:"
        r"$$\mathrm{RSS} = \sum (y_i - \coef_0 - \coef_1 x_i)^2$$",
        "drag both handles of your line.",
        "How small can the total get?",
        "{rss}, and only one line gets there.",
        "A reminder of lesson 1. Let a volunteer steer. Then ask why squares, and not plain distances or fourth "
        "powers: this lesson gives two reasons.",
    )
    at, rows = "least-squares/surface", "surface numbers/own.rss numbers/intercept_derivative numbers/slope_derivative"
    yield told(
        showing(with_own_line(six, (2, 6), (8, 5.5)), at, rows, "curve"),
        showing(with_own_line_on_the_fit(six, 2, 8), at, rows),
        "The bottom of the bowl",
        r"Every line is one dot on a map of RSS. With residuals $e_i$, the map's slopes are"
        r"$$\frac{\partial\,\mathrm{RSS}}{\partial \coef_0} = -2 \sum e_i \qquad "
        r"\frac{\partial\,\mathrm{RSS}}{\partial \coef_1} = -2 \sum x_i e_i$$",
        "drag the dot downhill.",
        "What do the two derivatives read at the bottom?",
        r"Both are zero. Solving those two equations gives $\hat\coef_0 = {intercept}$ and $\hat\coef_1 = {slope}$.",
        "Read the rings as a hiker's map. The bottom is the one place that is level in both directions. The next scene "
        "solves the two equations.",
    )
    yield normal_equations()
    at, belled = "least-squares/likelihood", with_marks(guessed, sigma=1.0)
    yield told(
        showing(with_hidden(belled, "fit", True), at, "sigma numbers/log_likelihood"),
        showing(belled, at, "sigma numbers/log_likelihood log-likelihood", "likelihood/estimates"),
        "Gaussian likelihood",
        "Let each $y$ come from a bell centred on your line. The likelihood multiplies their heights at the points:"
        r"$$L = (\sigma \sqrt{2\pi})^{-n} \exp\left(-\frac{\mathrm{RSS}}{2\sigma^2}\right)$$",
        "move your line to raise log L.",
        "Does the most likely line depend on σ?",
        "No. At any σ, less RSS means more likelihood, so the least-squares line is always on top.",
        "The short red bars are the heights that get multiplied. The line enters L only through RSS. After the reveal, "
        "try to lift your curve above that of the best fit anywhere. This is the first reason for squares.",
    )
    best = with_own_line_on_the_fit(six, 2, 8)
    peak = fit_of(six).sigma_mle
    assert isinstance(peak, float)
    yield told(
        showing(with_marks(best, sigma=2.0), at, "rss n sigma numbers/log_likelihood", "curve"),
        showing(
            with_marks(best, sigma=peak), at, "rss n sigma numbers/log_likelihood numbers/peak log-likelihood", "curve"
        ),
        "The most likely σ",
        "Your line is now the best one. Narrow bells miss the points, and wide ones are low everywhere."
        r"$$\frac{\partial \log L}{\partial \sigma} = -\frac{n}{\sigma} + \frac{\mathrm{RSS}}{\sigma^3}$$",
        "slide σ, and watch log L.",
        "At which σ is that derivative zero?",
        r"Where $\sigma^2 = \mathrm{RSS} / n = {sigma2_mle}$, so at $\sigma = {sigma_mle}$.",
        "Let them solve it: multiply through by σ³. Point out that the peak lies left of the dashed line, which marks "
        "the root of RSS / (n − 2). That ratio is unbiased for σ², though its root is not quite unbiased for σ. Most "
        "likely and right on average are different aims.",
    )
    at, few = "least-squares/working", drawn_from(Scene(), Truth(n=4, sigma=2.0, seed=38))
    rows, plain = "formulas working/rss working/variances", {"least-squares.means": False}
    yield told(
        showing(few, at, rows, **plain),
        showing(with_truth_changed(few, n=200), at, rows, **plain),
        "Two estimates of σ²",
        r"RSS over $n - 2$ is *unbiased* for $\sigma^2$. RSS over $n$ is its *maximum likelihood* (ML) value.",
        "drag a point. Does their ratio change?",
        "With 4 points, one is twice the other. How much does the choice matter with 200?",
        "Hardly at all. Their ratio is $n / (n - 2)$, and with {n} points they are {sigma2_unbiased} and {sigma2_mle}.",
        "The true σ² is 4 on both sides. Statistics programs report the unbiased one. The choice matters when the "
        "number of coefficients is not small beside n.",
    )


def _without_gauss() -> Iterator[Scene]:
    at = "sampling/moments"
    skewed = drawn_from(Scene(), Truth(noise="skewed", sigma=4.0, n=20, redraw_x=True, seed=2))
    rows = "size numbers/covariance numbers/variance"
    yield told(
        showing(skewed, at, rows, "curve"),
        showing(skewed, at, f"{rows} numbers/ratio slope"),
        "Without Gaussian noise",
        r"This noise is skewed. Still, as long as $E(\noise \mid X) = 0$,"
        r"$$\coef_1 = \frac{\mathrm{Cov}(X, Y)}{\mathrm{Var}(X)} \qquad \coef_0 = E(Y) - \coef_1 E(X)$$",
        "raise n, and compare the two columns.",
        "Put the sample's values in place of the population's. Which line do you get?",
        "Exactly the least-squares line, here with slope {slope}. Nothing here assumed a Gaussian.",
        "The sample's Cov / Var is Sxy / Sxx, as the n cancels. This is the second reason for squares. The next two "
        "scenes show where the formula comes from.",
    )
    at, near = "least-squares/working", with_view(examples.five_points(), View(0, 12, 0, 14))
    far = change_points(near, np.arange(5), x=near.points.all.x + 5)
    rows = "formulas working/means working/slope-from-moments working/intercept"
    yield told(
        showing(near, at, rows),
        showing(pinned(far, near, "Before the shift"), at, rows),
        "Shifting X",
        r"Suppose that we measure $x$ from another zero, so that $X$ becomes $X + 5$.",
        "after the reveal, select all (Ctrl+A) and drag sideways.",
        "What happens to the slope, and to the intercept?",
        r"Cov and Var use only distances from the mean, so the slope stays {slope}. The intercept becomes {intercept}.",
        "Think of years counted from 2000 instead of from 0. This is why we may assume that E(X) = 0 in the next "
        "scene, and why an intercept far from the data means little.",
    )
    yield covariance_over_variance()


def _simpson() -> Iterator[Scene]:
    at, study, penguins = "simpson/verdict", examples.study_time(), examples.penguins()
    yield told(
        showing(with_hidden(study, "groups", True), at),
        showing(study, at),
        "Study time and grades",
        "Each point is a student. Their line has slope {slope}.",
        "after the reveal, drag a ring until the line for all students rises.",
        "So does studying lower your grade?",
        "No. In the easy class the slope is {group[Easy class].slope}, and in the hard class "
        "{group[Hard class].slope}. The hard class studies more and scores less. This is *Simpson's paradox*.",
        "Ask what else might differ between students at the left and at the right. Nothing is wrong with the "
        "arithmetic: the pooled line answers a different question, which grade to expect when the class is unknown.",
    )
    yield told(
        showing(with_hidden(penguins, "groups", True), at),
        showing(penguins, at, "align"),
        "The penguins",
        "These are the bills of {n} real penguins. The slope is {slope}: longer bills seem to be shallower.",
        "after the reveal, slide Align centres.",
        "What might be missing from this picture?",
        "Species. Within a species, longer bills are deeper: the common slope is {within_slope}.",
        "Let them look for clumps first. Align centres slides the three clouds onto each other, and the pooled slope "
        "turns into the slope within. Which one to report depends on the question, and the data cannot choose for you.",
    )


def scenes() -> list[Scene]:
    return [*_why_squares(), *_without_gauss(), *_simpson()]
