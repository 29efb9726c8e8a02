"""Error bars and bands on the original axes, ticks on log scales, and points that are adjusted for a number."""

from dataclasses import replace

import numpy as np
import pytest

from core.document.column import Column
from core.document.data import Data
from core.document.options import ORIGINAL_AXES, OWN_TICKS
from core.document.scales import Scale
from core.document.scene import Scene
from core.document.showing import BANDS, with_shown
from core.editing import columns
from core.library import examples
from core.topics.other_fits.error_bars import WEIGHTED
from core.topics.simpson.adjusting import with_adjusting_column
from gui.base.theme import theme
from gui.canvas.picture import Picture
from gui.steps.other_fits import colour_of
from tests.gui.seeing import Sight
from tests.scenes import adjusted_for, confounded


def logged(scale=Scale("ln")):
    return columns.set_scale(examples.spring(), "y", scale)


def test_the_original_axes_have_the_bars_as_given_and_the_weighted_curve_and_a_bar_can_be_dragged(lab):
    lab.show(with_shown(ORIGINAL_AXES.set(logged(), True), [BANDS], False), topic="other-fits/error-bars")
    x, y, bars = (column.cells.take(np.arange(9)) for column in lab.session.scene.data.table.columns)
    seen, along = Sight.of_plot(lab.canvas), np.linspace(7.5, 8.8, 20)
    seen.expect_marks(np.tile(x[-3:], 2), np.append((y + bars)[-3:], (y - bars)[-3:]), theme().muted, fill=0.03)
    seen.expect_curve(along, np.exp(np.polyval(np.polyfit(x, np.log(y), 1, w=y / bars), along)), colour_of(WEIGHTED))
    assert not [name for name, _ in Picture(lab.session, lab.topic).frame.legend if "band" in name]
    lab.drag((x[7], y[7] - bars[7]), (x[7], y[7] - 8))
    assert lab.session.scene.data.table.columns[2].cells.at(7) == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize("scale", [Scale("ln"), Scale("log10", 1.0)])
def test_ticks_under_a_logarithm_are_in_the_columns_own_units_unless_switched_off(lab, scale):
    lab.show(logged(scale))
    assert Sight.of_plot(lab.canvas).has_tick("y", float(scale.forward(20.0)), "20")
    lab.show(OWN_TICKS.set(logged(scale), False))
    assert not Sight.of_plot(lab.canvas).has_tick("y", float(scale.forward(20.0)), "20")


def test_adjusting_colours_the_points_and_the_slider_takes_the_effect_out(lab):
    x, y, z = confounded(20)
    step = lab.show(with_adjusting_column(adjusted_for(x, y, z), None), topic="simpson/verdict")
    step.choose_column(2)
    lab.settle()
    assert step.headline.text() == "Simpson's paradox"
    step.take_away.track.setValue(50)
    lab.settle()
    x, y = (each - np.polyfit(z, each, 1)[0] * (z - z.mean()) for each in (x, y))
    seen, shading, along = Sight.of_plot(lab.canvas), step.stage().shading, np.linspace(x.max() + 1, x.max() + 3, 20)
    seen.expect_curve(along, np.polyval(np.polyfit(x, y, 1), along), theme().ink)
    seen.expect_marks(x[[z.argmax()]], y[[z.argmax()]], shading.colour(shading.count - 2))
    assert shading.colour(0) != shading.colour(shading.count - 2)


def test_two_decades_have_ticks_between_the_powers_of_ten(lab):
    lab.show(columns.set_scale(Scene(Data.of([1.0, 2.0, 3.0], [1.1e-4, 1e-3, 7.4e-3])), "y", Scale("ln")))
    seen = Sight.of_plot(lab.canvas)
    assert all(seen.has_tick("y", np.log(float(text)), text) for text in ("0.0001", "0.0005", "0.002"))


def test_each_series_has_its_line_beside_the_table(lab):
    x, series = np.tile([1.0, 2.0, 4.0, 8.0], 2), np.repeat([0, 1], 4)
    data = Data.of(x, 1 + x * (1 + 2 * series))
    table = data.table.with_column(2, Column.of_texts("Series", series, ("Control", "Inhibited")))
    lab.show(scene := columns.set_groups(Scene(replace(data, table=table)), 2), topic="data")
    seen, along = Sight.of_plot(lab.canvas), np.linspace(4.5, 7.5, 20)
    for group, slope in zip(scene.groups, (1, 3), strict=True):
        seen.expect_curve(along, 1 + slope * along, theme().group_colour(group))
    captions = [" ".join(pieces) for layer in Picture(lab.session, lab.topic).layers for pieces, _ in layer.captions()]
    assert captions == ["Control: ŷ = 1 + 1 x", "Inhibited: ŷ = 1 + 3 x"]


def test_the_line_is_not_called_the_unadjusted_one_when_the_table_leaves_a_point_out(lab):
    x, y, z = confounded(20)
    z[0] = np.nan
    lab.show(adjusted_for(x, y, z), topic="simpson/verdict")
    Sight.of_plot(lab.canvas).expect_text(f"slope of all the points −{-np.polyfit(x, y, 1)[0]:.2f}")
