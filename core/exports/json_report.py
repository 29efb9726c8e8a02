"""A scene's results as plain data: what `report --json` prints. Every number is looked up among the results."""

from typing import Any

from core.analysis.notes import data_notes
from core.analysis.prediction import estimates_median, predicted_at
from core.analysis.wording import with_variable_names
from core.base.language import tr
from core.base.undefined import Undefined, Value
from core.fitting.equation import IMPRECISE, Equation, equation_of, round_centre
from core.fitting.fit import NoFit
from core.results.results import Results
from core.topics.catalogue import listed_quantities, procedures_in_use
from core.topics.derived.results import DerivedResult, derived_in_sight
from core.topics.fit.coefficients import coefficients
from core.topics.fit.groups import SLOPES
from core.topics.fit.prediction import predicted
from core.topics.fit.statistics import STATISTICS, statistic
from core.topics.fit.subject import Subject, groups_of
from core.topics.inference.settings import readings_of
from core.topics.inference.slope import error_bar_notes
from core.topics.other_fits.chosen import reported_in
from core.topics.other_fits.estimator import Estimate
from core.topics.other_fits.quantities import OtherFit
from core.topics.simpson.verdict import noise_note, verdict_sentence

Json = dict[str, Any]
_BY_TERM = {"standard_errors": "se", "t_values": "t", "p_values": "p", "ci_low": "low", "ci_high": "high"}
_FIXED_INTERCEPT = Undefined(tr("The intercept is fixed at 0."))
_ENTRIES = {
    "inference/test": ("test", ("null_slope", "t", "df", "p")),
    "inference/shuffle": ("shuffle", ("count", "seed", "as_steep", "p")),
    "inference/bootstrap": ("bootstrap", ("count", "seed", "without_fit", "se", "ci")),
    "inference/from-y": ("calibration", ("x", "se", "ci")),
}
"""These procedures also have an entry of their own, which holds the numbers with these keys."""


def with_reasons(values: dict[str, Any]) -> Json:
    """Returns the values with None for each undefined one, also in lists, and the reasons under "undefined"."""
    entry: Json = {}
    reasons = {}
    for key, value in values.items():
        items = value if isinstance(value, list) else [value]
        missing = [item for item in items if isinstance(item, Undefined)]
        if missing:
            reasons[key] = missing[-1].reason
        if len(missing) == len(items):
            entry[key] = None
        else:
            entry[key] = [None if isinstance(item, Undefined) else item for item in value] if missing else value
    return {**entry, "undefined": reasons}


def json_of(results: Results) -> Json:
    analysis, scene, changes = results.analysis, results.scene, results.scene.data.changes
    in_use = procedures_in_use(scene)
    numbers = {quantity.key: quantity.value for _, quantity in listed_quantities(results, in_use)}
    report: Json = {
        "x": scene.x_axis.name,
        "y": scene.y_axis.name,
        "n": analysis.rows.n,
        "degree": scene.model.degree,
        "intercept": scene.model.intercept,
        "left_out": analysis.left_out,
        "filtered_out": scene.data.unplotted.filtered_out,
        "outside_scale": scene.data.unplotted.outside_scale,
        "changed": {"moved": len(changes.moved), "added": len(changes.added), "deleted": changes.deleted},
        "notes": data_notes(analysis),
        "level": analysis.level,
    }
    for side, axis in (("x", scene.x_axis), ("y", scene.y_axis)):
        if axis.epoch is not None:
            report[f"{side}_days_since"] = axis.epoch.isoformat()
    report |= _fit_entry(Subject(analysis))
    if analysis.original_equation:
        report["original_equation"] = str(analysis.original_equation)
    if scene.grouped:
        groups = zip(scene.data.lasting_names, groups_of(analysis), strict=True)
        report["groups"] = [{"name": name, "n": each.rows.n, **_fit_entry(each)} for name, each in groups]
    report |= _prediction_entry(results) | _simpson_entry(results, numbers) | _other_fits_entry(results)
    for prefix, names in (_ENTRIES[each.key] for each in in_use if each.key in _ENTRIES):
        report[prefix] = _inference_entry(results, numbers, prefix, names)
    if scene.data.roles.adjust is not None:
        report["adjusted"] = _adjusted_entry(numbers)
    if derived := derived_in_sight(results):
        report["derived"] = list(map(_derived_entry, derived))
    flat = with_reasons(numbers)
    reasons = flat.pop("undefined")
    return report | {"numbers": flat, "undefined": reasons}


