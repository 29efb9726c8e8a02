"""The `regression-lab report` command."""

from argparse import Namespace

from cli.answer_key import print_report
from cli.reading import table_of
from cli.source import source_of


def run(arguments: Namespace) -> None:
    print_report(source_of(arguments, table_of(arguments)), arguments)
