"""Other fits, and could the slope be chance?"""

from collections.abc import Iterator

import numpy as np

from core.document.scene import Scene, Setting
from core.document.truth import Truth
from core.document.view import View
from core.editing.edits import change_points
from core.library import examples
from core.topics.inference.settings import BOOTSTRAPS, SHUFFLES
from core.topics.other_fits.nearby import with_width
from core.topics.other_fits.ridge import PENALTY
from core.topics.sampling.settings import with_truth_changed
from scripts.lessons.staging import labelled, made_up, showing, told


def _distances() -> Iterator[Scene]:
    at = "other-fits/distance"
    tidy = made_up(list(range(1, 10)), [2.4, 2.2, 3.6, 3.3, 4.5, 4.6, 5.9, 6.6, 6.3], View(0, 10, 0, 16))
    tidy = labelled(tidy, "this point", (-1.6, 1.5), int(tidy.points.all.ids[7]))
    yield told(
        showing(tidy, at, without="curve/perpendicular"),
        showing(change_points(tidy, np.array([7]), y=14.0), at, without="curve/perpendicular"),
        "Squared or absolute?",
        r"Least squares minimises $\sum e_i^2$. The *absolute* line minimises $\sum |e_i|$. Here they nearly agree.",
        "after the reveal, drag that point higher still.",
        "A slip of the pen turns the marked y into 14. Which line follows it?",
        "Only least squares. For the absolute line, all that counts is which side a point is on.",
        "Twice as far costs four times as much when squared. It is the mean against the median again: at degree 0 "
        "these two fits are exactly those.",
    )
    loose = made_up(
        [1.5, 2.5, 3, 4, 5, 6, 6.5, 7.5, 8.5], [3.4, 1.6, 5.6, 2.9, 4.2, 8.3, 4.6, 8.8, 6.4], View(0, 10, 0, 10)
    )
    across: dict[str, Setting] = {"other-fits.distance": "perpendicular", "other-fits.equal_scales": True}
    yield told(
        showing(loose, at, "choice drawing", **across),
        showing(loose, at, "choice drawing scores", **across),
        "Which distance?",
        r"A third line minimises $\sum d_i^2$, where $d_i$ is measured at a right angle to it.",
        "draw each of the three distances in turn.",
        "Three lines for the same points. Which one is the best?",
        "Each wins its own column. “Best” means nothing until you choose what a miss costs.",
        "To predict y, vertical misses are what count. Perpendicular ones suit x and y that are both measured with "
        "error, in the same units: change the units of one, and that line changes.",
    )


def _two_regressions() -> Iterator[Scene]:
    at, retest = "other-fits/two-regressions", examples.retest()
    unpicked = {"other-fits.pick": False}
    yield told(
        showing(retest, at, "picking", "curve/x-on-y curve/sd-line", **unpicked),
        showing(retest, at, "picking", "curve/sd-line", **unpicked),
        "Guessing backwards",
        "{n} students sat a test twice, and this line guesses the retest from the test. The *correlation* is "
        "$r = {r}$; it would be 1 if all were on the line.",
        "after the reveal, drag an outlying point towards the lines.",
        "Would the same line serve to guess the test from the retest?",
        "No. That takes a steeper line, which minimises the *horizontal* misses. The two close like scissors as "
        "$r$ nears 1.",
        "Most will want to solve the first equation for x. But the means of vertical strips and of horizontal strips "
        "lie on different lines. Both pass through the point of means, and the two regression slopes multiply to r².",
    )
    yield told(
        showing(labelled(retest, "70 or more", (78, 38)), at, "", "curve curve/x-on-y curve/sd-line", **unpicked),
        showing(retest, at, "picking", "curve/x-on-y"),
        "The top scorers",
        "Nobody got better or worse between the tests: each score is the same ability plus fresh luck.",
        "after the reveal, drag the cut.",
        "Take those who scored 70 or more. Will they lead by as much in the retest?",
        "No. Their luck does not repeat, so expect only $r$ times the lead. This is *regression to the mean*.",
        "The SD line shows where they would be if they kept their lead. The lowest scorers improve for the same "
        "reason, which makes any remedy given only to them look as if it worked.",
    )


