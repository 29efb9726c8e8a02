"""Each key of Diagnostics is pinned to a value that numpy or scipy gives."""

from dataclasses import replace

import numpy as np
from pytest import approx
from scipy import stats

from core.analysis.analysis import HIDDEN, Analysis
from core.analysis.prediction import with_prediction_at
from core.base.undefined import Undefined
from core.document.conceal import with_hidden
from core.document.scene import Document
from core.document.showing import with_shown
from core.editing import groups, scenes
from core.fitting.model import Model
from core.results.results import Results
from core.results.work import LATE, Runner
from core.saving.loader import decoded
from core.saving.old_keys import with_parts_named
from core.saving.writer import encoded
from core.topics.catalogue import listed_quantities, quantity_of
from core.topics.diagnostics.compare import COMPARE
from core.topics.diagnostics.influence import INFLUENCE
from core.topics.diagnostics.results import PROCEDURES
from scripts.made_up import cloud, scene_of

X, Y = np.array([1.0, 2, 4, 5, 8, 12]), np.array([2.0, 5, 4, 9, 11, 10])
SCENE = with_prediction_at(scene_of(X, Y), 6.5)


def results_of(document, index=0):
    return Results(Analysis(document.scenes[index]), document=document)


def values(results, procedures=PROCEDURES):
    return {each.key: each.value for _, each in listed_quantities(results, list(procedures))}


def test_every_key_has_its_textbook_value():
    line, n, dx = np.poly1d(np.polyfit(X, Y, 1)), len(X), X - X.mean()
    residual, leverage = Y - line(X), 1 / n + dx**2 / (dx @ dx)
    variance, here = residual @ residual / (n - 2), 1 / n + (6.5 - X.mean()) ** 2 / (dx @ dx)
    cooks = residual**2 * leverage / (2 * variance * (1 - leverage) ** 2)
    mean, new = stats.t.ppf(0.975, n - 2) * np.sqrt(variance * np.array([here, 1 + here]))
    ends = {"": 0, ".low": -mean, ".high": mean, ".new_low": -new, ".new_high": new}
    columns = {"x": X, "y": Y, "residual": residual, "leverage": leverage, "cooks_distance": cooks}
    ranked = zip(("first", "second", "third", "fourth"), np.argsort(-cooks), strict=False)
    assert values(results_of(Document.of(SCENE))) == approx(
        {
            **{"bands.x": 6.5, "bands.level": 0.95},
            **{f"bands.prediction{end}": line(6.5) + offset for end, offset in ends.items()},
            "sums.explained": ((line(X) - Y.mean()) ** 2).sum(),
            "sums.total": n * Y.var(),
            **{"squares.area": n * Y.var(), "squares.share_gone": 0},
            "rss": residual @ residual,
            **{f"influence.{rank}.{key}": each[at] for rank, at in ranked for key, each in columns.items()},
        }
    )


def test_hiding_the_fit_leaves_only_the_settings():
    shown, hidden = (values(results_of(Document.of(with_hidden(SCENE, "fit", hide)))) for hide in (False, True))
    assert hidden == dict.fromkeys(shown, HIDDEN) | {"bands.x": 6.5, "bands.level": 0.95}


def test_a_caption_waits_for_a_large_scene_s_ranking_while_the_panel_shows_what_there_is():
    class Behind(Runner):
        def latest(self, analysis, job):
            return (LATE, True) if job.slow else super().latest(analysis, job)

    results = Results(Analysis(cloud(6_000)), Behind())
    assert quantity_of(results, "influence.first.leverage").value is LATE
    assert not results.panel(INFLUENCE)[0].reasons


def three_scenes():
    return Document.of(*(replace(scene_of(X, power * Y), name=name) for power, name in enumerate("ABC", 1)))


def test_compared_scenes_have_keys_that_keep_their_own_secrets():
    first, second, third = three_scenes().scenes
    document = Document.of(with_hidden(first, "fit", True), second, with_shown(third, ["slope"], False))
    found, line = values(results_of(document), [COMPARE]), stats.linregress(X, 2 * Y)
    variance = ((2 * Y - line.intercept - line.slope * X) ** 2).sum() / 4
    numbers = [found[f"scene[B].{key}"] for key in ("n", "slope", "sigma2_unbiased", "r_squared")]
    assert numbers == approx([6, line.slope, variance, line.rvalue**2])
    assert found["scene[A].slope"] is HIDDEN
    assert isinstance(found["scene[C].slope"], Undefined)
    assert found["scene[C].r_squared"] == approx(line.rvalue**2)


def test_scenes_with_one_name_have_rows_but_no_keys():
    results = results_of(Document.of(SCENE, replace(SCENE, model=Model(2))))
    assert (len(results.panel(COMPARE)[0].rows), values(results, [COMPARE])) == (2, {})


def labels(document, index=0):
    return [row.label for row in results_of(document, index).on_show(COMPARE)[0].rows]


def without_second_row(document):
    """The row is named by its old position, which counted the headings."""
    scene = with_shown(document.scenes[0], ["diagnostics/compare/numbers/3"], False)
    return document.with_scene(0, with_parts_named(scene, document))


def test_a_scene_s_row_stays_off_show_when_it_is_renamed_moved_and_saved():
    document = without_second_row(three_scenes())
    assert labels(document) == ["A", "C"]
    document = scenes.moved(document.with_scene(1, replace(document.scenes[1], name="Z")), 1, 2)
    assert labels(decoded(b"".join(encoded(document)))) == ["A", "C"]


def test_a_group_s_row_stays_off_show_when_an_earlier_group_is_deleted():
    document = without_second_row(Document.of(cloud(30, 3)))
    first, _, third = (group.name for group in document.scenes[0].groups)
    assert labels(document) == [first, third]
    assert labels(Document.of(groups.delete_group(document.scenes[0], 0))) == [third]
