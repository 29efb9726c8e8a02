"""Writes resources/lessons. Run it as `python -m scripts.make_lessons`; the tests check every number in the texts."""

from dataclasses import replace
from typing import Literal

from core.document.conceal import hidden_until_reveal
from core.document.scene import Document, Question, Scene, Setting
from core.document.truth import Truth
from core.document.view import View
from core.editing import edits
from core.fitting.model import Model
from core.library import examples
from core.library.examples import opened_at
from core.library.lessons import LESSONS
from core.saving.writer import save_document
from core.topics.sampling.settings import drawn_from


def told(
    scene: Scene, name: str, caption: str, question: str, answer: str, hides: Literal["text", "fit", "groups"] = "text"
) -> Scene:
    scene = replace(scene, name=name, caption=caption, question=Question(question, answer))
    return scene if hides == "text" else hidden_until_reveal(scene, hides)


def at(scene: Scene, place: str, degree: int | None = None, options: dict[str, Setting] | None = None) -> Scene:
    topic, _, step = place.partition("/")
    return opened_at(scene if degree is None else replace(scene, model=Model(degree)), topic, step, **(options or {}))


def sampled(truth: Truth, count: int = 1) -> Scene:
    return drawn_from(Scene(), truth, count)


def curve_fitting() -> list[Scene]:
    wave = examples.eight_from_a_wave()
    return [
        told(
            at(sampled(Truth(n=60, sigma=2.0, redraw_x=True, seed=4)), "sampling/slice"),
            "The mean of y at each x",
            "At any one x, y is spread out. The regression function r(x) = E(Y | X = x) joins the means of those spreads. Try: drag the slice along x.",
            "If you knew r(x) exactly, could you predict the next point at x = 4?",
            "Not exactly. The best guess is r(4) = 9, and single points still miss it, typically by σ = 2.",
        ),
        told(
            at(sampled(Truth(sigma=0.0, n=12)), "sampling/slice"),
            "No noise",
            "When x decides y completely, each slice shrinks to a spike and the points lie on r(x). Try: raise σ, then bring it back.",
            "With no noise, what are RSS and σ̂²?",
            "Both are 0, and the fit finds the truth exactly: intercept 1 and slope 2.",
            "fit",
        ),
        told(
            at(examples.five_points(), "least-squares/guess", 0),
            "The best constant",
            "Curve fitting picks, from a family, the curve with the least squared error. The simplest family is the level lines. Try: drag your line until the squares are smallest.",
            "Which height wins?",
            "The mean of y, which is 7. There RSS is 64.",
            "fit",
        ),
        told(
            at(examples.five_points(), "least-squares/guess", 1),
            "The best line",
            "A line can tilt as well, so it can only do better than a constant. Try: move both handles.",
            "How far can you bring RSS down from 64?",
            "To 6.4, with slope 2.4 and intercept −0.2.",
            "fit",
        ),
        told(
            at(wave, "overfitting/errors", 1),
            "Through every point",
            "Each extra degree lets the curve bend once more, and the training error falls. Try: raise the degree one step at a time.",
            "At which degree does the curve pass through all 8 points?",
            "At degree 7, where it has as many coefficients as there are points. The training error is then 0.",
        ),
        told(
            at(wave, "overfitting/errors", 7, {"overfitting.show_unseen": True}),
            "Unseen data",
            "The diamonds come from the same source, but the fit has never seen them. Try: click other degrees in the plot.",
            "This curve makes no error on its own points. Why does it predict so badly?",
            "It has fitted the noise, which new points do not share. Its error on them is 35, against 4.2 at degree 3.",
        ),
        told(
            at(examples.curve(), "diagnostics/residuals"),
            "When a line suits",
            "A line suits the data if its residuals show no pattern. Try: read the residual plot, then raise the degree.",
            "R² is 0.78. Does a line suit these points?",
            "No: the residuals form a U. At degree 2 the U is gone, and R² is 0.98.",
        ),
        told(
            at(sampled(Truth(n=10, sigma=2.0, seed=3)), "sampling/noise"),
            "The model and its residuals",
            "The model says that Y is a true line plus noise ε. We never see ε, only the residuals from our own fit. Try: draw new samples.",
            "With real data we cannot see the noise. Can the residuals stand in for it?",
            "Nearly, but they are a little too small in every sample. An estimate of σ² has to make up for that.",
        ),
        told(
            at(sampled(Truth(n=5, sigma=2.0)), "sampling/divisor"),
            "Why n − 2",
            "Residuals run smaller than the noise, so RSS / n runs low. Each sample here has 5 points. Try: press Animate, then +10,000.",
            "The true σ² is 4. Where will each estimate settle?",
            "RSS / (n − 2) averages 4.0, and RSS / n only 2.4. Fitting the line used up 2 of the 5 points.",
        ),
    ]


