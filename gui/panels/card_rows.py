"""The rows of the fit's card. A number that the scene has off show is in none of them."""

from core.analysis.analysis import Analysis
from core.analysis.quantities import OF_A_COEFFICIENT, TIPS, Quantity, coefficients, divisor_of, statistic
from core.base.numbers import SIGMA_HAT, digits_for, show_interval, show_level, stated
from core.base.undefined import Undefined
from core.document.options import SHOW_INFERENCE
from core.document.showing import EQUATION, PREDICTION, is_shown
from core.fitting.equation import Equation, form_of
from core.fitting.fit import Fit
from core.fitting.model import LINE
from gui.steps.parts import Showable
from gui.widgets.stat_table import Cell, Row, heading, number

Weighted = tuple[list[Row], list[float]]
_WIDTHS = {"se": 1.1, "t": 0.95, "p": 1.3, "low": 2.4}
_VARIANCES = {"sigma2_unbiased": ("unbiased", "sigma"), "sigma2_mle": ("max. likelihood", "sigma_mle")}


def why_dashes(fit: Fit) -> str:
    if not fit.residual_df:
        return "Exact fit: no point is left over to measure the noise."
    values = (fit.r_squared, fit.rss, fit.sigma2_unbiased)
    reason = next((value.reason for value in values if isinstance(value, Undefined)), "")
    return reason or ("" if fit.root_rss else "Every point is on the curve: there is no noise.")


def _cell(quantity: Quantity, digits: int = 4, bold: bool = False) -> Cell:
    return number(quantity.value, quantity.tip, bold=bold)._replace(text=quantity.text(digits))


def _labelled(quantity: Quantity, digits: int = 4) -> Cell:
    cell = _cell(quantity, digits)
    return Cell(f"{quantity.symbol}  {cell.text}" if cell.muted else stated(quantity.symbol, cell.text), cell.tip)


def coefficient_rows(analysis: Analysis, form: Equation) -> Weighted:
    scene = analysis.scene
    terms = [term for term in coefficients(analysis, form) if is_shown(scene, term.estimate.key)]
    if not (SHOW_INFERENCE.of(scene) and terms):
        estimates = (term.estimate for term in terms)
        return [[Cell(f"{e.symbol}   {e.name}", e.tip), _cell(e, form.digits, bold=True)] for e in estimates], [1, 1]
    parts = [part for part in _WIDTHS if any(is_shown(scene, getattr(term, part).key) for term in terms)]
    titles = {"se": "SE", "low": f"{show_level(analysis.level)} interval"}
    rows: list[Row] = [["", heading("estimate"), *(heading(titles.get(part, part), TIPS[part]) for part in parts)]]
    for term in terms:
        digits = digits_for(term.estimate.value, term.se.value, form.digits)
        cells = [Cell(term.estimate.symbol, term.estimate.tip), _cell(term.estimate, digits, bold=True)]
        for part in parts:
            cell = _cell(quantity := getattr(term, part), 3)
            cell = cell._replace(text=show_interval(term.interval)) if part == "low" else cell
            cells.append(cell if is_shown(scene, quantity.key) else Cell())
        rows.append(cells)
    return rows, [0.45, 1.5, *(_WIDTHS[part] for part in parts)]


def noise_rows(analysis: Analysis, narrow: bool) -> Weighted:
    rows: list[Row] = [
        [
            Cell(f"{SIGMA_HAT}² {name[:8] + '.' if narrow and len(name) > 8 else name}", TIPS[key]),
            heading(divisor_of(analysis, key).replace(" ", "" if narrow else " "), TIPS[key]),
            _cell(statistic(analysis, key), bold=True),
            _labelled(statistic(analysis, root), 3),
        ]
        for key, (name, root) in _VARIANCES.items()
        if is_shown(analysis.scene, key)
    ]
    return rows, [1.4, 1.3, 0.95, 1.1] if narrow else [1.75, 1.4, 0.9, 1.1]


def _summary_keys(analysis: Analysis) -> list[str]:
    return ["n", "rss", "r_squared", *["r"] * (analysis.scene.model == LINE)]


def summary_rows(analysis: Analysis) -> Weighted:
    keys = [key for key in _summary_keys(analysis) if is_shown(analysis.scene, key)]
    count = Cell("n = …" if analysis.pending else f"n = {analysis.rows.n:,}", TIPS["n"])
    cells = [count if key == "n" else _labelled(statistic(analysis, key), 4 if key == "rss" else 3) for key in keys]
    first = 0.8 if analysis.pending or analysis.rows.n < 1000 else 1.3
    return [cells] if cells else [], [first if key == "n" else 1.35 if key == "rss" else 1.2 for key in keys] or [1]


def card_showables(analysis: Analysis) -> list[Showable]:
    terms = coefficients(analysis, form_of(analysis.equation))
    found = [Showable(EQUATION, "Equation")]
    found += [Showable(t.estimate.key, f"{t.estimate.symbol} {t.estimate.name}") for t in terms[:4]]
    if higher := [term.estimate.key for term in terms[4:]]:
        found.append(Showable(higher[0], "Higher coefficients", tuple(higher[1:])))
    for part in _WIDTHS if SHOW_INFERENCE.of(analysis.scene) else ():
        both = (part, "high") if part == "low" else (part,)
        first, *rest = (getattr(term, each).key for each in both for term in terms)
        found.append(Showable(first, "interval" if part == "low" else OF_A_COEFFICIENT[part].name, tuple(rest)))
    found += [Showable(key, statistic(analysis, key).name, (root,)) for key, (_, root) in _VARIANCES.items()]
    found += [Showable(key, statistic(analysis, key).name) for key in _summary_keys(analysis)]
    return [*found, Showable(PREDICTION, "Prediction")]
