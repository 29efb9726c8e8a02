"""Regression and curve fitting."""

from collections.abc import Iterator

from core.document.conceal import with_hidden
from core.document.options import SLICE
from core.document.places import with_place
from core.document.scene import Scene
from core.document.showing import ENLARGED
from core.document.truth import Truth
from core.document.view import View
from core.editing.edits import set_degree, with_view
from core.library import examples
from core.topics.sampling.settings import drawn_from, with_truth_changed
from scripts.lessons.staging import made_up, showing, slide, told, with_own_line

_WAVE = "sine", (10.0, 5.0, 12.0)


def _regression_function() -> Iterator[Scene]:
    at, truth = "sampling/slice", Truth(*_WAVE, sigma=1.8, n=150, redraw_x=True, seed=4)
    cloud = with_place(with_view(drawn_from(Scene(), truth), View(-0.5, 10.5, -2, 22)), SLICE, 3)
    yield told(
        showing(with_place(cloud, SLICE, 6), at, without="curve truth"),
        showing(cloud, at, without="curve"),
        "The regression function",
        r"At one $x$, $Y$ is spread out with density $f(y \mid x)$. Its mean is"
        r"$$r(x) = E(Y \mid X = x) = \int y\, f(y \mid x)\, dy$$",
        "drag the slice along x, and watch the diamond at its mean.",
        "Sketch r(x) for these points. Is it a straight line?",
        "No, here it is a wave. It joins the means of all the slices: at $x = {slice.x}$ the mean is "
        "{slice.true_mean}.",
        "The sideways bell is the density of Y at this x. Drag it slowly from left to right, and have the class draw "
        "the diamond's path in the air. We know the truth here only because the points are simulated.",
    )
    yield told(
        showing(cloud, at, "sigma", "curve"),
        showing(with_truth_changed(cloud, sigma=0.0), at, "sigma", "curve"),
        "How well does X predict Y?",
        r"The better $X$ predicts $Y$, the narrower $f(y \mid x)$ is. Its variance is $\sigma^2$.",
        "slide σ up, then a little down.",
        "What does the slice look like if X decides Y completely?",
        r"A single spike at $r(x)$, with $\sigma^2 = 0$. Every point lies on the curve.",
        "Ask for examples of each kind: Celsius and Fahrenheit, height and weight. Even if we knew r exactly, a "
        "prediction would still miss by about σ. No method can remove that part.",
    )
    x, y = (values.round(2).tolist() for values in truth.sample())
    seen = with_place(made_up(x, y, View(-0.5, 10.5, -2, 22)), SLICE, 3)
    yield told(
        showing(seen, at, "sigma", "curve"),  # With no truth there is no slider for σ to hide.
        showing(seen, at, "sigma", "curve", **{"sampling.all_means": True}),
        "With only the data",
        "In practice nobody gives us $r(x)$. We have only points, and the slice holds those near one $x$.",
        "drag the slice along x.",
        "How could you estimate the whole of r(x)?",
        "One way: average $y$ in every slice and join the dots. Another is to fit a curve, which comes next.",
        "These are the points of the first scene. Collect several ideas before the reveal: there are many ways to "
        "estimate r. Narrow slices are noisy and wide ones blur the shape; lesson 4 comes back to that.",
    )


