"""Every output gives each key the same value, and none gives it while it is hidden."""

import re
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.analysis import Analysis
from core.analysis.prediction import with_prediction_at
from core.base.latex import text as latex_text
from core.base.markup import plain
from core.base.numbers import show
from core.base.undefined import Undefined
from core.document.cells import Cells
from core.document.column import Column
from core.document.conceal import with_hidden
from core.document.options import SHOW_INFERENCE
from core.document.scene import Scene
from core.document.steps import FIRST_STEPS
from core.document.truth import Truth
from core.editing.edits import with_data
from core.exports.json_report import json_of
from core.exports.latex import as_latex
from core.exports.plain import as_markdown, as_text
from core.exports.report import report_of
from core.results.results import Results
from core.results.table import ResultTable
from core.results.work import Job
from core.topics.catalogue import PROCEDURES, listed_quantities, live_numbers, procedures_in_use, quantity_of
from core.topics.inference.runs import BOOTSTRAP
from core.topics.inference.settings import BOOTSTRAPS, SHUFFLES, with_null_slope, with_readings
from core.topics.sampling.settings import drawn_from
from gui.session.background import results_of
from gui.topics import TOPICS, with_named_topic
from scripts.driver import STEPS
from scripts.made_up import scene_of

_RANDOM = np.random.default_rng(11)
X = _RANDOM.uniform(1, 9, 14).round(3)
GROUP = np.arange(14) % 2
Y = (31.7 + 4.19 * X + 5 * GROUP + _RANDOM.normal(0, 3, 14)).round(3)
SHOWN_WHILE_HIDDEN = re.compile(
    r"(group\[\w+\]\.)?(n|mean_[xy]|sd_[xy])|point\[\w+\]\.[xy]|column\[\w+\]\.\w+|predictor\[\w+\]\.n|rows\.\w+"
    r"|(bootstrap|shuffle|calibration|run)\.(count|seed)|test\.null_slope|(prediction|nearby)\.x"
    r"|(truth|population|target|slice)\.\w+|noise\.sum_of_squares|bands\.(level|x)"
    r"|own\.\w+|likelihood\.(own_\w+|sigma)|surface\.(centre|\w+_derivative)"
)
"""These are settings, or describe the points, the truth or the user's own line. Others hide with the fit."""


@pytest.fixture
def lab(reused_lab):
    return reused_lab


def measured():
    """Returns a scene that uses every method that needs no true model."""
    scene = scene_of(X, Y, GROUP, ["Easy", "Hard"])
    bars, names = Column("u", Cells.of(1 + X / 4)), Column.of_texts("name", np.arange(14), tuple("ABCDEFGHIJKLMN"))
    table = scene.data.table.with_column(3, bars).with_column(4, names)
    scene = with_data(scene, table=table, roles=replace(scene.data.roles, uncertainty=3, label=4), named=(2,))
    scene = with_readings(with_null_slope(with_prediction_at(scene, 4.5), 3.0), [52.0, 54.0])
    return SHOW_INFERENCE.set(BOOTSTRAPS.set(SHUFFLES.set(scene, 200), 300), True)


def simulated():
    return drawn_from(Scene(), Truth(parameters=(31.7, 4.19), sigma=3.0, n=12), 120)


def every_quantity(results):
    return [quantity for procedure in PROCEDURES.values() for quantity in results.quantities(procedure)]


def same(first, second):
    return first == (second if isinstance(second, Undefined) else pytest.approx(second, rel=1e-9))


def tables(items):
    return [item for item in items if isinstance(item, ResultTable)]


@pytest.mark.parametrize("build", [measured, simulated])
def test_a_key_has_one_value_whether_it_is_listed_looked_up_or_written_in_a_text(build):
    listing, looking = Results(Analysis(build())), Results(Analysis(build()))
    quantities = every_quantity(listing)
    assert len({each.key for each in quantities}) > 150
    for quantity in quantities:
        found, text = quantity_of(looking, quantity.key), f"{{{quantity.key}}}"
        assert found, quantity.key
        assert same(found.value, quantity.value), quantity.key
        assert plain(text, live_numbers(looking, text)) == found.text(), quantity.key
        assert quantity.name, quantity.key
        assert quantity.tip, quantity.key


@pytest.mark.parametrize("build", [measured, simulated])
def test_no_key_has_a_value_while_the_fit_is_hidden_unless_it_is_harmless(build):
    shown, hidden = (Results(Analysis(with_hidden(build(), "fit", flag))) for flag in (False, True))
    keys = {each.key for each in every_quantity(shown) if not isinstance(each.value, Undefined)}
    found = filter(None, (quantity_of(hidden, key) for key in keys))
    told = {each.key for each in (*found, *every_quantity(hidden)) if not isinstance(each.value, Undefined)}
    assert told
    assert not sorted(key for key in told if not SHOWN_WHILE_HIDDEN.fullmatch(key))


