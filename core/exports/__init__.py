"""Every export that is text, by its file's extension."""

from collections.abc import Callable, Iterable
from pathlib import Path

from core.analysis.analysis import Analysis
from core.base.progress import Progress, no_progress
from core.exports.latex import as_latex
from core.exports.plain import as_markdown
from core.exports.report import report_of
from core.exports.scripts import as_script
from core.exports.spreadsheet import as_csv
from core.results.results import Results
from core.results.work import Runner
from core.saving.atomic import write_atomically

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
TEXT_EXPORTS: dict[str, Callable[[Analysis, Progress], Iterable[str]]] = {
    ".csv": lambda analysis, _: as_csv(analysis),
    ".tex": lambda analysis, progress: [as_latex(report_of(Results(analysis, Runner(progress))))],
    ".md": lambda analysis, progress: [as_markdown(report_of(Results(analysis, Runner(progress))))],
    ".r": lambda analysis, progress: [as_script(analysis, "R", progress)],
    ".py": lambda analysis, progress: [as_script(analysis, "py", progress)],
}


def export_text(analysis: Analysis, path: Path, progress: Progress = no_progress) -> None:
    """Writes the export that the path's extension names. `progress` may raise to cancel, which leaves no file."""

    def pieces() -> Iterable[bytes]:
        for done, piece in enumerate(TEXT_EXPORTS[path.suffix.lower()](analysis, progress)):
            progress(done / (len(analysis.scene.points.blocks) + 1))
            yield piece.encode(errors="replace")

    write_atomically(path, pieces())