def _weights_and_penalties() -> Iterator[Scene]:
    at, spring = "other-fits/error-bars", examples.spring()
    yield told(
        showing(spring, at, "equation", "curve/weighted"),
        showing(spring, at, "equation/weighted"),
        "Unequal error bars",
        "Each length has its own uncertainty $u_i$. The *weighted* fit counts misses in those units, and minimises"
        r"$$\chi^2 = \sum (e_i / u_i)^2$$",
        "after the reveal, drag the end of the last bar to shorten it.",
        "Will the weighted line be steeper or flatter than this one?",
        "The slope goes from {slope} to {weighted.slope}. The fit trusts the short bars, and a point with a long bar "
        "hardly counts.",
        "Half the uncertainty means four times the weight. With equal bars the two lines are the same. Press W and "
        "show the gauge to ask whether the bars are honest: χ² should be near n − 2.",
    )
    x, y = (each.round(2).tolist() for each in Truth("sine", (10.0, 5.0, 12.0), sigma=1.8, n=40, seed=4).sample())
    at, wave = "other-fits/nearby", made_up(x, y, View(-0.5, 10.5, -2, 21))
    yield told(
        showing(with_width(wave, 0.08), at, "", "curve"),
        showing(with_width(wave, 0.8), at, "errors", "curve"),
        "Average nearby",
        r"With no formula at all, estimate $E(Y \mid X = x)$ by a weighted mean of the points near $x$. To judge it, "
        "predict each point from the others: the *leave-one-out error*.",
        "drag the window along x.",
        "A narrow window follows every point. Does it predict best?",
        r"No, it copies the noise. A very wide one gives $\bar{y}$ everywhere. The least error lies in "
        "between, at width {nearby.best_width}.",
        "This is the slice of lesson 1 with soft edges. The width plays the part that the degree played there. After "
        "the reveal, drag along the plot to both ends.",
    )
    at, wiggles = "overfitting/penalty", with_truth_changed(examples.wiggles(), seed=46)
    yield told(
        showing(PENALTY.set(wiggles, 0.0), at, "", "truth curve/ridge"),
        showing(PENALTY.set(wiggles, 0.05), at, "errors", "truth"),
        "A penalty on wiggles",
        "Keep degree 12, but charge for large coefficients. *Ridge* regression minimises"
        r"$$\mathrm{RSS} + \lambda \sum b_j^2$$",
        "after the reveal, drag λ along the plot.",
        "Any λ above 0 fits these points worse. Can it still predict better?",
        "Yes. A little penalty calms the curve, and the error on fresh draws drops. Too much flattens it.",
        "The wild swings need huge coefficients that nearly cancel, so even a small λ removes them. We accept a little "
        "bias for much less variance. The b are coefficients of x scaled to run from −1 to 1; the intercept goes free.",
    )


def _inference() -> Iterator[Scene]:
    at, sleep = "inference/shuffle", examples.faint_slope()
    yield told(
        showing(sleep, at, "buttons"),
        showing(
            SHUFFLES.set(sleep, 10_000), at, "numbers/shuffle.as_steep numbers/shuffle.p histogram", "shuffle/t-curve"
        ),
        "Could it be chance?",
        "In these {n} simulated students the slope is {slope}. If sleep had nothing to do with the score, any "
        "pairing of the two would be as likely as this one.",
        "press Shuffle a few times.",
        "How often will a shuffle give a slope this steep, up or down?",
        "A share of {shuffle.p} of these shuffles did. That is the *p-value*. Chance could easily have made this "
        "slope.",
        "Shuffle singly until everyone sees that the same scores only change places, then take guesses. The p-value is "
        "not the probability that the true slope is 0.",
    )
    at = "inference/test"
    yield told(
        showing(sleep, at, "numbers/slope numbers/slope.se"),
        showing(sleep, at, "numbers/slope numbers/slope.se numbers/test.t numbers/test.p t-distribution drawing"),
        "The t test",
        "A formula can stand in for the shuffles. The *standard error* is how much the slope varies between samples:"
        r"$$\mathrm{SE} = \hat\sigma / \sqrt{S_{xx}} \qquad t = \hat\coef_1 / \mathrm{SE}$$",
        "after the reveal, tilt the null line out of the wedge.",
        "How many standard errors is this slope from 0? Is that rare?",
        "Only {slope.t}, which is not rare. The tails beyond it hold p = {slope.p}, much as the shuffles found.",
        "The t curve has n − 2 degrees of freedom, and assumes Gaussian noise of even spread. The wedge holds "
        "the slopes that the test does not reject at 5%. Failing to reject 0 is not evidence that the slope is 0.",
    )
    at = "inference/bootstrap"
    yield told(
        showing(BOOTSTRAPS.set(sleep, 1), at, "buttons"),
        showing(BOOTSTRAPS.set(sleep, 10_000), at, "numbers histogram"),
        "The bootstrap",
        "We cannot repeat the study, so we *resample* it: draw {n} of our own points with replacement, and fit again.",
        "press Resample a few times. A ring marks each draw.",
        "Our slope is {slope}. What range will hold the middle 95% of the resamples' slopes?",
        "From {bootstrap.low} to {bootstrap.high}, much like the t formula's interval. Both allow no effect at all, "
        "and also a large one.",
        "A shuffle breaks the pairs to ask what chance can do; a resample keeps them to ask how sure we are. With so "
        "few points the bootstrap's interval tends to be too narrow.",
    )
    at, standards = "inference/from-y", examples.standards()
    yield told(
        showing(standards, at, "equation readings"),
        showing(standards, at, "equation readings numbers/calibration.x numbers/interval drawing"),
        "From y back to x",
        r"Known standards give the line. An unknown sample gives readings with mean $\bar{y}_0$, and so"
        r"$$\hat{x} = (\bar{y}_0 - \hat\coef_0) / \hat\coef_1$$",
        "after the reveal, delete two of the readings.",
        "From these readings, how much iron is there, and how sure are we?",
        "{calibration.x} mg/L, with a {bands.level} interval from {calibration.low} to {calibration.high}. The fewer "
        "the readings, the wider it is.",
        "Go across to the line, then down. Here x was set and only y is noisy, so we turn the y-on-x line round and do "
        "not regress x on y. The interval counts the noise of the readings and of the line.",
    )


def scenes() -> list[Scene]:
    return [*_distances(), *_two_regressions(), *_weights_and_penalties(), *_inference()]
