"""The squares of R², and the numbers in the working."""

import numpy as np
import pytest

from core.base.numbers import show
from core.document.showing import with_shown
from core.library.examples import five_points, opened_at
from core.topics.catalogue import quantity_of
from core.topics.least_squares.working_results import FORMULA_GROUPS
from gui.base.theme import theme
from tests.gui.seeing import Sight


@pytest.mark.parametrize("turned", [0.0, 0.8, 1.0])
def test_the_squares_reach_from_the_points_to_the_turning_line_and_have_the_area_shown(lab, turned):
    step = lab.show(opened_at(five_points(), "diagnostics", "r-squared", **{"diagnostics.turned": turned}))
    x, y = np.transpose(lab.points)
    line = 7 + turned * 2.4 * (x - 3)
    area = ((y - line) ** 2).sum()
    assert quantity_of(step.results, "squares.area").value == pytest.approx(area)
    assert quantity_of(step.results, "squares.share_gone").value == pytest.approx(1 - area / 64)
    assert show(area, 4) in step.numbers.text()
    sight = Sight.of_plot(lab.canvas)
    wide, high = sight.scale
    far_side = x[1] + (line[1] - y[1]) * high / wide
    sight.expect_segments(far_side, y[1], far_side, line[1], theme().error, least=0.25)


def test_the_workings_numbers_stand_on_the_formulas_own_bar(lab):
    step = lab.show(with_shown(five_points(), set(FORMULA_GROUPS) - {"working/slope"}, False))
    sight = Sight.of(step.sheet)
    symbols, numbers = (sight.tinted(colour, 0.5) for colour in (theme().ink, theme().accent))
    symbols = symbols & ~numbers

    def bar(ink):
        """The rows of the longest unbroken level stroke."""
        runs = np.array(
            [max(map(len, "".join("x" if each else " " for each in row).split()), default=0) for row in ink]
        )
        return np.flatnonzero(runs >= 0.95 * runs.max()).tolist()

    assert bar(numbers) == bar(symbols)
