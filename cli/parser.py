"""An argument parser whose own words are in the user's language, and the words that stand for values in its help."""

import argparse
from typing import Any

from core.base.language import tr, trc

FILE = trc("a value in the command line's help", "FILE")
FOLDER = trc("a value in the command line's help", "FOLDER")
COLUMN = trc("a value in the command line's help", "COLUMN")
NAME = trc("a value in the command line's help", "NAME")
OUT = trc("a value in the command line's help: the file to write", "OUT")
CLASS_LIST = trc("a value in the command line's help", "CLASS-LIST")
DEFINITION = trc("a value in the command line's help", "'NAME = FORMULA'")
SHEET = trc("a value in the command line's help", "SHEET")
ENCODING = trc("a value in the command line's help", "ENCODING")

LANGUAGE_HELP = tr(
    "{option} CODE chooses the language, by a code such as de or by the path of a .mo file. "
    "Without it, a command prints in English.",
    option="--language",
)

_OWN_WORDS = {  # not translated
    "usage: ": tr("usage:") + " ",
    "positional arguments": tr("positional arguments"),
    "options": trc("of the command line", "options"),
    "show this help message and exit": tr("show this help message and exit"),
    "expected one argument": tr("expected one argument"),
    "expected at least one argument": tr("expected at least one argument"),
}
_OWN_FORMATS = {  # not translated
    "%(prog)s: error: %(message)s\n": tr("{command}: error: {problem}", command="\0(prog)s", problem="\0(message)s")
    + "\n",
    "argument %(argument_name)s: %(message)s": tr(
        "argument {option}: {problem}", option="\0(argument_name)s", problem="\0(message)s"
    ),
    "unrecognized arguments: %s": tr("unrecognized arguments: {arguments}", arguments="\0s"),
    "the following arguments are required: %s": tr(
        "the following arguments are required: {arguments}", arguments="\0s"
    ),
    "ignored explicit argument %r": tr("ignored explicit argument {value}", value="\0r"),
    "ambiguous option: %(option)s could match %(matches)s": tr(
        "ambiguous option: {option} could match {options}", option="\0(option)s", options="\0(matches)s"
    ),
    "invalid %(type)s value: %(value)r": tr("invalid {type} value: {value}", type="\0(type)s", value="\0(value)r"),
    "invalid choice: %(value)r (choose from %(choices)s)": tr(
        "invalid choice: {value} (choose from {choices})", value="\0(value)r", choices="\0(choices)s"
    ),
}
"""A null character stands for the % of argparse's placeholders, so that any other % can be escaped."""


def _in_users_language(message: str) -> str:
    if message in _OWN_FORMATS:
        return _OWN_FORMATS[message].replace("%", "%%").replace("\0", "%")
    return _OWN_WORDS.get(message, message)


# argparse looks its words up through this function, and Python ships no catalogue for them.
vars(argparse)["_"] = _in_users_language


class Parser(argparse.ArgumentParser):
    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        if "help" in settings:  # argparse would take a % in a translation for a placeholder.
            settings["help"] = settings["help"].replace("%", "%%")
        return super().add_argument(*names, **settings)
