"""Two derivations of the line. Each gives its first half, and asks the class for the second."""

from dataclasses import replace

from core.document.scene import Question, Scene
from scripts.lessons.staging import slide

_SUM = r"{\textstyle\sum}"


def _lines(*steps: tuple[str, str]) -> str:
    """Sets equations one under another. Each has an & before its equals sign, and comes with its reason."""
    rows = (rf"{equation} && \text{{{reason}}}".replace(r"\sum", _SUM) for equation, reason in steps)
    return r"\[\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}\]"


def normal_equations() -> Scene:
    first = _lines(
        (r"\sum (y_i - \hat\coef_0 - \hat\coef_1 x_i) &= 0", r"the derivative by $\coef_0$, over −2"),
        (r"n \bar{y} - n \hat\coef_0 - \hat\coef_1 n \bar{x} &= 0", "add up each term"),
        (r"\hat\coef_0 &= \bar{y} - \hat\coef_1 \bar{x}", "divide by $n$"),
    )
    second = _lines(
        (r"\sum x_i (y_i - \hat\coef_0 - \hat\coef_1 x_i) &= 0", r"the derivative by $\coef_1$, over −2"),
        (r"\sum x_i (y_i - \bar{y}) &= \hat\coef_1 \sum x_i (x_i - \bar{x})", r"put in $\hat\coef_0$"),
        (r"\sum x_i y_i - n \bar{x} \bar{y} &= \hat\coef_1 (\sum x_i^2 - n \bar{x}^2)", "add up each term"),
        (r"\hat\coef_1 &= S_{xy} / S_{xx}", "divide"),
    )
    scene = slide(
        "The normal equations",
        f"At the bottom of the bowl, both derivatives of RSS are zero.{first}",
        "The first equation says that the residuals add to zero, so the line passes through the means. The only trick "
        "is that a sum is n times its mean. Give the class two minutes for the second. The last step needs Sxx > 0, "
        "so two different x.",
    )
    return replace(scene, question=Question("Put that into the other equation. What is the slope?", second))


def covariance_over_variance() -> Scene:
    first = _lines(
        (r"E(Y) &= \coef_0 + \coef_1 E(X) + E(\noise)", "take the model's expectation"),
        (r"\coef_0 &= E(Y) - \coef_1 E(X)", r"since $E(\noise) = 0$"),
    )
    second = _lines(
        (r"XY &= \coef_0 X + \coef_1 X^2 + X \noise", "multiply by $X$"),
        (r"E(XY) &= \coef_0 E(X) + \coef_1 E(X^2) + E(X \noise)", "take expectations"),
        (r"E(XY) &= \coef_1 E(X^2)", r"since $E(X) = 0$ and $E(\noise \mid X) = 0$"),
        (r"\coef_1 &= \mathrm{Cov}(X, Y) / \mathrm{Var}(X)", r"since $E(X) = 0$"),
    )
    scene = slide(
        "Why Cov over Var",
        f"The intercept comes first.{first}A shift changes neither Cov nor Var, so for the slope take $E(X) = 0$.",
        r"At each X the noise averages 0, so $X \noise$ does too. Cov(X, Y) is E(XY) − E(X)E(Y), and Var(X) is "
        "E(X²) − E(X)², so with E(X) = 0 only their first terms are left. No step used the shape of the noise.",
    )
    return replace(scene, question=Question("Multiply the model by X, and take expectations. What is left?", second))
