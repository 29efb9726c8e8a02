"""Finds the messages in the source, and the text for users that has been left out of them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parents[2]
EXAMPLES_FILE = "core/library/examples.py"
"""This file is content, like a lesson, so its texts are found in the scenes that it makes."""
_EXEMPT = "# not translated"
"""The comment that exempts a statement or a line whose words are not for users, such as a style sheet."""
_TEXT_COUNTS = {"tr": 1, "trc": 2, "trn": 2}
_FOR_PROGRAMMERS = {"compile", "setStyleSheet", "TypeVar", "ValueError", "TypeError", "NotImplementedError"}
_PROSE = re.compile(r"[a-z]{2}[,.:]? [a-z{]|\} [a-z]{2,}\b|^&?[A-Z][a-z&]+\b|^&?A [a-z]")
_SHORTCUT = re.compile(r"((Ctrl|Alt|Shift|Meta)\+)+\S+")


@dataclass(frozen=True)
class Found:
    """A message and the file that uses it."""

    file: str
    text: str
    plural: str | None = None
    context: str | None = None
    is_format: bool = False
    note: str = ""
    """What a translator should know about it."""


def source_files() -> list[Path]:
    found = (path for top in ("cli", "core", "gui") for path in (PROJECT / top).rglob("*.py"))
    return [PROJECT / "main.py", *(path for path in found if path != PROJECT / EXAMPLES_FILE)]


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{([^{}]*)\}", text))


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", getattr(function, "attr", ""))


def _text_of(node: ast.AST) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_of(part) or "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


class SourceFile:
    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self.name, self._lines = path.relative_to(PROJECT).as_posix(), text.splitlines()
        self.messages: list[Found] = []
        self.faults: list[str] = []
        self.unmarked: list[ast.expr] = []
        self._visit(ast.parse(text), is_exempt=False)

    def _visit(self, node: ast.AST, is_exempt: bool) -> None:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # It is a docstring.
        if isinstance(node, ast.stmt | ast.expr):
            is_exempt |= _EXEMPT in self._lines[node.lineno - 1] or isinstance(node, ast.Assert)
        is_exempt |= _called(node) in _FOR_PROGRAMMERS
        children = list(self._children(node))
        if isinstance(node, ast.Call) and _called(node) in _TEXT_COUNTS:
            self._read_call(node)
            children = [*node.args[_TEXT_COUNTS[_called(node)] :], *node.keywords]
        elif isinstance(node, ast.Constant | ast.JoinedStr):
            text = _text_of(node)
            if _PROSE.search(text) and not (is_exempt or _SHORTCUT.fullmatch(text)):
                self.unmarked.append(node)
                self._fault(node, f"{text[:50]!r} needs tr(), or the comment “{_EXEMPT}”.")
            children = [each for each in children if isinstance(each, ast.FormattedValue)]
        for child in children:
            self._visit(child, is_exempt)

    def _children(self, node: ast.AST) -> Iterator[ast.AST]:
        types = getattr(node, "annotation", None), getattr(node, "returns", None)
        return (child for child in ast.iter_child_nodes(node) if child not in types)

    def _read_call(self, call: ast.Call) -> None:
        function = _called(call)
        arguments = call.args[: _TEXT_COUNTS[function]]
        if not all(isinstance(each, ast.Constant) for each in arguments):
            return self._fault(call, f"The text of {function}() must be written out in the call.")
        texts = [_text_of(each) for each in arguments]
        context = texts.pop(0) if function == "trc" else None
        given = {each.arg for each in call.keywords} | ({"count"} if function == "trn" else set())
        used = set().union(*map(placeholders, texts))
        if None not in given and used - {"count"} != given - {"count"}:  # None stands for `**values`.
            self._fault(call, f"The placeholders {sorted(used)} are not the values that are given.")
        plural = texts[1] if function == "trn" else None
        self.messages.append(Found(self.name, texts[0], plural, context, bool(given), self._note_above(call)))
        return None

    def _note_above(self, call: ast.Call) -> str:
        return self._lines[call.lineno - 2].partition("# Translators: ")[2]

    def _fault(self, node: ast.expr, problem: str) -> None:
        self.faults.append(f"{self.name}:{node.lineno}: {problem}")
