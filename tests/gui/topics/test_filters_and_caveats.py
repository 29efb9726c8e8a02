import numpy as np
import pytest

from core.document.recipe import Condition
from core.editing.columns import set_filter
from core.library.examples import first_sample
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.topics.inference.slope import UNWEIGHTED
from core.topics.other_fits.uncertainty import with_uncertainty
from core.topics.sampling.settings import with_truth_changed
from tests.gui.textbook import eight


def test_a_filter_asks_for_blanks_and_goes_back_to_a_value(lab):
    scene = to_scene(table_from_text("x,y,dose\n1,2,5\n2,3,\n3,5,10\n4,4,20\n")).scene
    line = lab.show(set_filter(scene, (Condition(2, "=", 5.0),)), topic="data").filter.lines[0]
    for words, x, has_value in (
        ("is not", [2, 3, 4], True),
        ("is blank", [2], False),
        ("is not blank", [1, 3, 4], False),
        ("below", [1, 3], True),
    ):
        line.relation.activated.emit(line.relation.findText(words))
        lab.settle()
        assert ([each for each, _ in lab.points], line.typed.isVisible()) == (x, has_value)
        assert line.relation.currentText() == words


@pytest.mark.parametrize(
    "step", ["inference/test", "inference/shuffle", "inference/bootstrap", "inference/from-y", "diagnostics/bands"]
)
def test_a_step_says_that_it_ignores_error_bars(lab, step):
    lab.show(eight(), topic=step)
    assert UNWEIGHTED not in lab.words()
    lab.show(with_uncertainty(eight(), np.arange(8), 0.2), topic=step)
    assert UNWEIGHTED in lab.words()


@pytest.mark.parametrize(("count", "is_judged"), [(1, False), (99, False), (100, True)])
def test_coverage_is_judged_only_on_a_long_run(lab, count, is_judged):
    step = lab.show(with_truth_changed(first_sample(), count), topic="sampling/coverage")
    lab.settle()
    assert ("chance" in step.words.text()) == is_judged