@pytest.mark.parametrize("step", STEPS)
def test_the_window_and_every_export_give_a_steps_numbers_alike_and_hide_them_alike(lab, step):
    scene = with_named_topic(simulated() if step.startswith(("sampling", "overfitting")) else measured(), step)
    lab.show(scene)
    scene = lab.session.scene
    window, fresh, on_screen = results_of(lab.session), Results(Analysis(scene)), lab.words()
    in_use, numbers, report = procedures_in_use(scene), json_of(fresh)["numbers"], report_of(fresh)
    assert lab.topic.key not in PROCEDURES or lab.topic.procedure in in_use
    for table in tables(item for each in (PROCEDURES["fit"], lab.topic.procedure) for item in fresh.on_show(each)):
        for cell in (cell for row in table.rows for cell in row.cells if cell.sources and not cell.reason):
            assert all(piece in on_screen for piece in cell.write(0).split()), (table.title, cell.write(0))
    text, markdown, latex = as_text(report), as_markdown(report).replace("\\", ""), as_latex(report)
    for table in tables(item for each in in_use for item in fresh.report(each)):
        for written in (cell.write(6) for row in table.rows for cell in row.cells):
            assert (written in text, written in markdown, latex_text(written) in latex) == (True,) * 3, written
    quantities = [quantity for _, quantity in listed_quantities(fresh, in_use)]
    for quantity in quantities:
        quantity_of(window, quantity.key).value  # noqa: B018 This starts any background work that it needs.
    lab.settle()
    for quantity in quantities:
        assert same(quantity_of(results_of(lab.session), quantity.key).value, quantity.value), quantity.key
        assert numbers[quantity.key] == (None if isinstance(quantity.value, Undefined) else quantity.value)

    lab.keys("H")
    lab.window.narrator.speak()
    hidden = Results(Analysis(lab.session.scene))
    report, numbers = report_of(hidden), json_of(hidden)["numbers"]
    outputs = "\n".join([lab.words(), as_text(report), as_markdown(report), lab.topic.figure_note()])
    harmless = [each.value for each in every_quantity(hidden) if isinstance(each.value, float)]
    for quantity in (each for each in quantities if not SHOWN_WHILE_HIDDEN.fullmatch(each.key)):
        assert numbers.get(quantity.key) is None, quantity.key
        for digits in (4, 6) if isinstance(quantity.value, float) else ():
            secret = quantity.text(digits)
            if len(secret) > digits and secret not in {show(value, digits) for value in (*harmless, *X, *Y)}:
                assert not re.search(rf"(?<![\d.]){re.escape(secret)}(?!\d)", outputs), quantity.key


def test_each_column_of_the_coefficients_holds_what_its_heading_says():
    design = np.vander(X, 2, increasing=True)
    estimates, rss = np.linalg.lstsq(design, Y)[:2]
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * rss[0] / 12)
    results = Results(Analysis(measured()))
    for items in (results.on_show(PROCEDURES["fit"]), results.report(PROCEDURES["fit"])):
        header, *rows = tables(items)[0].as_text(6)
        for row, estimate, error in zip(rows, estimates, errors, strict=True):
            cells = dict(zip(header, row, strict=True))
            assert [cells["estimate"], cells["SE"], cells["t"]] == [
                show(each, 6) for each in (estimate, error, estimate / error)
            ]
            assert cells["95% interval"].startswith(show(estimate - 2.1788128296672284 * error, 6))


def test_the_bootstraps_interval_is_that_of_its_resamples_in_every_output():
    analysis = Analysis(measured())
    source = BOOTSTRAP.source_of(analysis)
    slopes = [np.polyfit(*source.sample(source.rows(number)), 1)[0] for number in range(300)]
    low, high = np.quantile(slopes, [0.025, 0.975])
    results = Results(analysis)
    assert json_of(results)["bootstrap"]["ci"] == pytest.approx([low, high])
    assert re.search(f"percentile interval +{show(low, 6)} to {show(high, 6)}", as_text(report_of(results)))
    row = tables(results.panel(PROCEDURES["inference/bootstrap"]))[0].as_text()[1]
    assert row == ["Bootstrap", show(np.std(slopes, ddof=1), 3), f"{show(low, 3)} to {show(high, 3)}"]


def test_a_slow_result_of_the_last_scene_never_stands_in_for_this_ones(lab):
    def latest(value):
        return results_of(lab.session).latest(Job("slow", value, lambda _: value, slow=True))[0]

    lab.show(measured(), simulated())
    latest(1.0)
    lab.settle()
    assert latest(1.0) == 1.0
    assert latest(2.0) == 1.0
    lab.session.go_to(1)
    assert isinstance(latest(3.0), Undefined)


def test_core_knows_which_step_each_topic_opens_on():
    assert {topic.key: next(iter(topic.steps)) for topic in TOPICS} == FIRST_STEPS
