import sys
from argparse import ArgumentParser
from pathlib import Path

from core.base.language import SHIPPED_FOLDER
from scripts.messages.catalogue import faults_in, template_of, update
from scripts.messages.made_up import write_made_up_language
from scripts.messages.source import SourceFile, source_files


def main() -> int:
    parser = ArgumentParser("python -m scripts.messages", description="Update and compile the catalogues.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("--made-up", type=Path, metavar="FILE.mo", help="write only the made-up language, to this file")
    arguments = parser.parse_args()

    sources = list(map(SourceFile, source_files()))
    template = template_of(sources)
    if arguments.made_up:
        write_made_up_language(template, arguments.made_up)
        return 0
    if not arguments.check:
        update(SHIPPED_FOLDER, template)
    faults = [*(fault for source in sources for fault in source.faults), *faults_in(SHIPPED_FOLDER, template)]
    print(*faults, f"{len(template)} messages, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


sys.exit(main())
