"""The results of this topic's steps."""

from core.results.results import Procedure

PROCEDURES: tuple[Procedure, ...] = ()
