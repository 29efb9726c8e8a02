"""Steps through every shipped scene, and checks each number in its texts against the app's own results."""

import re
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.editing import edits
from core.fitting.influence import influence_of
from core.fitting.model import Model
from core.library.lessons import LESSONS
from core.saving.loader import load_document
from core.topics.least_squares.surface import surface_of
from core.topics.overfitting.errors import interpolating_degree
from core.topics.sampling.summary import variance_estimates
from scripts.make_lessons import lessons


class Facts:
    """What the open scene shows, and would show after the changes that its texts speak of."""

    def __init__(self, lab):
        self.topic, self.scene, self.analysis = lab.topic, lab.session.scene, lab.session.analysis
        self.fit, self.points = self.analysis.fit, self.analysis.points_in_fit
        self.coefficients = [term.estimate for term in self.analysis.terms(self.fit)]
        self.slope, self.influence = self.coefficients[-1], influence_of(self.fit, self.points.x, self.points.y)

    def at_degree(self, degree):
        return Analysis(replace(self.scene, model=Model(degree))).fit

    @property
    def slope_without_the_most_influential(self):
        rest = Analysis(edits.delete_points(self.scene, np.array([self.influence.cooks_distance.argmax()])))
        return rest.terms(rest.fit)[1].estimate

    def mean_variance(self, unbiased):
        return variance_estimates(self.topic.pile.current().extended(10_001), unbiased).mean


def _slice(f):
    return [f.topic.probe.x, f.topic.probe.x, f.topic.truth.mean(np.array([f.topic.probe.x]))[0], f.topic.truth.sigma]


def _derivatives(f):
    return [max(map(abs, surface_of(f.topic.own.towards(f.fit, 1.0), f.analysis.rows).gradient)), *f.coefficients]


def _divisor(f):
    terms, n = f.scene.model.terms, f.fit.n
    return [
        n,
        10_000,
        f.topic.truth.sigma**2,
        terms,
        f.mean_variance(True),
        f.mean_variance(False),
        terms,
        n,
    ]


def _forecast(f):
    year = f.topic.probe.x
    return [f.points.x.max(), f.fit.r_squared, year, f.fit.at(year), 5, f.at_degree(5).at(year)]


CLAIMS = {
    "The mean of y at each x": _slice,
    "No noise": lambda f: [f.fit.rss + f.fit.sigma2_unbiased, *f.coefficients],
    "The best constant": lambda f: [f.fit.level, f.fit.rss],
    "The best line": lambda f: [f.at_degree(0).rss, f.fit.rss, f.slope, f.coefficients[0]],
    "Through every point": lambda f: [
        f.fit.n,
        interpolating_degree(f.points.x, f.points.y, True),
        f.topic.errors.training[7],
    ],
    "Unseen data": lambda f: [f.topic.errors.unseen[f.scene.model.degree], *f.topic.errors.best[::-1]],
    "When a line suits": lambda f: [f.fit.r_squared, 2, f.at_degree(2).r_squared],
    "Why n − 2": _divisor,
    "The squares": lambda f: [f.fit.rss],
    "Zero derivatives": _derivatives,
    "Cov over Var": lambda f: [0, f.topic.truth.parameters[1]],
    "The most likely σ": lambda f: [f.fit.sigma_mle, f.scene.model.terms, f.fit.sigma],
    "Study time and grades": lambda f: [*(group.slope for group in f.analysis.simpson.groups), f.slope],
    "The penguins": lambda f: [f.fit.n, f.slope, [group.slope for group in f.analysis.simpson.groups]],
    "Anscombe's first set": lambda f: [f.slope, f.fit.r_squared],
    "Anscombe's curve": lambda f: [f.fit.r_squared, 2, f.at_degree(2).r_squared],
    "Anscombe's outlier": lambda f: [f.slope_without_the_most_influential, f.slope],
    "Anscombe's lone point": lambda f: [f.influence.leverage.max()],
    "Leverage": lambda f: [
        f.slope,
        f.slope_without_the_most_influential,
        f.influence.leverage[-1],
        f.influence.cooks_distance[-1],
    ],
    "Extrapolating the census": _forecast,
}


@pytest.mark.parametrize("title", LESSONS)
def test_every_number_in_a_lesson_is_true(lab, title):
    lab.window.documents.open_lesson(LESSONS[title], title)
    lab.settle()
    for scene in lab.session.document.scenes:
        assert (lab.session.scene.name, "Try:" in scene.caption) == (scene.name, True)
        assert scene.question.answer not in lab.words()
        lab.keys("PgDown")
        assert scene.question.answer in lab.words()
        stated = re.findall(r"−?\d+(?:[,.]\d+)*", f"{scene.caption} {scene.question.text} {scene.question.answer}")
        for text, true in zip(stated, CLAIMS.get(scene.name, lambda _: [])(Facts(lab)), strict=True):
            number = float(text.replace("−", "-").replace(",", ""))
            assert np.all(np.round(true, len(text.partition(".")[2])) == number), (scene.name, text, true)
        lab.keys("PgDown")


def test_the_shipped_files_are_what_their_script_makes():
    for made, path in zip(lessons(), LESSONS.values(), strict=True):
        for ours, shipped in zip(made.scenes, load_document(path).scenes, strict=True):
            assert (ours.caption, ours.question, ours.credit) == (shipped.caption, shipped.question, shipped.credit)
            assert ours.points.all.y == pytest.approx(shipped.points.all.y)
