import numpy as np
import pytest
from scipy import stats

from core.analysis.analysis import Analysis
from core.base.undefined import Undefined
from core.fitting.histogram import histogram_of
from gui.base.theme import LIGHT
from scripts.made_up import scene_of
from tests.gui.seeing import Sight


@pytest.mark.parametrize("count", [60, 20_000])
def test_the_bars_count_every_residual_under_the_normal_curve(lab, count):
    x = np.linspace(0, 10, count)
    y = 2 * x + np.random.default_rng(4).normal(size=count) + 7 * (np.arange(count) == 31)
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    step = lab.show(scene_of(x, y), topic="diagnostics/residuals")
    edges = histogram_of(lab.session.analysis.fit, residuals).edges
    counts, middles = np.histogram(residuals, edges)[0], (edges[1:] + edges[:-1]) / 2
    assert counts.sum() == count
    seen = Sight.of_plot(step.plots[2])
    across = np.linspace(-2, 2, 30)
    bell = count * np.diff(edges)[0] * stats.norm.pdf(across, scale=residuals.std(ddof=2))
    seen.expect_curve(across, bell, LIGHT.ink, least=0.4, share=0.6)
    tall, pixel = counts > 0.2 * counts.max(), 1 / seen.scale[1]
    assert seen.share(middles[tall], counts[tall] - 8 * pixel, LIGHT.error, 0.25) > 0.8
    assert seen.share(middles[tall], counts[tall] + 8 * pixel, LIGHT.error, 0.25, radius=0.8) < 0.2
    assert seen.share(middles[-1], 3.5 * pixel, LIGHT.error, 0.25, radius=2.5) == 1


def test_a_perfect_fit_has_no_histogram_of_its_rounding_errors():
    x = np.arange(9.0)
    fit = Analysis(scene_of(x, 0.3 * x)).fit
    assert isinstance(histogram_of(fit, fit.residuals(x, 0.3 * x)), Undefined)
