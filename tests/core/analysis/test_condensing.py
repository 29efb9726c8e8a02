"""Many groups in a large scene: an edit redoes only what it touched, and a slow pick-up waits for its fits."""

import numpy as np
from pytest import approx

from core.analysis.analysis import PENDING, Analysis
from core.analysis.hold import Hold
from core.base.progress import no_progress
from core.editing import edits
from core.fitting.fit import fit_points
from scripts.made_up import cloud


def assert_is_the_full_fit(analysis, scene):
    points = scene.points.all
    for fit, mine in ((analysis.fit, slice(None)), (analysis.group_fits[3], points.group == 3)):
        full = fit_points(points.x[mine], points.y[mine], scene.model)
        assert fit.n == full.n
        assert fit.rss == approx(full.rss, rel=1e-11)
        assert fit.curve(points.x[:99]) == approx(full.curve(points.x[:99]), rel=1e-10)


def test_an_edit_condenses_only_its_own_group_again():
    scene = cloud(50_000, 40, degree=6, seed=71)
    before, row = Analysis(scene), scene.points.rows_where(lambda block: block.group == 3)[:1]
    assert before.slow
    before.prepare(no_progress)
    assert len(before.rows.x) <= 40 * 7
    after = Analysis(edited := edits.change_points(scene, row, x=11.0, y=40.0))
    assert not after.slow
    assert [index for index in range(40) if after.group_rows[index] is not before.group_rows[index]] == [3]
    assert_is_the_full_fit(after, edited)


def test_points_that_are_slow_to_pick_up_move_at_once_and_their_fit_follows():
    scene = cloud(60_000, 5, degree=20, seed=72)
    resting = Analysis(scene)
    resting.prepare(no_progress)
    assert Hold(scene, resting, np.array([7])).ready
    hold = Hold(scene, resting, np.arange(0, 60_000, 2))
    assert hold.move(0.5, 3.0).fit is PENDING
    assert hold.carried(hold.points).y == approx(hold.points.y + 3)
    hold.prepare(no_progress)
    assert_is_the_full_fit(hold.again(), hold.scene)
