"""Every export that is text, by its file's extension."""

from collections.abc import Callable, Iterable
from pathlib import Path

from core.analysis.analysis import Analysis
from core.base.progress import Progress, no_progress
from core.document.scene import Document
from core.exports.latex import as_latex
from core.exports.plain import as_markdown
from core.exports.report import report_of
from core.exports.scripts import as_script
from core.exports.spreadsheet import as_csv
from core.results.results import Results
from core.results.work import Runner
from core.saving.atomic import write_atomically

TEXT_EXPORTS: dict[str, Callable[[Results, Progress], Iterable[str]]] = {
    ".csv": lambda results, _: as_csv(results.analysis),
    ".tex": lambda results, _: [as_latex(report_of(results))],
    ".md": lambda results, _: [as_markdown(report_of(results))],
    ".r": lambda results, progress: [as_script(results.analysis, "R", progress)],
    ".py": lambda results, progress: [as_script(results.analysis, "py", progress)],
}


def export_text(
    analysis: Analysis, path: Path, progress: Progress = no_progress, document: Document | None = None
) -> None:
    """Writes the export that the path's extension names. `progress` may raise to cancel, which leaves no file."""
    results = Results(analysis, Runner(progress), document=document)

    def pieces() -> Iterable[bytes]:
        for done, piece in enumerate(TEXT_EXPORTS[path.suffix.lower()](results, progress)):
            progress(done / (len(analysis.scene.points.blocks) + 1))
            yield piece.encode(errors="replace")

    write_atomically(path, pieces())
