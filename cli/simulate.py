"""The `regression-lab simulate` command."""

import json
from argparse import Namespace

from core.analysis.analysis import Analysis
from core.base.arrays import check_values
from core.base.language import show_count, tr
from core.base.limits import MAX_SIMULATED_POINTS, RefusedError
from core.base.undefined import Value
from core.document.data import Data
from core.document.options import LEVEL
from core.document.origin import Simulated
from core.document.scene import Scene
from core.document.truth import Truth
from core.exports.json_report import with_reasons
from core.fitting.model import Model
from core.results.results import Results
from core.topics.fit.coefficients import power_key
from core.topics.sampling.run import RUN


def _summary(truth: Truth, repeats: int, level: float) -> dict[str, Value | list[Value]]:
    """Returns the summary of a run of samples. It is looked up in a scene that holds the run and needs no points."""
    model = Model(len(truth.parameters) - 1)
    scene = Scene(Data.of([], [], origin=Simulated(truth, repeats)), model)
    results = Results(Analysis(LEVEL.set(scene, level)))
    numbers = {quantity.key: quantity.value for quantity in results.quantities(RUN)}

    def by_power(part: str) -> list[Value]:
        return [numbers[f"run.{power_key(power)}.{part}"] for power in model.powers]

    return {
        "repeats": numbers["run.count"],
        "without_fit": numbers["run.without_fit"],
        "mean_coefficients": by_power("mean"),
        "sd_coefficients": by_power("sd"),
        "coverage": by_power("coverage"),
        "mean_sigma2_unbiased": numbers["run.sigma2_unbiased.mean"],
        "mean_sigma2_mle": numbers["run.sigma2_mle.mean"],
    }


def run(arguments: Namespace) -> None:
    if len(arguments.x_range) != 2:
        raise RefusedError(tr("--x-range takes two numbers, such as 0,10."))
    low, high = arguments.x_range
    settings = {name: getattr(arguments, name) for name in ("sigma", "noise", "n", "redraw_x", "seed")}
    truth = Truth("polynomial", arguments.truth, low=low, high=high, **settings)
    if arguments.repeats is None:
        x, y = truth.sample()
        check_values(y)
        print("x,y", *(f"{pair[0]!r},{pair[1]!r}" for pair in zip(x.tolist(), y.tolist(), strict=True)), sep="\n")
        return
    if truth.n * arguments.repeats > MAX_SIMULATED_POINTS:
        raise RefusedError(
            tr(
                "One run draws at most {limit} points in all. Lower --n or --repeats.",
                limit=show_count(MAX_SIMULATED_POINTS),
            )
        )
    summary = _summary(truth, arguments.repeats, arguments.level or LEVEL.default)
    print(json.dumps(with_reasons(summary), ensure_ascii=False, allow_nan=False, indent=2))
