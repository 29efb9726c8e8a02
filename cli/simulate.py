"""`regression-lab simulate`."""

import json
from argparse import Namespace

from core.base.arrays import check_values
from core.base.limits import MAX_SIMULATED_POINTS, RefusedError
from core.document.options import LEVEL
from core.document.truth import Truth
from core.exports.json_report import with_reasons
from core.fitting.batch import Resamples
from core.fitting.model import Model
from core.topics.sampling.summary import Coverage, coefficient_estimates, coverage_of, variance_estimates


def run(arguments: Namespace) -> None:
    if len(arguments.x_range) != 2:
        raise RefusedError("--x-range takes two numbers, such as 0,10.")
    low, high = arguments.x_range
    settings = {name: getattr(arguments, name) for name in ("sigma", "noise", "n", "redraw_x", "seed")}
    truth = Truth("polynomial", arguments.truth, low=low, high=high, **settings)
    if arguments.repeats is None:
        x, y = truth.sample()
        check_values(y)
        print("x,y", *(f"{pair[0]!r},{pair[1]!r}" for pair in zip(x.tolist(), y.tolist(), strict=True)), sep="\n")
        return
    if truth.n * arguments.repeats > MAX_SIMULATED_POINTS:
        raise RefusedError(f"One run draws at most {MAX_SIMULATED_POINTS:,} points in all. Lower --n or --repeats.")
    pile = Resamples.none(truth, Model(len(truth.parameters) - 1)).extended(arguments.repeats)
    powers = range(len(truth.parameters))
    estimates = [coefficient_estimates(pile, power) for power in powers]
    coverages = [coverage_of(pile, power, arguments.level or LEVEL.default) for power in powers]
    summary = {
        "repeats": pile.drawn,
        "without_fit": pile.without_fit,
        "mean_coefficients": [each.mean for each in estimates],
        "sd_coefficients": [each.deviation for each in estimates],
        "coverage": [each.share if isinstance(each, Coverage) else each for each in coverages],
        "mean_sigma2_unbiased": variance_estimates(pile, unbiased=True).mean,
        "mean_sigma2_mle": variance_estimates(pile, unbiased=False).mean,
    }
    print(json.dumps(with_reasons(summary), ensure_ascii=False, allow_nan=False, indent=2))
