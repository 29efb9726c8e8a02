"""The comments and printed words of exported scripts, in the user's language, and the templates that hold them."""

import textwrap
from collections.abc import Callable
from string import Template

from core.base.bidi import one_line
from core.base.language import tr, trc
from core.topics.fit.abbreviations import RSS
from resources import ROOT

_COMMENT_WIDTH = 116
_COMMENTS = {
    "about_r": tr("Made by Regression Lab. Run it with Rscript; it needs no package."),
    "about_python": tr("Made by Regression Lab. It needs only numpy."),
    "about_scales": tr("The values above are in their own units. The fit is on these scales."),
    "about_r_fit": tr(
        "This is {code}, fitted in a centred, orthogonal basis: raw powers of x lose digits. "
        "It returns the coefficients of 1, x, x^2 and so on.",
        code="lm(y ~ x + I(x^2) + ...)",
    ),
    "about_python_fit": tr(
        "This returns the coefficients of 1, x, x^2 and so on, and the RSS. "
        "The fit is made in a centred, orthogonal basis, because raw powers of x lose digits."
    ),
    "about_basis": tr("Each column is a polynomial's values at x."),
    "about_powers": tr("Each column is that polynomial's coefficients."),
    "about_adjusting": tr(
        "The slope of a line, before and after adjusting for z. Points that have no z are left out of both."
    ),
    "about_centring": tr("Centring changes no slope, and keeps the digits of values that are far from 0."),
    "about_slope": tr("This fits Y on the other columns and then on X, with an intercept."),
    "about_other_fits": tr(
        "Other fits to the same points. They work in powers of x scaled to [-1, 1], and {variable} turns their "
        "coefficients into those of 1, x, x^2 and so on. With no intercept, x is scaled but not shifted.",
        variable="in_x",
    ),
    "about_sides": tr("This is an interior-point method. Each of these values tends to its residual's sign."),
}
_PRINTED = {
    "no_fit": trc("printed by a script", "no fit: too few different x"),
    "coefficients": trc("printed by a script", "coefficients"),
    "rss": RSS,
    "variance_mle": f"sigma^2, {RSS} / n",
    "variance_unbiased": trc("printed by a script", "sigma^2, unbiased"),
    "unadjusted_slope": trc("printed by a script", "unadjusted slope"),
    "unadjusted_se": trc("printed by a script", "unadjusted SE"),
    "adjusted_slope": trc("printed by a script", "adjusted slope"),
    "adjusted_se": trc("printed by a script", "adjusted SE"),
    "loss": trc("printed by a script", "loss"),
    "at_median": trc("printed by a script", "at the median x"),
    "loocv_mse": trc("printed by a script", "leave-one-out MSE"),
    "effective_df": trc("printed by a script", "effective df"),
    "errors_from_bars": trc("printed by a script", "standard errors from the bars"),
    "errors_from_scatter": trc("printed by a script", "standard errors from the scatter"),
}


def _as_comment(text: str) -> str:
    return textwrap.fill(one_line(text), _COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")


def filled_code(code: str, string: Callable[[str], str], **values: object) -> str:
    """Replaces each $name in the code with its value, comment or printed words. `string` quotes a text.

    Any other $ stays, because R has its own use for it.
    """
    comments = {name: _as_comment(text) for name, text in _COMMENTS.items()}
    printed = {f"{name}_text": string(text) for name, text in _PRINTED.items()}
    return Template(code).safe_substitute(comments | printed, **values)


def filled_template(name: str, language: str, string: Callable[[str], str], **values: object) -> str:
    code = (ROOT / "scripts" / f"{name}.{language}.txt").read_text(encoding="utf-8")
    return filled_code(code, string, **values)
