"""The topic's procedures: one for each estimator, which gives it a table in a report, and one for each step."""

from collections.abc import Iterator
from functools import partial

from core.analysis.prediction import predicted_at
from core.analysis.wording import with_variable_names
from core.base.language import labelled, tr, trc
from core.base.numbers import show_coordinate
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.fitting.equation import equation_of
from core.fitting.fit import Fit
from core.results.quantity import Words
from core.results.results import Procedure, Results
from core.results.table import ResultItem, ResultTable, row_of
from core.topics.fit.whole_fit import REPORT_DIGITS
from core.topics.other_fits import distance, error_bars, two_regressions, window
from core.topics.other_fits.chosen import ESTIMATORS, reported_in
from core.topics.other_fits.estimator import Estimate, Estimator
from core.topics.other_fits.quantities import other_fit, prefix_of


def _report(estimator: Estimator, results: Results) -> Iterator[ResultItem]:
    other, scene = other_fit(results, estimator), results.scene
    estimates = [other.coefficient(power) for power in other.model.powers] if estimator.polynomial else []
    rows = [row_of(each, labelled(each.symbol, trc("noun", "Estimate"))) for each in estimates]
    for key, meaning in estimator.numbers.items():
        if meaning.of_coefficient:
            pairs = zip(other.model.powers, estimates, strict=True)
            rows += [row_of(other.number(key, power), labelled(each.symbol, meaning.name)) for power, each in pairs]
        else:
            rows.append(row_of(other.number(key), meaning.name))
    if (x := predicted_at(scene)) is not None:
        rows.append(row_of(other.prediction(x), tr("At x = {x}", x=show_coordinate(x, scene.data.column("x").axis))))
    yield ResultTable("numbers", tr("Another fit: {method}", method=estimator.name), rows)

    def equation(found: Estimate) -> Words:
        plain = equation_of(found.shape, REPORT_DIGITS) if isinstance(found.shape, Fit) else Undefined("")
        return plain if isinstance(plain, Undefined) else str(with_variable_names(plain, scene.data))

    yield other.outcome.sentence("equation", equation, otherwise="")
    yield other.outcome.sentence("about", lambda _: estimator.about, otherwise="")
    yield other.outcome.sentence("note", lambda found: found.note, otherwise="")


def _is_reported(estimator: Estimator, scene: Scene) -> bool:
    return estimator in reported_in(scene)


def procedure_of(estimator: Estimator) -> Procedure:
    return Procedure(
        estimator.key,
        tr("Another fit: {method}", method=estimator.name),
        (prefix_of(estimator),),
        report=partial(_report, estimator),
        used=partial(_is_reported, estimator),
    )


PROCEDURES = (
    *map(procedure_of, ESTIMATORS.values()),
    *(step.PROCEDURE for step in (distance, two_regressions, error_bars, window)),
)
