"""The option `--language`, which is read before the others because their help and their errors depend on it."""

from argparse import ArgumentParser

from core.base.catalogues import catalogue_named
from core.base.language import use_catalogue


def take_language(argv: list[str]) -> tuple[str | None, list[str]]:
    """Starts using the language that the arguments name, or else English. Returns its name and the other arguments."""
    parser = ArgumentParser("regression-lab", add_help=False, allow_abbrev=False)
    parser.add_argument("--language")
    found, others = parser.parse_known_args(argv)
    use_catalogue(None if found.language is None else catalogue_named(found.language))
    return found.language, others