def _fit_entry(subject: Subject) -> Json:
    if isinstance(fit := subject.fit, NoFit):
        return {"fit": None, "no_fit": fit.reason, "highest_degree": fit.workable_degree}
    terms, centre, equation = coefficients(subject), round_centre(fit), equation_of(fit)
    fixed: list[Value] = [] if fit.model.intercept else [_FIXED_INTERCEPT]
    centred = [each.estimate.value for each in coefficients(subject, Equation(centre, (), 0), None)]
    data = subject.analysis.scene.data
    values = {
        "equation": equation
        if isinstance(equation, Undefined)
        else str(with_variable_names(equation, data, named=False)),
        "coefficients": [0.0] * len(fixed) + [term.estimate.value for term in terms],
        **{key: fixed + [getattr(term, part).value for term in terms] for key, part in _BY_TERM.items()},
        **{key: statistic(subject, key).value for key in STATISTICS if key != "n"},
        "centre": centre,
        "centred_coefficients": equation
        if equation is IMPRECISE
        else [0.0] * (fit.model.degree + 1 - len(centred)) + centred,
    }
    return {"fit": with_reasons(values), "no_fit": None}


def _derived_entry(result: DerivedResult) -> Json:
    number, errors = result.number, {each.key.partition(".")[2]: each.value for each in result.errors}
    return with_reasons(
        {"name": number.name, "formula": number.formula, "unit": number.unit, "value": result.value.value, **errors}
    )


def _prediction_entry(results: Results) -> Json:
    if (x := predicted_at(results.scene)) is None:
        return {}
    found = predicted(Subject(results.analysis), x)
    values = {
        "x": x,
        "y": found.y.value,
        "confidence_band": [found.low.value, found.high.value],
        "prediction_band": [found.new_low.value, found.new_high.value],
        "estimates": "median" if estimates_median(results.scene) else "mean",
        "extrapolating": found.extrapolating,
    }
    return {"prediction": with_reasons(values) | {"notes": error_bar_notes(results.scene)}}


def _simpson_entry(results: Results, numbers: dict[str, Value]) -> Json:
    if (simpson := results.analysis.simpson) is None:
        return {}
    words = {"sentence": verdict_sentence(simpson, results.scene), "note": noise_note(simpson, results.analysis.level)}
    return {"simpson": with_reasons({"verdict": simpson.verdict} | {key: numbers[key] for key in SLOPES} | words)}


def _adjusted_entry(numbers: dict[str, Value]) -> Json:
    slope, se, p, low, high = (numbers[f"adjusted.slope{part}"] for part in ("", ".se", ".p", ".low", ".high"))
    return with_reasons({"n": numbers["adjusted.n"], "slope": slope, "se": se, "p": p, "ci": [low, high]})


def _other_fit_entry(other: OtherFit, x: float | None) -> Json:
    """Returns the entry of one other fit. A fit that does not exist has the same keys, each with the reason."""
    found, powers = other.outcome.found, other.model.powers
    fixed = [] if other.model.intercept or isinstance(found, Undefined) else [_FIXED_INTERCEPT]
    values: Json = {}
    if other.estimator.polynomial:
        values["coefficients"] = [0.0] * len(fixed) + [other.coefficient(power).value for power in powers]
    for key, meaning in other.estimator.numbers.items():
        each = [other.number(key, power).value for power in powers]
        values[key] = [*fixed, *each] if meaning.of_coefficient else each[0]
    if x is not None:
        values["y"] = other.prediction(x).value
    if other.estimator.polynomial:
        equation = found if isinstance(found, Undefined) else found.equation
        values["equation"] = equation if isinstance(equation, Undefined) else str(equation)
    return with_reasons(values | {"note": found.note if isinstance(found, Estimate) else ""})


def _other_fits_entry(results: Results) -> Json:
    x = predicted_at(results.scene)
    entries = {each.key: _other_fit_entry(OtherFit(results, each), x) for each in reported_in(results.scene)}
    return {"other_fits": entries} if entries else {}


def _inference_entry(results: Results, numbers: dict[str, Value], prefix: str, names: tuple[str, ...]) -> Json:
    values: Json = {"readings": list(readings_of(results.scene))} if prefix == "calibration" else {}
    for name in names:
        ends = [numbers[f"{prefix}.low"], numbers[f"{prefix}.high"]] if name == "ci" else None
        values[name] = ends or numbers[f"{prefix}.{name}"]
    return with_reasons(values) | {"notes": error_bar_notes(results.scene)}