def _best_curves() -> Iterator[Scene]:
    at, five = "least-squares/guess", examples.five_points()
    level = with_own_line(set_degree(five, 0), (3.5, 4))
    yield told(
        showing(with_hidden(level, "fit", True), at, "numbers/own.rss"),
        showing(level, at, "equation numbers"),
        "The best constant",
        "Curve fitting picks, from a family $F$, the curve with the least squared error. The sum is called RSS."
        r"$$\hat{C} = \mathrm{argmin}_{C \in F}\; \frac{1}{n} \sum (C(x_i) - y_i)^2$$",
        "drag your level line to shrink the squares.",
        "The y values are 2, 6, 5, 10 and 12. Which height wins?",
        r"Their mean, $\bar{y} = {intercept}$. RSS is then {rss}.",
        "Each square's side is one miss, so RSS is the total area. Dividing by n does not change the winner. Some will "
        "say the median, 6: try it. To prove the answer, set the derivative 2Σ(C − y) to zero.",
    )
    tilting = with_own_line(five, (1.5, 7), (4.5, 7))
    yield told(
        showing(with_hidden(tilting, "fit", True), at, "numbers/own.rss"),
        showing(tilting, at, "equation numbers"),
        "The best line",
        r"Now let $F$ be all lines, $C(x) = \coef_0 + \coef_1 x$. Yours starts as the best constant.",
        "drag both handles.",
        "How far can you bring RSS down from 64?",
        "To {rss}, with slope {slope} and intercept {intercept}. A larger family never fits worse.",
        "Let the class call out up or down for each handle, and note their record before the reveal. Constants are "
        "lines too, which is why the best line cannot lose to the best constant.",
    )
    at, other = "least-squares/working", made_up([1, 2, 3, 4, 5], [3, 4, 8, 9, 11], View(0, 6, 0, 14))
    rectangles = {"least-squares.rectangles": True}
    yield told(
        showing(other, at, "formulas working/means working/sums", "curve", **rectangles),
        showing(other, at, "formulas working/slope working/slope-from-sums working/intercept", **rectangles),
        "The line by hand",
        r"For lines there is no need to search: $\hat\coef_0 = \bar{y} - \hat\coef_1 \bar{x}$, and"
        r"$$\hat\coef_1 = \frac{S_{xy}}{S_{xx}} = "
        r"\frac{\sum x_i y_i - n \bar{x} \bar{y}}{\sum x_i^2 - n \bar{x}^2}$$",
        "drag a point. Its rectangle is its share of $S_{xy}$.",
        "Here are five new points and their sums. What is their line?",
        r"Slope {slope} and intercept {intercept}. It passes through $(\bar{x}, \bar{y})$.",
        "Give the class a minute with the sums. A rectangle up and to the right of the means, or down and to the left, "
        "adds to Sxy; the others subtract. Both forms of the slope agree, and the second needs only running totals.",
    )


def _overfitting() -> Iterator[Scene]:
    at = "overfitting/errors"
    eight = with_view(drawn_from(Scene(), Truth(*_WAVE, sigma=1.8, n=8, seed=261)), View(-0.6, 10.6, -2, 24))
    through, unseen = set_degree(eight, 7), "overfitting.show_unseen"
    training_only = "truth errors/left-out errors/unseen errors/best"
    yield told(
        showing(eight, at, "", training_only, **{unseen: False}),
        showing(through, at, "errors", training_only, **{unseen: False}),
        "Larger families",
        "Each extra degree allows one more bend. The *training error* is the mean squared miss on the fitted points: "
        r"$\mathrm{RSS} / n = {sigma2_mle}$.",
        "raise the degree to 2, then 3.",
        "With these {n} points, which degree brings the training error to 0?",
        "Degree $n - 1$. With {n} coefficients for {n} points, the curve passes through them all.",
        "Two points fix a line and three a parabola, so let the class go on from there. The plot's axis is a "
        "log scale: 0 lies off its foot. Ask whether this is now the best possible model, and leave that open.",
    )
    yield told(
        showing(through, at, "", "truth errors/left-out", **{unseen: False}),
        showing(through, at, "errors", "truth errors/left-out"),
        "New data",
        "At degree 7 the curve makes no error on its own points. Now we draw fresh ones from the same source.",
        "after the reveal, click other degrees in the plot.",
        "Will it predict them better than degree 3 does?",
        "No, it has fitted the noise. On fresh draws the curve on show has error {error.fresh}, and degree "
        "{error.best_degree} does best.",
        "Take a vote first. Training error only falls, while the error on fresh draws falls and then rises. The dashed "
        "level is σ², which no curve can beat on average. The axis is a log scale.",
    )
    yield slide(
        "Two drawbacks of curve fitting",
        "**Not every family can be solved.** Constants and lines have a formula. For most families we can only search."
        "\n\n**Fitting seen data well is not predicting new data well.**"
        "\n\nTo say anything about new data, we need a *model* of where the data come from.",
        "This is the turn of the lesson. So far nothing was random: we only drew curves near points.",
    )


