"""Every export that is text, by its file's extension."""

from collections.abc import Callable, Iterable
from pathlib import Path

from core.analysis.analysis import Analysis
from core.base.progress import Progress
from core.exports.latex import as_latex
from core.exports.plain import as_markdown
from core.exports.results import results_of
from core.exports.scripts import as_script
from core.exports.spreadsheet import as_csv
from core.saving.atomic import write_atomically

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
TEXT_EXPORTS: dict[str, Callable[[Analysis], Iterable[str]]] = {
    ".csv": as_csv,
    ".tex": lambda analysis: [as_latex(results_of(analysis))],
    ".md": lambda analysis: [as_markdown(results_of(analysis))],
    ".r": lambda analysis: [as_script(analysis, "R")],
    ".py": lambda analysis: [as_script(analysis, "py")],
}


def export_text(analysis: Analysis, path: Path, progress: Progress = lambda _: None) -> None:
    """`progress` may raise to cancel, which leaves no file."""

    def pieces() -> Iterable[bytes]:
        for done, piece in enumerate(TEXT_EXPORTS[path.suffix.lower()](analysis)):
            progress(done / (len(analysis.scene.points.blocks) + 1))
            yield piece.encode(errors="replace")

    write_atomically(path, pieces())
