"""The results of this topic's steps."""

from core.topics.sampling.one_sample import MOMENTS, NOISE, TRUTH
from core.topics.sampling.run import COVERAGE, DIVISOR, REPEAT, RUN
from core.topics.sampling.slice_results import SLICE_RESULTS

PROCEDURES = TRUTH, NOISE, MOMENTS, SLICE_RESULTS, RUN, REPEAT, DIVISOR, COVERAGE
