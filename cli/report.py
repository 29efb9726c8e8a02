"""`regression-lab report`. While another process unpacks a workbook, this one loads the rest of the app."""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from cli.reading import table_of


def _load_the_rest() -> None:
    import_module("cli.answer_key")
    import_module("scipy.special")


def run(arguments: Namespace) -> None:
    with ThreadPoolExecutor(1) as meanwhile:
        table = table_of(arguments, on_waiting=lambda: meanwhile.submit(_load_the_rest))
    from cli.answer_key import print_report
    from cli.source import source_of

    print_report(source_of(arguments, table), arguments)
