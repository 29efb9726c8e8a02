"""The part of an R or Python script that repeats the fits which a scene shows beside least squares."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from core.analysis.analysis import Analysis
from core.base.language import tr
from core.base.undefined import Undefined
from core.exports.script_texts import filled_code, filled_template
from core.results.results import Results
from core.topics.other_fits.chosen import reported_in

_ASSIGN = {  # not translated
    "R": ("{} <- {!r}", '{} <- scan(quiet = TRUE, text = "\n{}\n")'),
    "py": ("{} = {!r}", '{} = np.array("""\n{}\n""".split(), float)'),
}


def script_lines(
    analysis: Analysis, language: str, string: Callable[[str], str], wrapped: Callable[[Iterable[object]], str]
) -> Iterator[str]:
    """Yields the lines that follow the least-squares script.

    `string` and `wrapped` write a text and a column of numbers in the script's language.
    """
    chosen, model, (single, many) = reported_in(analysis.scene), analysis.scene.model, _ASSIGN[language]
    if chosen and analysis.rows.n:
        yield filled_template("other_fits", language, string, degree=model.degree, lowest=model.powers[0])
    for estimator in chosen if analysis.rows.n else ():
        found = Results(analysis).current(estimator.job(analysis))
        if isinstance(found, Undefined):
            refusal = tr("{method}: no fit.", method=estimator.name)
            yield f"\nsay({string(f'{refusal} {found.reason}')})"
            continue
        yield f"\nsay({string(f'{estimator.name}. {found.note}'.strip())})"
        for name, value in estimator.inputs(analysis).items():
            is_column = isinstance(value, np.ndarray)
            yield many.format(name, wrapped(np.asarray(value).tolist())) if is_column else single.format(name, value)
        yield filled_code(estimator.scripts[language], string)