def _the_model() -> Iterator[Scene]:
    at = "sampling/slice"
    line = drawn_from(Scene(), Truth(n=60, sigma=2.0, redraw_x=True, seed=4))
    yield told(
        showing(with_place(line, SLICE, 2), at, "numbers/slice.true_mean", "curve"),
        showing(with_place(line, SLICE, 8), at, "numbers/slice.true_mean numbers/slice.true_sd", "curve"),
        "The linear model",
        r"$$Y = \coef_0 + \coef_1 X + \noise$$"
        r"The noise has $E(\noise \mid X) = 0$ and $\mathrm{Var}(\noise \mid X) = \sigma^2$.",
        "after the reveal, drag the slice anywhere.",
        r"Here $\coef_0 = {truth.intercept}$, $\coef_1 = {truth.slope}$ and $\sigma = {truth.sigma}$. What are the "
        "mean and spread of Y at x = 8?",
        "At $x = {slice.x}$ the mean is on the line, at {slice.true_mean}. The standard deviation is "
        "{slice.true_sd}, as at every $x$.",
        "The model makes two claims: the means lie on a line, and the spread is the same everywhere. It does not yet "
        "say that the noise is Gaussian. Either claim can be false, as the next scene shows.",
    )
    at, curved = "diagnostics/residuals", examples.curve()
    yield told(
        showing(curved, at),
        showing(curved, at, "residuals"),
        "Does a line suit?",
        r"A *residual* is a point's miss, $y_i - \hat{y}_i$. If the model holds, residuals scatter evenly about 0.",
        "after the reveal, raise the degree to 2.",
        "There is always a best line. Does the model hold here?",
        "No. The line's residuals form a U: above the line at both ends, and below it in the middle.",
        "The formulas give a line for any data, and never complain. The residual plot takes the trend away, so that "
        "what is left is easy to see. At degree 2 the pattern goes.",
    )
    at, six = "sampling/noise", drawn_from(Scene(), Truth(n=6, sigma=3.0, seed=29))
    yield told(
        showing(six, at, "size"),
        showing(six, at, "size numbers"),
        "Noise and residuals",
        "A point's *noise* runs to the true line, which real data never show. Its *residual* runs to our fit.",
        "press Draw a sample a few times.",
        "Square each kind and add them up. Which sum is smaller?",
        "The residuals', in every sample. The fit was chosen to make that sum least, so it beats even the truth.",
        "Most expect the truth to win. After the reveal, keep drawing samples and offer a prize for one where it does. "
        "So residuals understate the noise, and an estimate of σ² must make up for that.",
    )
    at, truth = "sampling/divisor", Truth(n=5, sigma=2.0)
    one, many = (drawn_from(Scene(), truth, count) for count in (1, 10_000))
    yield told(
        showing(one, at),
        ENLARGED.set(showing(many, at, "numbers controls running-means"), f"{at}/running-means"),
        "Estimating the noise",
        r"Two estimates of $\sigma^2$, from the latest sample of {n}:"
        r"$$\frac{\mathrm{RSS}}{n} = {sigma2_mle} \qquad \frac{\mathrm{RSS}}{n - 2} = {sigma2_unbiased}$$",
        "after the reveal, raise n.",
        "The true σ² is {truth.sigma2}. What will each average over many samples of {n}?",
        "RSS / $(n - 2)$ averages {run.sigma2_unbiased.mean}: it is *unbiased*. RSS / $n$ averages only "
        "{run.sigma2_mle.mean}.",
        "One sample cannot tell us which is right, so we repeat. Fitting two coefficients uses up two points: with "
        "n = 2 the line hits both and RSS is 0, whatever σ is. RSS / n gives (n − 2)/n of the truth, here 3/5.",
    )


def scenes() -> list[Scene]:
    return [*_regression_function(), *_best_curves(), *_overfitting(), *_the_model()]
