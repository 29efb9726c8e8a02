"""The `regression-lab export` command."""

import sys
from argparse import Namespace
from dataclasses import replace

from cli.parser import OUT
from cli.reading import table_of
from cli.source import source_of
from core.analysis.analysis import Analysis
from core.base.language import tr, trn
from core.base.limits import RefusedError
from core.document.records import without_records
from core.editing.questions import without_answer_key
from core.editing.sharing import shareable
from core.exports import FIGURE_SUFFIXES
from core.exports.text import TEXT_EXPORTS, export_text
from core.saving import SUFFIX
from core.saving.writer import save_document


def run(arguments: Namespace) -> None:
    out = arguments.out
    suffix = out.suffix.lower()
    if suffix not in (*FIGURE_SUFFIXES, *TEXT_EXPORTS, SUFFIX):
        arguments.wrong_call(tr("{file} must end in .png, .svg, .pdf, .csv, .tex, .md, .R, .py or .reglab", file=OUT))
    if suffix not in FIGURE_SUFFIXES and (arguments.size or arguments.no_title or arguments.no_side_plots):
        arguments.wrong_call(tr("--size, --no-title and --no-side-plots are for a figure: .png, .svg or .pdf"))
    source = source_of(arguments, table_of(arguments))
    if out.exists() and out.samefile(arguments.file):
        raise RefusedError(tr("{file} is the input file. Give it another name.", file=OUT))
    scene = source.scene
    if arguments.topic:
        from gui.topics import with_named_topic

        scene = with_named_topic(scene, arguments.topic)
    document = source.document.with_scene(source.index, scene)
    if suffix in FIGURE_SUFFIXES:
        from gui.printing.figure import export_without_window
        from gui.printing.figure_layout import FigureLayout

        layout = FigureLayout(*arguments.size) if arguments.size else FigureLayout()
        layout = replace(layout, title=not arguments.no_title, side_plots=not arguments.no_side_plots)
        for sentence in export_without_window(document, source.index, out, layout):
            print(sentence, file=sys.stderr)
    elif suffix == SUFFIX:
        if not arguments.answers:
            document = without_answer_key(
                replace(document, scenes=tuple(replace(each, notes="") for each in document.scenes))
            )
        save_document(shareable(without_records(document)), out)
    else:
        export_text(Analysis(scene), out, document=document)
    if source.skipped:
        note = trn(
            "Skipped {count} row; `{command}` lists them.",
            "Skipped {count} rows; `{command}` lists them.",
            len(source.skipped),
            command="regression-lab report",  # not translated
        )
        print(note, file=sys.stderr)
