"""Keeps exceptions from leaving a method that Qt calls. PySide lets one stay pending, and then crashes."""

import inspect
import sys
from collections.abc import Callable
from enum import Flag
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def qt_overrides(kind: type) -> dict[str, Callable[..., Any]]:
    qt_bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    return {
        name: method
        for name, method in vars(kind).items()
        if inspect.isfunction(method) and not name.startswith("_") and any(name in vars(base) for base in qt_bases)
    }


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    returns = method.__annotations__["return"]

    @wraps(method)
    def report(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            # Qt still wants an answer of the right type: False, 0, an empty size or no flags.
            return None if returns in (None, Any) else returns(0) if issubclass(returns, Flag) else returns()

    return report


def guarded(kind: type[T]) -> type[T]:
    """Makes a class's Qt overrides report their exceptions. Every class that overrides a Qt method needs it."""
    for name, method in qt_overrides(kind).items():
        setattr(kind, name, _reporting(method))
    return kind