def least_squares() -> list[Scene]:
    sample = examples.first_sample()
    return [
        told(
            at(examples.stopping_distances(), "least-squares/guess"),
            "The squares",
            "These are stopping distances against speed. Each residual is the side of a square, and RSS is their total area. Try: move your line to shrink it.",
            "How small can the total get?",
            "11,354, and only one line gets there. Press Show best to see how close you came.",
            "fit",
        ),
        told(
            at(sample, "least-squares/surface"),
            "Zero derivatives",
            "Every line is one dot on a map of RSS, which is shaped like a bowl. Try: drag the dot to the bottom.",
            "What do the two derivatives read at the bottom?",
            "Both read 0. Solving those two equations gives intercept 1.77 and slope 0.647.",
        ),
        told(
            at(sample, "least-squares/likelihood"),
            "Gaussian likelihood",
            "Suppose that each y is drawn from a bell centred on your line. The likelihood multiplies the bells' heights at the points. Try: move your line, at a few values of σ.",
            "Does the most likely line depend on σ?",
            "No. At any σ, log L falls as RSS grows, so the least-squares line is always the most likely.",
        ),
        told(
            at(sampled(Truth(noise="skewed", sigma=2.0, n=20, redraw_x=True, seed=2)), "sampling/moments"),
            "Cov over Var",
            "This noise is skewed, not Gaussian. As long as its mean is 0 at every x, the true slope is Cov(X, Y) / Var(X). Try: raise n.",
            "What do you get from the sample's own Cov and Var?",
            "Exactly the least-squares slope, in any sample. It closes in on the true 2 as n grows.",
        ),
        told(
            at(examples.five_points(), "least-squares/likelihood"),
            "The most likely σ",
            "Narrow bells miss the points, and wide ones are low everywhere. Try: fit your line, then slide σ to the peak.",
            "For the best line, which σ is the most likely?",
            "√(RSS / n) = 1.13. That is less than √(RSS / (n − 2)) = 1.46.",
            "fit",
        ),
        told(
            examples.study_time(),
            "Study time and grades",
            "Each point is one simulated student. Taken together, more study goes with lower grades. Try: after the reveal, drag either cloud by its ring.",
            "So does studying do harm?",
            "The hard class studies more and scores less. Within the classes the slopes are 2.3 and 2.4; pooled, it is −1.9.",
            "groups",
        ),
        told(
            examples.penguins(),
            "The penguins",
            "These are the bills of 342 real penguins. Longer ones seem to be shallower. Try: after the reveal, slide Align centres.",
            "The slope is −0.085. What might be missing from this picture?",
            "Species. Within each, the slope is about 0.2. Which slope to use depends on the question that you ask.",
            "groups",
        ),
    ]


def misleading_lines() -> list[Scene]:
    first, second, third, fourth = (at(scene, "diagnostics/residuals") for scene in examples.anscombe())
    census = edits.with_view(examples.census(), View(1780, 2110, -40, 700))
    return [
        told(
            first,
            "Anscombe's first set",
            "Anscombe made four data sets that share their summary numbers. In this one, a line suits. Try: drag a point and watch its residual.",
            "If another set has the same line and R², must it look like this?",
            "Keep slope 0.50 and R² 0.67 in mind, and look at the next three scenes.",
        ),
        told(
            second,
            "Anscombe's curve",
            "The line and R² are the same as before. Try: raise the degree by one.",
            "What do the residuals say that R² = 0.67 does not?",
            "That the points follow an arch. At degree 2, R² is 1.000.",
        ),
        told(
            at(third, "diagnostics/influence"),
            "Anscombe's outlier",
            "The same numbers again, but one point tilts the line. Try: select it and press X to leave it out.",
            "What is the slope without it?",
            "0.35 instead of 0.50, and the others then lie almost exactly on the line.",
        ),
        told(
            at(fourth, "diagnostics/compare"),
            "Anscombe's lone point",
            "In the last set a single point decides the slope. All four sets are side by side below. Try: drag that point up and down.",
            "Why does the line follow it exactly?",
            "Its leverage is 1: without it there is only one x, and no line. Plot the data before you trust a number.",
        ),
        told(
            examples.far_point(),
            "Leverage",
            "A point far out in x pulls hard, and so hides its own residual. Try: move it, then move a point in the middle.",
            "The slope is 0.13. What would it be without the far point?",
            "1.74. That point has leverage 0.86 and a Cook's distance of 40.",
        ),
        told(
            at(
                census,
                "diagnostics/bands",
                2,
                {
                    "diagnostics.x0": (
                        0.0,
                        2100.0,
                    )
                },
            ),
            "Extrapolating the census",
            "A parabola follows the US census up to 1970 closely, with R² = 0.998. Try: raise the degree and watch the far end.",
            "Can we trust its forecast for 2100?",
            "No. It says 595 million, while degree 5 fits the past even better and says 3,406 million. The bands assume that the model is right.",
        ),
    ]


def lessons() -> list[Document]:
    return [Document.of(*scenes()) for scenes in (curve_fitting, least_squares, misleading_lines)]


if __name__ == "__main__":
    for document, path in zip(lessons(), LESSONS.values(), strict=True):
        path.parent.mkdir(exist_ok=True)
        save_document(document, path)
