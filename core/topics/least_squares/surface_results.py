"""These results say how steeply the loss surface falls at the user's own line."""

from collections.abc import Iterator

from core.analysis.analysis import Needs
from core.base.language import tr
from core.base.numbers import DASH, show_coordinate
from core.base.undefined import Undefined, Value, representable
from core.document.notation import notation_of
from core.results.quantity import Outcome, Quantity
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultRow, ResultTable, number
from core.topics.fit.abbreviations import RSS
from core.topics.fit.coefficients import power_key
from core.topics.least_squares.guess_results import rss_rows, shown_curve
from core.topics.least_squares.surface import Surface, surface_of, surface_origin, surface_powers

_TIP = tr("How fast RSS changes as this coefficient grows. At the least RSS, no coefficient can lower it: all are 0.")
_FAR_FROM_ZERO = tr("x is far from 0, so the plot uses the height amid the points instead of the intercept.")
_CENTRED_DERIVATIVES = tr("∂RSS / ∂height"), tr("∂RSS / ∂slope")
_ONE_SLICE = tr("This is one slice: your higher coefficients stay put, so it may miss the best fit.")


def _origin(results: Results) -> float:
    """The origin comes from the points at rest, so that the plot keeps its axes through a drag."""
    return surface_origin(results.scene.model, results.analysis.at_rest.rows)


def _around_own_line(results: Results) -> Outcome[Surface]:
    """Only the derivatives may be read from this. They stay on show with the fit hidden, to lead the user downhill."""
    rows = results.analysis.rows
    return results.outcome(lambda: surface_of(results.of(shown_curve), rows, results.of(_origin)), Needs.POINTS)


def loss_surface(results: Results) -> Surface | Undefined:
    """Returns the whole surface, whose lowest point is the fit."""
    return results.outcome(lambda: results.of(_around_own_line).found).found


def _centre(results: Results) -> Quantity:
    def formatter(value: Value, _digits: int) -> str:
        return DASH if isinstance(value, Undefined) else show_coordinate(value, results.scene.x_axis)

    name, tip = (
        tr("Centre of the loss surface"),
        tr("The x at which the plot measures the height. It is 0 for the intercept."),
    )
    return Quantity(
        results.analysis, "surface.centre", name, tip, lambda: results.of(_origin), "x", formatter, Needs.POINTS
    )


def axis_titles(results: Results) -> list[str]:
    model, notation = results.scene.model, notation_of(results.scene)
    if results.of(_origin):
        x = _centre(results).text()
        return [tr("height at x = {x}", x=x), tr("slope at x = {x}", x=x) if model.degree > 1 else tr("slope")]
    titles = tr("intercept {symbol}", symbol=notation.true(0)), tr("slope {symbol}", symbol=notation.true(1))
    return [titles[power] for power in surface_powers(model)]


def _by_slope(surface: Surface) -> Value:
    """Returns the derivative with the intercept held, also where the plot holds the height at its centre instead."""
    by_height, by_slope = surface.gradient[0], surface.gradient[-1]
    if not surface.origin or isinstance(by_slope, Undefined):
        return by_slope
    return by_height if isinstance(by_height, Undefined) else representable(by_slope + surface.origin * by_height)


def _derivative(results: Results, power: int, centred: bool = False) -> Quantity:
    """Raising the height is raising the intercept, so only the slope has another derivative about the centre."""
    surface = results.of(_around_own_line)
    if power == 0:
        name = tr("Derivative of your RSS by the intercept")
        return surface.quantity("surface.intercept_derivative", name, _TIP, lambda found: found.gradient[0])
    if centred:
        name = tr("Derivative of your RSS by the slope, about the centre")
        return surface.quantity("surface.centred_slope_derivative", name, _TIP, lambda found: found.gradient[-1])
    return surface.quantity("surface.slope_derivative", tr("Derivative of your RSS by the slope"), _TIP, _by_slope)


def _remarks(results: Results, surface: Surface) -> list[str]:
    is_flat = len(surface.powers) == 1
    remarks = [
        tr("With one coefficient, RSS is a parabola.") if is_flat else tr("Lines on one contour have equal RSS.")
    ]
    if surface.origin:
        remarks.append(_FAR_FROM_ZERO)
    if results.scene.model.terms > len(surface.powers):
        remarks.append(_ONE_SLICE)
    return remarks


def _panel(results: Results) -> Iterator[ResultItem]:
    centred, notation, rows = bool(results.of(_origin)), notation_of(results.scene), rss_rows(results)
    for power in surface_powers(results.scene.model):
        label = _CENTRED_DERIVATIVES[power] if centred else f"∂{RSS} / ∂{notation.true(power)}"
        cell = number(_derivative(results, power, centred), strong=True)
        rows.append(ResultRow(f"{power_key(power)}_derivative", label, [cell], _TIP))
    yield ResultTable("numbers", tr("RSS and its derivatives"), rows)
    yield results.of(_around_own_line).sentence("words", lambda found: _remarks(results, found), "", "muted")


def _more(results: Results) -> Iterator[Quantity]:
    powers = surface_powers(results.scene.model)
    yield from (_derivative(results, power) for power in powers)
    if len(powers) == 2:
        yield from (_derivative(results, 1, centred=True), _centre(results))


SURFACE = Procedure("least-squares/surface", tr("Loss surface"), ("surface",), _panel, more=_more)
