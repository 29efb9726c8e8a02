"""The canvas praises a line near the best, and tells a selected point from a handle."""

import numpy as np

from core.document.data import Data
from core.document.marks import Marks, OwnLine
from core.document.scene import Look, Scene
from core.document.view import View
from gui.base.theme import theme
from tests.gui.seeing import Sight

POINTS = Data.of([2, 2, 8, 8], [1, 5, 5, 9])


def test_a_line_is_praised_as_soon_as_it_is_dragged_near_the_best(lab):
    scene = Scene(POINTS, marks=Marks(own_line=OwnLine((2.0, 8.0), (3.0, 2.0))), look=Look(View(0, 10, 0, 10)))
    lab.show(scene, topic="least-squares/guess")
    lab.press((8, 2))
    lab.move((8, 4))
    assert not Sight.of_plot(lab.canvas).tinted(theme().truth).any()
    lab.move((8, 6.8))
    Sight.of_plot(lab.canvas).expect_text("Well done! That is very close to the best line.")
    lab.release((8, 6.8))


def test_a_selected_point_has_a_broken_ring_and_a_groups_mean_a_whole_one(lab):
    data = Data.of([2, 2, 4, 4, 7, 9], [1, 5, 1, 5, 8, 8], [0, 0, 0, 0, 1, 1], ("A", "B"))
    lab.show(Scene(data, look=Look(View(0, 10, 0, 10))), topic="simpson/groups")
    lab.click((4, 1))
    inked = Sight.of_plot(lab.canvas).tinted(theme().accent, 0.4) | Sight.of_plot(lab.canvas).tinted(
        theme().groups[0], 0.4
    )

    def share_of_ring(at):
        px, py = lab.canvas.area.to_pixels(*at)
        turn, radius = np.linspace(0, 2 * np.pi, 90)[:, None], np.arange(8, 13, 0.5)
        return (
            inked[(py + radius * np.sin(turn)).astype(int), (px + radius * np.cos(turn)).astype(int)].any(axis=1).mean()
        )

    assert 0.4 < share_of_ring((4, 1)) < 0.85
    assert share_of_ring((3, 3)) > 0.95
