"""Any text as LaTeX that needs no package."""

import re
import unicodedata

from core.base.bidi import one_line, without_isolates
from core.base.numbers import HAT

_GREEK = dict(  # not translated
    zip(
        "αβγδεζηθικλμµνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu nu xi pi rho sigma tau upsilon phi "  # noqa: SIM905
        "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
        strict=True,
    )
)
_MATHS = {char: f"\\{name} " for char, name in _GREEK.items()} | {  # not translated
    **{"−": "-", "×": r"\times ", "ŷ": r"\hat y", "√": r"\surd ", "≤": r"\le ", "≥": r"\ge ", "≈": r"\approx "},
    **{"·": r"\cdot ", "<": "<", ">": ">", "|": "|"},
}
_TEXT = {char: f"\\{char}" for char in "&%$#_{}"} | {
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r"\texttt{\char34}"},
    # These are braced because after a row's \\ they would be read as its options, and some pairs would join up.
    **{"[": "{[}", "]": "{]}", "*": "{*}", "-": "{-}", "`": r"\textasciigrave{}", "—": "---"},
}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "₀₁₂₃₄₅₆₇₈₉"
_TOKEN = re.compile(f"(.{HAT})|([{_RAISED}]+)|([{_LOWERED}]+)|.")


def _as_maths(token: re.Match[str]) -> str | None:
    hatted, raised, lowered = token.groups()
    if hatted and (hatted[0] in _GREEK or (hatted[0].isascii() and hatted[0].isalpha())):
        return rf"\hat{{{_MATHS.get(hatted[0], hatted[0]).strip()}}}"
    if raised or lowered:
        return f"{'^' if raised else '_'}{{{unicodedata.normalize('NFKC', token[0]).replace('−', '-')}}}"
    return _MATHS.get(token[0])


def text(plain: str) -> str:
    """Returns LaTeX that prints the plain text as it reads."""

    def convert(token: re.Match[str]) -> str:
        formula = _as_maths(token)
        return f"${formula.strip()}$" if formula else "".join(_TEXT.get(char, char) for char in token[0])

    return _TOKEN.sub(convert, one_line(without_isolates(plain)))


def maths(formula: str) -> str:
    """Returns the app's own numbers and symbols as LaTeX for maths mode."""
    return _TOKEN.sub(lambda token: _as_maths(token) or _TEXT.get(token[0], token[0]), formula)


def tabular(head: str, rows: list[tuple[str, ...]]) -> str:
    """Returns a LaTeX table. `head` is LaTeX already, and the rows are plain text."""
    body = (" & ".join(map(text, row)) + r" \\" for row in rows)
    columns = "l" + "r" * (len(rows[0]) - 1)
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", r"\hline", rf"{head} \\", r"\hline", *body, r"\hline", r"\end{tabular}"]
    )


SYMBOL_OF_COMMAND = {command.strip(): char for char, command in _MATHS.items() if command.startswith("\\")} | {
    **{r"\mu": "μ", r"\epsilon": "ε", r"\sum": "Σ", r"\sqrt": "√", r"\pm": "±", r"\mid": "|", r"\sim": "~"},
    **dict.fromkeys((r"\left", r"\right", r"\text", r"\mathrm", r"\mathbf", r"\operatorname"), ""),
    **dict.fromkeys((r"\,", r"\;", r"\!", r"\\", r"\quad", r"\qquad"), " "),
}
_ARGUMENT = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_ACCENTED = re.compile(r"\\(hat|bar)\s*(?:\{(\\?[A-Za-z]+)\}|(\\[A-Za-z]+|[A-Za-z]))")


def _shifted(script: re.Match[str]) -> str:
    return "".join((_RAISED if script[1] == "^" else _LOWERED)[int(digit)] for digit in script[2] or script[3])


def as_plain_text(formula: str) -> str:
    """Returns a LaTeX formula as one line of plain text, as nearly as plain text allows."""
    formula = _ACCENTED.sub(lambda found: (found[2] or found[3]) + (HAT if found[1] == "hat" else "\u0304"), formula)
    formula = re.sub(r"([_^])(?:(\d)|\{(\d+)\})", _shifted, formula)
    formula = re.sub(rf"\\[dt]?frac{_ARGUMENT}{_ARGUMENT}", r"(\1)/(\2)", formula)
    formula = re.sub(r"\\([A-Za-z]+|.)|[{}]", lambda found: SYMBOL_OF_COMMAND.get(found[0], found[1] or ""), formula)
    return " ".join(formula.split())
