"""Each key of the Overfitting topic, against fits made with numpy."""

import numpy as np
import pytest

from core.analysis.analysis import HIDDEN, Analysis
from core.document.conceal import with_hidden
from core.document.data import Data
from core.document.scene import Scene
from core.document.truth import Truth
from core.fitting.model import Model
from core.results.results import Results
from core.topics.catalogue import listed_quantities, quantity_of
from core.topics.other_fits.ridge import with_penalty
from core.topics.overfitting.errors import Split
from core.topics.overfitting.penalty import PENALTIES
from core.topics.overfitting.results import PROCEDURES
from core.topics.sampling.settings import drawn_from

WAVE = Truth("sine", (10.0, 5.0, 12.0), sigma=1.8, n=24, seed=19)
X, Y = WAVE.sample()
FRESH = WAVE.fresh(1_000, 0)
SIMULATED = with_penalty(drawn_from(Scene(model=Model(4)), WAVE), 0.5)
MEASURED = with_penalty(Scene(Data.of(X, Y), Model(4)), 0.5)


def check(scene, expected, rel=1e-6):
    results = Results(Analysis(scene))
    assert {key: quantity_of(results, key).value for key in expected} == pytest.approx(expected, rel=rel)


def powers(x, degree=4):
    return np.vander(x / 5 - 1, degree + 1, increasing=True)


def solver(x, degree=4, penalty=0.0):
    """Returns the matrix that turns y into the coefficients."""
    return np.linalg.pinv(np.vstack([powers(x, degree), penalty**0.5 * np.eye(degree + 1)[1:]]))[:, : len(x)]


def error(x, y, kept=slice(None), degree=4, penalty=0.0):
    return np.mean((y - powers(x, degree) @ solver(X[kept], degree, penalty) @ Y[kept]) ** 2)


def left_out(**model):
    return np.mean([error(X[[at]], Y[at], np.arange(len(X)) != at, **model) for at in range(len(X))])


def test_errors_with_a_known_truth():
    best = min(range(11), key=lambda degree: error(*FRESH, degree=degree))
    expected = {"training": error(X, Y), "left_out": left_out(), "fresh": error(*FRESH), "best_degree": best}
    check(SIMULATED, {f"error.{key}": value for key, value in expected.items()})


def test_errors_with_no_truth():
    ids = MEASURED.points.all.ids
    out, best = Split.of(ids, 0).held_out(ids), min(range(11), key=lambda degree: left_out(degree=degree))
    expected = {
        "held_out": error(X[out], Y[out], ~out),
        "best_degree": best,
        "second_fit.n": 18,
        "second_fit.degree": 4,
    }
    check(MEASURED, {f"error.{key}": value for key, value in expected.items()})


def test_bias_and_variance():
    grid = (np.arange(4_000) + 0.5) / 400

    def parts(degree):
        weights = powers(grid, degree) @ solver(X, degree)
        return np.mean((weights @ WAVE.mean(X) - WAVE.mean(grid)) ** 2), 1.8**2 * np.mean((weights**2).sum(axis=1))

    (bias2, variance), best = parts(4), min(range(11), key=lambda degree: sum(parts(degree)))
    expected = {"bias2": bias2, "variance": variance, "total": bias2 + variance + 1.8**2, "best_degree": best}
    check(SIMULATED, {f"expected.{key}": value for key, value in expected.items()}, rel=1e-4)


@pytest.mark.parametrize(("prefix", "penalty"), [("unpenalised", 0.0), ("ridge", 0.5)])
def test_the_penalty(prefix, penalty):
    expected = {
        "training_error": error(X, Y, penalty=penalty),
        "fresh_error": error(*FRESH, penalty=penalty),
        "size": np.linalg.norm((solver(X, penalty=penalty) @ Y)[1:]),
        "effective_df": np.trace(solver(X, penalty=penalty) @ powers(X)),
    }
    check(SIMULATED, {f"{prefix}.{key}": value for key, value in expected.items()})
    check(MEASURED, {f"{prefix}.left_out_error": left_out(penalty=penalty)})


def test_the_best_penalty():
    check(SIMULATED, {"ridge.best_penalty": min(PENALTIES, key=lambda each: error(*FRESH, penalty=each))})


@pytest.mark.parametrize("scene", [SIMULATED, MEASURED])
def test_every_error_is_hidden_with_the_fit(scene):
    listed = listed_quantities(Results(Analysis(with_hidden(scene, "fit", True))), list(PROCEDURES))
    assert [each.key for _, each in listed if each.value is not HIDDEN] == ["truth.sigma2"]
