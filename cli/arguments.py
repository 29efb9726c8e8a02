"""The commands and options that the command line accepts."""

import re
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from itertools import takewhile
from pathlib import Path

from cli.parser import COLUMN, DEFINITION, ENCODING, FILE, LANGUAGE_HELP, NAME, OUT, SHEET, Parser
from cli.worksheets import add_worksheet_arguments
from core import __version__
from core.base.language import tr, trc
from core.base.limits import LEVELS

PROGRAM = "regression-lab"
COMMANDS = {
    "report": tr("print the fit: an answer key, with no screen"),
    "export": tr("write a figure, the results, the data or a script"),
    "simulate": tr("draw samples from a true model"),
    "hand-out": tr("write each student's copy of a worksheet, and the key"),
    "mark": tr("mark a folder of worksheets, as CSV"),
}


def _numbers(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part.replace("−", "-")) for part in text.split(","))
    except ValueError:
        raise ArgumentTypeError(tr("give numbers with commas between them, such as 1,2")) from None


def _bins(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise ArgumentTypeError(tr("give a whole number from 2 up"))
    return int(text)


def _line(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise ArgumentTypeError(tr("give a line's number, counted from 1, or 0 for no header"))
    return int(text)


def _level(text: str) -> float:
    try:
        level = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        level = 0.0
    if not LEVELS[0] <= level <= LEVELS[1]:
        raise ArgumentTypeError(tr("give a share from {low} to {high}, such as 0.9", low=LEVELS[0], high=LEVELS[1]))
    return level


def _size(text: str) -> tuple[float, float]:
    try:
        width, height = map(float, re.split("[x×]", text.lower().replace(",", ".").replace("cm", "")))
    except ValueError:
        raise ArgumentTypeError(tr("give a width and a height in centimetres, such as 8.5x6")) from None
    return width, height


def _add_input(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar=FILE, help=tr("a table or a .reglab document"))
    for name in ("x", "y"):
        about = tr("the {axis} column, by name or position from 1", axis=name)
        parser.add_argument(f"--{name}", metavar=COLUMN, help=about)
    parser.add_argument("--group", metavar=COLUMN, help=tr("the group column, by name or position from 1"))
    parser.add_argument("--bins", type=_bins, metavar="K", help=tr("cut a group column of numbers into K equal shares"))
    parser.add_argument("--adjust", metavar=COLUMN, help=tr("also give the slope adjusted for this column of numbers"))
    parser.add_argument("--label", metavar=COLUMN, help=tr("the column that names the points"))
    scales = ["none", "ln", "log10", "sqrt", "reciprocal", "square"]
    for name in ("x", "y"):
        parser.add_argument(f"--{name}-scale", choices=scales, help=tr("fit this function of {axis}", axis=name))
    parser.add_argument(
        "--where",
        action="append",
        metavar=trc("a value in the command line's help", "CONDITION"),
        help=tr('keep only such rows, as in "age >= 30" or "note is blank"; may repeat'),
    )
    parser.add_argument(
        "--compute",
        action="append",
        metavar=DEFINITION,
        help=tr('add a column, as in "K = Celsius + 273.15"; may repeat'),
    )
    parser.add_argument("--degree", type=int, metavar="N", help=tr("0 to 30 (default: the document's, or 1)"))
    parser.add_argument("--no-intercept", action="store_true", help=tr("fit a curve through the origin"))
    parser.add_argument("--at", metavar="X", help=tr("predict at this x, in its column's own units"))
    parser.add_argument("--sheet", metavar=SHEET, help=tr("a workbook's sheet, by name or position"))
    parser.add_argument(
        "--header",
        type=_line,
        metavar=trc("a value in the command line's help: a line of a file", "LINE"),
        help=tr("the line with the columns' names, or 0 for none"),
    )
    parser.add_argument(
        "--scene",
        metavar=trc("a value in the command line's help", "SCENE"),
        help=tr("a document's scene, by name or position"),
    )
    parser.add_argument(
        "--decimal", choices=["dot", "comma"], help=tr("the decimal mark, where the file leaves it open")
    )
    parser.add_argument("--dates", choices=["dmy", "mdy"], help=tr("whether 01/02/2026 has its day or its month first"))
    parser.add_argument("--century", choices=["1900", "2000", "past"], help=tr("where two-digit years belong"))
    parser.add_argument(
        "--missing",
        action="append",
        metavar=trc("a value in the command line's help", "VALUE"),
        help=tr("a code for no value; may repeat"),
    )
    parser.add_argument(
        "--group-case", choices=["keep", "merge"], help=tr('whether "AA" and "aa" are different groups')
    )
    parser.add_argument("--encoding", metavar=ENCODING, help=tr("the text encoding, such as utf-8 or cp1252"))


def _add_other_fits(parser: ArgumentParser) -> None:
    # The keys are written out, because the estimators are slow to import.
    keys = "absolute, perpendicular, x-on-y, sd-line, weighted, nearby, ridge"  # not translated
    parser.add_argument(
        "--also",
        action="append",
        metavar=trc("a value in the command line's help", "KEY,KEY"),
        help=tr("other fits: {keys}", keys=keys),
    )
    parser.add_argument("--width", type=float, help=tr("the window's standard deviation, for {key}", key="nearby"))
    parser.add_argument("--penalty", type=float, help=tr("lambda, for {key} (default: 0.01)", key="ridge"))
    parser.add_argument("--error", metavar=COLUMN, help=tr("the uncertainty of y; adds the weighted fit"))


def _add_inference(parser: ArgumentParser) -> None:
    parser.add_argument("--null-slope", metavar="B", help=tr("test a line's slope against B"))
    parser.add_argument("--shuffle", type=int, metavar="K", help=tr("test the slope by shuffling y K times"))
    parser.add_argument("--bootstrap", type=int, metavar="K", help=tr("the slope's SE and interval from K resamples"))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("for both (default: the document's, or 1)"))
    parser.add_argument(
        "--from-y", nargs="+", action="extend", metavar="Y", help=tr("read x off the line from readings")
    )


def _add_simulation(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--truth", type=_numbers, required=True, metavar="C0,C1,...", help=tr("coefficients, constant first")
    )
    parser.add_argument("--sigma", type=float, default=1.0, help=tr("the noise's standard deviation (default: 1)"))
    parser.add_argument("--n", type=int, default=20, help=tr("points in a sample (default: 20)"))
    parser.add_argument("--seed", type=int, default=1, help=tr("the same seed gives the same sample (default: 1)"))
    noises = ["gaussian", "uniform", "skewed", "heavy-tailed", "fan"]
    parser.add_argument("--noise", type=str.lower, choices=noises, default="gaussian")
    parser.add_argument(
        "--x-range",
        type=_numbers,
        default=(0.0, 10.0),
        metavar=trc("a value in the command line's help", "LOW,HIGH"),
        help=tr("(default: {value})", value="0,10"),
    )
    parser.add_argument("--redraw-x", action="store_true", help=tr("draw x at random instead of spacing it evenly"))
    parser.add_argument("--repeats", type=int, metavar="K", help=tr("fit K samples and print a summary as JSON"))


def parse(argv: list[str]) -> Namespace:
    if not argv or argv[0] not in COMMANDS:
        listing = "\n".join(f"  {name:10}{about}" for name, about in COMMANDS.items())
        heading = tr("commands, each with its own --help:")
        parser = Parser(
            PROGRAM,
            description=tr("Learn regression by moving the data."),
            epilog=f"{heading}\n{listing}\n\n{textwrap.fill(LANGUAGE_HELP, 78)}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        parser.add_argument("file", nargs="?", metavar=FILE, help=tr("a table or a .reglab document to open"))
        version = f"{PROGRAM} {__version__}"
        about = tr("show program's version number and exit")
        parser.add_argument("--version", action="version", version=version, help=about)
        return parser.parse_args(argv, Namespace(command=None))
    command, *rest = argv
    parser = Parser(f"{PROGRAM} {command}", description=COMMANDS[command], epilog=LANGUAGE_HELP)
    if command in ("hand-out", "mark"):
        add_worksheet_arguments(parser, command)
        return parser.parse_intermixed_args(rest, Namespace(command=command, wrong_call=parser.error))
    if command == "simulate":
        _add_simulation(parser)
    else:
        _add_input(parser)
        _add_other_fits(parser)
        _add_inference(parser)
        parser.add_argument(
            "--derive",
            action="append",
            metavar=DEFINITION,
            help=tr(
                'work out a number from the results, as in "{example}"; may repeat', example="g (m/s^2) = 4pi^2/slope"
            ),
        )
    parser.add_argument(
        "--level", type=_level, metavar="P", help=tr("of every interval (default: the document's, or 0.95)")
    )
    # argparse would take the list in "--truth -1,2" for an option.
    for index in reversed(range(len(rest) - 1)):
        if rest[index] in ("--truth", "--x-range", "--null-slope", "--missing", "--at") and not rest[
            index + 1
        ].startswith("--"):
            rest[index : index + 2] = ["=".join(rest[index : index + 2])]
    for start in [index + 1 for index, word in enumerate(rest) if word == "--from-y"]:
        readings = list(takewhile(lambda word: not word.startswith("--"), rest[start:]))
        rest[start : start + len(readings)] = [re.sub(r"^-(?=[\d.])", "−", word) for word in readings]
    if command == "report":
        parser.add_argument("--points", action="store_true", help=tr("add a row for each point"))
        parser.add_argument("--json", action="store_true", help=tr("print JSON at full precision"))
    if command == "export":
        parser.add_argument("out", type=Path, metavar=OUT, help=tr(".png .svg .pdf .csv .tex .md .R .py or .reglab"))
        parser.add_argument(
            "--topic", metavar=NAME, help=tr("the topic that the figure shows, such as {key}", key="simpson")
        )
        parser.add_argument(
            "--size", type=_size, metavar="WxH", help=tr("a figure's size in centimetres, such as 8.5x6")
        )
        parser.add_argument("--no-title", action="store_true", help=tr("leave the equation and findings off a figure"))
        parser.add_argument("--no-side-plots", action="store_true", help=tr("leave the step's own plots off a figure"))
        parser.add_argument("--answers", action="store_true", help=tr("show what the scene hides"))
    return parser.parse_args(rest, Namespace(command=command, wrong_call=parser.error))
