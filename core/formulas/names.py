"""How a formula writes a name, and what it says about a name that it does not know."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from core.base.language import tr
from core.formulas.formula import FUNCTIONS, Formula, FormulaError, Name

SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LETTER = rf"(?:[^\Wπ{SUPERSCRIPT_DIGITS}]|[\u0300-\u036f])"
_WORD = rf"(?!\d){_LETTER}+"
_PART = rf"{_WORD}(?:\[[^\[\]]*\])?(?:@[-−]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)?"
PI = rf"(?:π|pi(?!{_LETTER}|\.))"
BARE_NAME = rf"(?!{PI}){_PART}(?:\.{_PART})*"
BRACKETED_NAME = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_UNFINISHED = rf"(?:\[[^\[\]]*|{_WORD}(?:{_LETTER}|[.@]|\[[^\[\]]*\])*(?:\[[^\[\]]*)?)"
_UNIT = re.compile(r"(?<=\S)\s*(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])$")
WHICH_LOG = tr("“log” has two meanings. Write ln for the natural logarithm, or log10 for the one to base 10.")


def read_name(written: str) -> str:
    """Returns the name that a formula's text stands for. It undoes `written_name`."""
    if not written.startswith("["):
        return written
    return re.sub("%(5B|5D|25)", lambda code: chr(int(code[1], 16)), " ".join(written[1:-1].split()))


def written_name(name: str) -> str:
    """Returns a name as a formula writes it, in square brackets if it needs them.

    A bracket that would end it early is written as its code, as in a key.
    """
    if re.fullmatch(BARE_NAME, name):
        return name
    name = re.sub("%(?=5B|5D|25)", "%25", " ".join(name.split()))
    if not re.fullmatch(BRACKETED_NAME, f"[{name}]"):
        name = name.replace("[", "%5B").replace("]", "%5D")
    return f"[{name}]"


def without_unit(name: str) -> str:
    """Returns "Length" for "Length (cm)" or "Length [cm]"."""
    return _UNIT.sub("", name)


def column_places(names: Iterable[str]) -> dict[str, int]:
    """Returns the position of the column that each name means: its own, or that less its unit if that is unique."""
    whole = [" ".join(name.split()) for name in names]
    counts = Counter(short := [without_unit(name) for name in whole])
    places = {name: place for place, name in enumerate(short) if counts[name] == 1}
    return places | {name: place for place, name in reversed(list(enumerate(whole)))}


def with_names_replaced(formula: Formula, new_names: Mapping[str, str]) -> str:
    """Returns the formula's text with those names changed, and all else as it was typed."""
    text = formula.text
    for use in reversed(formula.uses):
        if (new := new_names.get(use.text, use.text)) != use.text:
            before, written, after = text[: use.start], written_name(new), text[use.end :]
            # Without a space, 2x would become the number 2e3, and [a]b the single name ab.
            left = " " if re.search(rf"(?:{_LETTER}|[.\]])$", before) else ""
            right = " " if re.match(rf"{_LETTER}|\[", after) else ""
            text = f"{before}{left}{written}{right}{after}"
    return text


def unfinished_name_start(text: str) -> int:
    """Returns where the name that is being typed at the end of the text starts, or the text's length if none is."""
    for found in re.finditer(rf"{_UNFINISHED}$|{BRACKETED_NAME}|{BARE_NAME}|[0-9.]+[eE][-+]?[0-9]+", text):
        if found.end() == len(text) and re.fullmatch(_UNFINISHED, found[0]):
            return found.start()
    return len(text)


def span_of_pi(text: str) -> tuple[int, int] | None:
    """Returns where the text first spells the constant as "pi", if it does."""
    words = re.finditer(rf"{BARE_NAME}|{BRACKETED_NAME}|{PI}", text)
    return next((word.span() for word in words if word[0] == "pi"), None)


def check_names(formula: Formula, known: Collection[str], labels: Mapping[str, str] | None = None) -> None:
    """Raises FormulaError at the first name that is not known, and suggests what may have been meant.

    `labels` gives the words that the window shows for some of the names, which users may type in their place.
    """
    for use in formula.uses:
        if use.text not in known:
            raise FormulaError(_unknown(use, formula.text, known, labels or {}), use.start, use.end)


def _unknown(use: Name, text: str, known: Collection[str], labels: Mapping[str, str]) -> str:
    name = use.text
    if name in FUNCTIONS:
        return tr("“{name}” is a function, so it needs parentheses, as in {name}(2).", name=name)
    if name == "log":
        return WHICH_LOG
    if name == "e":
        return tr("“e” is not a constant here. Write exp(x) for e to the power x.")
    if len(alike := [each for each in known if without_unit(each) == name]) > 1:
        return tr(
            "“{name}” may be {first} or {second}. Write the one that you mean.",
            name=name,
            first=written_name(alike[0]),
            second=written_name(alike[1]),
        )
    # A name with a space in it may have been typed without its brackets.
    folded = {label.casefold(): each for each, label in labels.items() if each in known}
    folded |= {each.casefold(): each for each in ("pi", *known)}
    begun = [each for each in folded if len(each) > len(name) and text[use.start :].casefold().startswith(each)]
    if close := begun or get_close_matches(name.casefold(), folded, 1, 0.7):
        meant = folded[close[0]]
        return tr(
            "Nothing is named “{name}”. Did you mean {suggestion}?",
            name=name,
            suggestion=meant if meant == "pi" else written_name(meant),
        )
    return tr("Nothing is named “{name}”.", name=name)
