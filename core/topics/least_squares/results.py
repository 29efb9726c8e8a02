"""The results of this topic's steps, each of which has a module of its own."""

from core.topics.least_squares.guess_results import GUESS
from core.topics.least_squares.likelihood_results import LIKELIHOOD
from core.topics.least_squares.surface_results import SURFACE
from core.topics.least_squares.working_results import WORKING

PROCEDURES = GUESS, SURFACE, LIKELIHOOD, WORKING
