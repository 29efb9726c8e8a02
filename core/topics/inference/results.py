"""The results of the test, the shuffle, the bootstrap and the calibration."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from core.analysis.analysis import Needs
from core.base.bidi import isolated
from core.base.language import tr, trc, trn
from core.base.numbers import DASH, show_coordinate, show_level, show_on_axis, show_share
from core.base.undefined import Undefined, Value
from core.document.notation import notation_of
from core.fitting.batch import Resamples
from core.fitting.fit import Fit
from core.results.quantity import Outcome, Quantity, Sentence, as_count, as_p, as_typed, end_of
from core.results.results import Procedure, Results
from core.results.table import ResultColumn, ResultItem, ResultRow, ResultTable, filled, interval, number, row_of
from core.results.work import LATE, Job, Run
from core.topics.fit.abbreviations import SE
from core.topics.fit.coefficients import POWERS_OF_X, Coefficient
from core.topics.fit.subject import Subject
from core.topics.inference.calibration import NO_READINGS, Calibration, calibration_of
from core.topics.inference.runs import (
    BOOTSTRAP,
    SHUFFLE,
    Bootstrapped,
    ResamplingMethod,
    Shuffled,
    bootstrapped,
    most_samples,
    shuffled,
)
from core.topics.inference.settings import NULL_SLOPE, SEED, null_slope_of, readings_of
from core.topics.inference.slope import SlopeTest, error_bar_notes, line_of, slope_test
from core.topics.inference.sources import PointSampler

HOW_TO_READ = tr("Type what you measured for the unknown and press Enter. Put spaces between repeats.")
_FEW_SHUFFLES = tr("With so few shuffles, p cannot be small, whatever the slope.")
_EXACT = tr("The line passes through every point, so resamples all give it again and cannot show how sure it is.")


def _setting(results: Results, key: str, name: str, tip: str, value: float) -> Quantity:
    return Quantity(results.analysis, key, name, tip, lambda: value, formatter=as_typed, needs=Needs.NOTHING)


def _slope(results: Results) -> Coefficient | None:
    return Coefficient(Subject(results.analysis), POWERS_OF_X, 1, "") if results.scene.model.degree == 1 else None


def _unweighted(results: Results) -> Sentence:
    return Sentence(results.analysis, "unweighted", lambda: error_bar_notes(results.scene), otherwise="")


def tested(results: Results) -> Outcome[SlopeTest]:
    return results.outcome(lambda: slope_test(results.analysis))


def _test_quantities(results: Results) -> tuple[Quantity, Quantity, Quantity, Quantity]:
    test, null = results.of(tested), null_slope_of(results.scene) or 0.0

    def df(found: SlopeTest) -> Value:
        return found.t if isinstance(found.t, Undefined) else found.slope.df

    chance = tr("How often chance alone gives a t this far out.")
    return (
        _setting(results, "test.null_slope", tr("Null slope"), tr("The true slope to test against."), null),
        test.quantity("test.t", "t", tr("The gap from the null slope, in standard errors."), lambda found: found.t),
        test.quantity(
            "test.df", tr("Degrees of freedom"), tr("The points, less the coefficients."), df, formatter=as_count
        ),
        test.quantity("test.p", tr("p, two-sided"), chance, lambda found: found.p, formatter=as_p),
    )


def _test_sentence(results: Results) -> Sentence:
    return results.of(tested).sentence("words", lambda found: found.sentence)


def _test_panel(results: Results) -> Iterator[ResultItem]:
    if slope := _slope(results):
        _, t, _, p = _test_quantities(results)
        symbol, level = notation_of(results.scene).estimate(1), show_level(results.analysis.level)
        kept = tr("The null slopes that these data do not count against.")
        rows = [
            row_of(slope.estimate, tr("Fitted slope {symbol}", symbol=symbol), error=slope.se),
            row_of(slope.se, tr("Its standard error, SE")),
            row_of(t, tr("t = ({symbol} − null) / SE", symbol=symbol)),
            row_of(p, tr("p, both tails"), "error"),
            ResultRow(
                "interval", tr("{level} interval", level=level), [interval(slope.low, slope.high)], kept, "accent"
            ),
        ]
        yield from (ResultTable("numbers", tr("The t test"), rows), _test_sentence(results), _unweighted(results))


def _test_report(results: Results) -> Iterator[ResultItem]:
    yield ResultTable("numbers", tr("Test of the slope"), list(map(row_of, _test_quantities(results))))
    yield from (_test_sentence(results), _unweighted(results))


def source_of(results: Results, method: ResamplingMethod) -> PointSampler | Undefined:
    """Returns the same source for as long as the points and the seed stay, so that its run can go on growing."""
    analysis, scene = results.analysis, results.scene
    if isinstance(line := method.line_of(analysis), Undefined):
        return line
    inputs = analysis.complete_sample, SEED.of(scene), method.count.of(scene) > most_samples(line.n)
    return results.current(Job((method.key, "source"), inputs, lambda _: method.source_of(analysis), slow=False))


def samples_of(results: Results, method: ResamplingMethod) -> Resamples[PointSampler] | Undefined:
    """Returns the run's fitted samples. A large scene's are of the points at rest, so they wait for a drag to end."""
    if isinstance(source := source_of(results, method), Undefined):
        return source
    analysis, wanted = results.analysis, method.count.of(results.scene)
    samples = results.resamples(Run(method.key, source, wanted))
    is_late = isinstance(samples, Resamples) and wanted and (not samples.drawn or (analysis.large and analysis.moving))
    return LATE if is_late else samples


def _run_settings(results: Results, method: ResamplingMethod, prefix: str, name: str) -> tuple[Quantity, Quantity]:
    count, seed = method.count.of(results.scene), SEED.of(results.scene)
    return (
        _setting(results, f"{prefix}.count", name, tr("How many samples the run holds."), count),
        _setting(results, f"{prefix}.seed", tr("Seed"), tr("The same seed gives the same run."), seed),
    )


def shuffles(results: Results) -> Outcome[Shuffled]:
    return results.outcome(lambda: shuffled(results.analysis, samples_of(results, SHUFFLE)))


def _shuffle_quantities(results: Results) -> tuple[Quantity, Quantity]:
    run = results.of(shuffles)
    steep = tr("The shuffles whose slope is at least as far from 0 as the observed one.")
    share = tr("(1 + those as steep) / (1 + all shuffles): the observed order counts as one of them.")

    def as_share(value: Value, digits: int) -> str:
        return show_share(value, digits - 2)

    return (
        run.quantity(
            "shuffle.as_steep", tr("Slopes at least as steep"), steep, lambda found: found.as_steep, "", as_count
        ),
        run.quantity("shuffle.p", tr("p by shuffling"), share, lambda found: found.p, "p", as_share),
    )


def _too_few_shuffles(results: Results, count: int) -> bool:
    return 1 / (1 + count) >= 1 - results.analysis.level - 1e-12


def _shuffle_panel(results: Results) -> Iterator[ResultItem]:
    if not (slope := _slope(results)):
        return
    as_steep, p = _shuffle_quantities(results)
    so_far = results.of(shuffles).quantity("", "", "", lambda found: len(found.slopes.values), formatter=as_count)
    share = filled(
        lambda count, total: tr("{count} of {total}", count=count, total=total),
        strong=True,
        count=as_steep,
        total=so_far,
    )
    by_t = tr("The area under the t curve beyond the observed slope, on both sides.")
    rows = [
        row_of(slope.estimate, tr("The observed slope")),
        ResultRow(as_steep.key, tr("Shuffles as steep"), [share], as_steep.tip, "error"),
        row_of(p),
        ResultRow(slope.p.key, tr("p by the t test"), [number(slope.p)], by_t),
    ]
    yield ResultTable("numbers", tr("The shuffles"), rows)
    about = tr("A shuffle deals the same y out to the same x at random, so any slope that is left is chance.")
    if not (count := SHUFFLE.count.of(results.scene)):
        further = tr("Press Shuffle.")
    elif _too_few_shuffles(results, count):
        further = _FEW_SHUFFLES
    else:
        further = tr("p is the share as steep, counting the observed order as one.")
    yield Sentence(results.analysis, "words", lambda: [about, further], Needs.NOTHING)
    yield _unweighted(results)


def _shuffle_report(results: Results) -> Iterator[ResultItem]:
    quantities = *_run_settings(results, SHUFFLE, "shuffle", tr("Shuffles")), *_shuffle_quantities(results)
    yield ResultTable("numbers", tr("Shuffling y against x"), list(map(row_of, quantities)))
    yield _unweighted(results)


def _shuffle_finding(results: Results) -> Sentence:
    as_steep, p = _shuffle_quantities(results)

    def words(found: Shuffled) -> list[str] | Undefined:
        if isinstance(as_steep.value, Undefined):
            return as_steep.value
        total = len(found.slopes.values)
        finding = trn(
            "As steep as the observed slope: {steep} of {count} shuffle, so p = {p}.",
            "As steep as the observed slope: {steep} of {count} shuffles, so p = {p}.",
            total,
            steep=as_steep.text(),
            p=p.text(),
        )
        return [finding, _FEW_SHUFFLES] if _too_few_shuffles(results, total) else [finding]

    return results.of(shuffles).sentence("finding", words)


def resamples(results: Results) -> Outcome[Bootstrapped]:
    return results.outcome(lambda: bootstrapped(results.analysis, samples_of(results, BOOTSTRAP)))


def _bootstrap_quantities(results: Results) -> tuple[Quantity, Quantity, Quantity]:
    run, middle = results.of(resamples), tr("The range of the middle ones among the resamples' slopes.")
    return (
        run.quantity(
            "bootstrap.se", tr("Bootstrap SE"), tr("The spread of the resamples' slopes."), lambda found: found.se
        ),
        run.quantity("bootstrap.low", tr("Bootstrap interval, lower end"), middle, lambda at: end_of(at.interval, 0)),
        run.quantity("bootstrap.high", tr("Bootstrap interval, upper end"), middle, lambda at: end_of(at.interval, 1)),
    )


def _is_exact(results: Results) -> bool:
    return isinstance(line := line_of(results.analysis), Fit) and not line.root_rss


def _bootstrap_panel(results: Results) -> Iterator[ResultItem]:
    if not (slope := _slope(results)):
        return
    (se, low, high), analysis = _bootstrap_quantities(results), results.analysis
    formula = tr("From the t distribution. It assumes that the noise has the same spread everywhere.")
    rows = [
        ResultRow(
            "bootstrap", tr("Bootstrap"), [number(se, 3, strong=True), interval(low, high, True)], se.tip, "accent"
        ),
        ResultRow(
            "formula", tr("Formula"), [number(slope.se, 3, strong=True), interval(slope.low, slope.high, True)], formula
        ),
    ]
    columns = ResultColumn(SE), ResultColumn(tr("{level} interval", level=show_level(analysis.level)))
    yield ResultTable("numbers", tr("The slope's spread"), rows, columns)

    def words() -> list[str]:
        if _is_exact(results):
            return [_EXACT]
        about = trn(
            "A resample draws {count} point from your own, with replacement: some twice or more, some not at all.",
            "A resample draws {count} points from your own, with replacement: some twice or more, some not at all.",
            analysis.rows.n,
        )
        count, enough = BOOTSTRAP.count.of(results.scene), round(10 / (1 - analysis.level))
        if not count:
            return [about, tr("Press Resample.")]
        if count < enough:
            return [
                about,
                trn(
                    "It takes at least {count} resample for the interval to settle.",
                    "It takes at least {count} resamples for the interval to settle.",
                    enough,
                ),
            ]
        return [about, tr("The spread of their slopes shows how sure yours is.")]

    yield Sentence(analysis, "words", words)
    yield _unweighted(results)


def _bootstrap_report(results: Results) -> Iterator[ResultItem]:
    (se, low, high), level = _bootstrap_quantities(results), show_level(results.analysis.level)
    without_fit = results.outcome(lambda: samples_of(results, BOOTSTRAP)).quantity(
        "bootstrap.without_fit",
        tr("Passed over, with no fit"),
        tr("The resamples whose x were all the same."),
        lambda found: found.without_fit,
        formatter=as_count,
    )
    rows = [*map(row_of, (*_run_settings(results, BOOTSTRAP, "bootstrap", tr("Resamples")), without_fit))]
    rows += [
        row_of(se, tr("Standard error")),
        ResultRow("interval", tr("{level} percentile interval", level=level), [interval(low, high)]),
    ]
    if slope := _slope(results):
        rows.append(
            ResultRow("formula", tr("{level} interval by the formula", level=level), [interval(slope.low, slope.high)])
        )
    yield ResultTable("numbers", tr("Bootstrap of the slope"), rows)
    yield _unweighted(results)


def _bootstrap_finding(results: Results) -> Sentence:
    se, low, high = _bootstrap_quantities(results)

    def words(found: Bootstrapped) -> list[str] | Undefined:
        if isinstance(found.interval, Undefined):
            return found.interval
        finding = trn(
            "From {count} resample, the slope's SE is {se} and its {level} interval is {interval}.",
            "From {count} resamples, the slope's SE is {se} and its {level} interval is {interval}.",
            len(found.slopes.values),
            se=se.text(3),
            level=show_level(results.analysis.level),
            interval=interval(low, high).write(0),
        )
        return [finding, _EXACT] if _is_exact(results) else [finding]

    return results.of(resamples).sentence("finding", words)


def calibrated(results: Results) -> Outcome[Calibration]:
    return results.outcome(lambda: calibration_of(results.analysis))


def _calibration_quantities(results: Results) -> tuple[Quantity, Quantity, Quantity, Quantity]:
    outcome = results.of(calibrated)

    def as_x(value: Value, digits: int) -> str:
        found = outcome.found
        return (
            DASH
            if isinstance(found, Undefined)
            else show_on_axis(value, results.scene.data.column("x").axis, found.se, digits)
        )

    def place(key: str, name: str, tip: str, read: Callable[[Calibration], Value]) -> Quantity:
        return outcome.quantity(key, name, tip, read, formatter=as_x)

    error = tr("It counts the noise in the readings and the uncertainty of the line.")
    middle = tr("It is narrowest near the middle.")
    return (
        place(
            "calibration.x", tr("Estimated x"), tr("Where the line reaches the mean of the readings."), lambda at: at.x
        ),
        outcome.quantity("calibration.se", tr("Standard error of the estimated x"), error, lambda found: found.se),
        place("calibration.low", tr("Interval for x, lower end"), middle, lambda found: found.interval[0]),
        place("calibration.high", tr("Interval for x, upper end"), middle, lambda found: found.interval[1]),
    )


def estimated_x(results: Results) -> Quantity:
    return _calibration_quantities(results)[0]


def _calibration_table(results: Results) -> ResultTable:
    (x, se, low, high), level = _calibration_quantities(results), show_level(results.analysis.level)
    rows = [
        row_of(x),
        ResultRow(se.key, tr("Standard error"), [number(se, 3)], se.tip),
        ResultRow("interval", tr("{level} interval", level=level), [interval(low, high, own_format=True)], low.tip),
    ]
    return ResultTable("numbers", tr("The unknown's x"), rows)


def _remarks(found: Calibration) -> list[str]:
    missing = [each.reason for each in (found.x, found.se, *found.interval) if isinstance(each, Undefined)]
    return [*missing[:1], *found.notes]


def _calibration_panel(results: Results) -> Iterator[ResultItem]:
    if readings_of(results.scene):
        yield _calibration_table(results)
    usual = tr("Go across from the readings' mean to the line, then down. More readings narrow the interval.")
    outcome = results.of(calibrated)
    yield outcome.sentence("words", lambda found: HOW_TO_READ if found.x is NO_READINGS else _remarks(found) or usual)
    yield _unweighted(results)


def _calibration_report(results: Results) -> Iterator[ResultItem]:
    readings, data = readings_of(results.scene), results.scene.data
    count = _setting(results, "calibration.count", tr("Readings"), tr("How many times y was measured."), len(readings))
    estimate, *rest = _calibration_table(results).rows
    rows = [
        row_of(count),
        replace(estimate, label=tr("Estimated {column}", column=isolated(data.column("x").name))),
        *rest,
    ]
    yield ResultTable("numbers", tr("From y to x"), rows)
    up = data.column("y").axis
    values = ", ".join(show_coordinate(each, up) for each in readings)
    listed = tr("Readings of {column}: {values}.", column=isolated(up.name), values=values)
    yield Sentence(results.analysis, "readings", lambda: listed if readings else "", Needs.NOTHING)
    yield results.of(calibrated).sentence("notes", lambda found: found.notes, otherwise="")
    yield _unweighted(results)


def _calibration_finding(results: Results) -> Sentence:
    (x, _, low, high), scene = _calibration_quantities(results), results.scene

    def words(found: Calibration) -> list[str] | Undefined:
        if isinstance(found.x, Undefined):
            return found.x
        finding = trn(
            "From {count} reading, {column} is {x} ({level} interval {interval}).",
            "From {count} readings, {column} is {x} ({level} interval {interval}).",
            len(readings_of(scene)),
            column=isolated(scene.data.column("x").name),
            x=x.text(),
            level=show_level(results.analysis.level),
            interval=interval(low, high, own_format=True).write(0),
        )
        return [finding, *_remarks(found)]

    return results.of(calibrated).sentence("finding", words)


PROCEDURES = (
    Procedure(
        "inference/test",
        tr("Test of the slope"),
        ("test",),
        _test_panel,
        _test_report,
        used=lambda scene: null_slope_of(scene) is not None,
        finding=_test_sentence,
        options=(NULL_SLOPE,),
    ),
    Procedure(
        "inference/shuffle",
        trc("noun", "Shuffle"),
        ("shuffle",),
        _shuffle_panel,
        _shuffle_report,
        used=lambda scene: SHUFFLE.count.of(scene) > 0,
        finding=_shuffle_finding,
        options=(SHUFFLE.count, SEED),
    ),
    Procedure(
        "inference/bootstrap",
        tr("Bootstrap"),
        ("bootstrap",),
        _bootstrap_panel,
        _bootstrap_report,
        used=lambda scene: BOOTSTRAP.count.of(scene) > 0,
        finding=_bootstrap_finding,
        options=(BOOTSTRAP.count, SEED),
    ),
    Procedure(
        "inference/from-y",
        tr("From y to x"),
        ("calibration",),
        _calibration_panel,
        _calibration_report,
        used=lambda scene: bool(readings_of(scene)),
        finding=_calibration_finding,
    ),
)
