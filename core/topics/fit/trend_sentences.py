"""The sentences that read a slope aloud. Each is written whole for each kind of step along x."""

from typing import NamedTuple

from core.base.language import tr


class TrendSentences(NamedTuple):
    rises: str
    falls: str
    multiplies: str


def trend_sentences(kind: str, **values: str) -> TrendSentences:
    """The values are the columns' names `x` and `y`, the `amount` of change in y, and the size of a plain `step`."""
    if kind == "doubling":
        return TrendSentences(
            tr("Each doubling of {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each doubling of {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each doubling of {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "year":
        return TrendSentences(
            tr("Each step of 1 year in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 year in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 year in {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "day":
        return TrendSentences(
            tr("Each step of 1 day in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 day in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 day in {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "hour":
        return TrendSentences(
            tr("Each step of 1 hour in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 hour in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 hour in {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "minute":
        return TrendSentences(
            tr("Each step of 1 minute in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 minute in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 minute in {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "second":
        return TrendSentences(
            tr("Each step of 1 second in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 second in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 second in {x} goes with {y} being {amount} times as large.", **values),
        )
    if kind == "millisecond":
        return TrendSentences(
            tr("Each step of 1 millisecond in {x} goes with a rise of {amount} in {y}.", **values),
            tr("Each step of 1 millisecond in {x} goes with a fall of {amount} in {y}.", **values),
            tr("Each step of 1 millisecond in {x} goes with {y} being {amount} times as large.", **values),
        )
    return TrendSentences(
        # Translators: {x} and {y} are the names of columns.
        tr("Each step of {step} in {x} goes with a rise of {amount} in {y}.", **values),
        tr("Each step of {step} in {x} goes with a fall of {amount} in {y}.", **values),
        tr("Each step of {step} in {x} goes with {y} being {amount} times as large.", **values),
    )
