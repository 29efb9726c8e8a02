"""Each key of Least squares is pinned to a value that numpy or scipy gives."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from core.analysis.analysis import HIDDEN, Analysis
from core.analysis.hold import Hold
from core.document.conceal import with_hidden
from core.document.marks import OwnLine
from core.document.showing import with_shown
from core.editing.edits import with_marks
from core.exports.json_report import json_of
from core.exports.plain import as_text
from core.exports.report import report_of
from core.fitting.model import Model
from core.results.results import Results
from core.saving.old_keys import with_parts_named
from core.topics.catalogue import PROCEDURES, listed_quantities, quantity_of
from core.topics.least_squares.results import PROCEDURES as STEPS
from scripts.made_up import scene_of

X, Y = np.array([1.0, 2, 4, 5, 8, 9]), np.array([2.0, 5, 4, 9, 11, 10])
SURFACE = PROCEDURES["least-squares/surface"]


def guessed(x=X, intercept=1.5, slope=0.75, sigma=2.0):
    handles = x[[1, 4]]
    own = OwnLine(tuple(handles.tolist()), tuple((intercept + slope * handles).tolist()))
    return with_marks(scene_of(x, Y), own_line=own, sigma=sigma)


def values(scene, procedures=STEPS):
    return {each.key: each.value for _, each in listed_quantities(Results(Analysis(scene)), list(procedures))}


@pytest.mark.parametrize("shift", [0, 1000])
def test_every_key_has_its_textbook_value(shift):
    x, n, intercept = X + shift, len(X), 1.5 - 0.75 * shift
    scene, best = guessed(x, intercept), np.poly1d(np.polyfit(x, Y, 1))
    own, least = Y - intercept - 0.75 * x, Y - best(x)
    found, dx, dy = values(scene), x - x.mean(), Y - Y.mean()
    centre = found.pop("surface.centre")
    assert abs(centre - x.mean()) < 1 if shift else centre == 0
    assert found == approx(
        {
            **{"own.intercept": intercept, "own.slope": 0.75, "own.rss": own @ own, "rss": least @ least},
            "own.height": intercept + 0.75 * Results(Analysis(scene)).view.centre[0],
            "surface.intercept_derivative": -2 * own.sum(),
            "surface.slope_derivative": -2 * own @ x,
            "surface.centred_slope_derivative": -2 * own @ (x - centre),
            "likelihood.sigma": 2,
            "likelihood.own_log": stats.norm.logpdf(own, scale=2).sum(),
            "likelihood.best_log": stats.norm.logpdf(least, scale=2).sum(),
            "likelihood.own_peak": np.sqrt(own @ own / n),
            "likelihood.best_peak": np.sqrt(least @ least / n),
            "likelihood.own_sigma_hat": np.sqrt(own @ own / (n - 2)),
            "sigma": np.sqrt(least @ least / (n - 2)),
            **{"working.sum_x": x.sum(), "working.sum_y": Y.sum(), "working.sum_xx": x @ x, "working.sum_xy": x @ Y},
            **{"working.mean_x": x.mean(), "working.mean_y": Y.mean(), "working.sxx": dx @ dx, "working.sxy": dx @ dy},
            **{"working.covariance": dx @ dy / n, "working.variance_x": x.var()},
            **{"working.slope": best[1], "working.intercept": best[0], "working.rss": least @ least},
            **{"working.sigma2_unbiased": least @ least / (n - 2), "working.sigma2_mle": least @ least / n},
        }
    )


def test_hiding_the_fit_leaves_only_the_numbers_of_your_own_line():
    shown, hidden = values(guessed()), values(with_hidden(guessed(), "fit", True))
    yours = [key for key in shown if key.startswith(("own.", "surface.", "likelihood.own", "likelihood.sigma"))]
    assert hidden == dict.fromkeys(shown, HIDDEN) | {key: shown[key] for key in yours}


def test_a_line_left_on_the_best_is_in_no_number_while_the_fit_is_hidden():
    slope, intercept = np.polyfit(X, Y, 1)
    scene = with_hidden(guessed(X, intercept, slope), "fit", True)
    analysis = Analysis(scene)
    dragged = Hold(scene, analysis, np.array([0])).move(0, 50)
    assert [quantity_of(Results(each), "own.slope").value for each in (analysis, dragged)] == [0, 0]


def test_the_report_holds_your_line_and_sigma_while_another_step_is_open():
    results = Results(Analysis(guessed()))
    numbers = json_of(results)["numbers"]
    assert (numbers["own.slope"], numbers["likelihood.sigma"]) == approx((0.75, 2))
    assert "RSS of your line" in as_text(report_of(results))
    assert "own.rss" not in json_of(Results(Analysis(scene_of(X, Y))))["numbers"]


def labels_on_show(scene):
    return [row.label for row in Results(Analysis(scene)).on_show(SURFACE)[0].rows][2:]


@pytest.mark.parametrize("key", ["slope_derivative", "4"])
def test_a_derivative_stays_off_show_when_the_intercept_is_dropped(key):
    scene = with_parts_named(with_shown(guessed(), [f"least-squares/surface/numbers/{key}"], False))
    assert labels_on_show(scene) == ["∂RSS / ∂β₀"]
    assert labels_on_show(replace(scene, model=Model(1, False))) == []


def test_with_no_intercept_the_old_third_row_was_the_slope_s():
    scene = with_shown(replace(guessed(), model=Model(1, False)), ["least-squares/surface/numbers/3"], False)
    assert labels_on_show(with_parts_named(scene)) == []


def test_the_working_s_table_has_the_sums_and_then_each_point():
    table = Results(Analysis(scene_of([0, 1, 2, 3], [1, 3, 2, 6]))).panel(PROCEDURES["least-squares/working"])[1]
    rows = table.as_text()
    assert (len(rows), rows[1]) == (6, ["Σ", "6", "12", "0", "0", "5", "7"])
    assert rows[-1] == ["", "3", "6", "1.5", "3", "2.25", "4.5"]
