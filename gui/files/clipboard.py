"""Copying points and results, and pasting cells from a spreadsheet."""

from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QWidget

from core.base.language import show_count, tr, trc, trn
from core.base.undefined import Undefined
from core.document.scene import Scene
from core.editing import edits
from core.editing.pasting import can_replace_table, filled_with, newest_points, with_pasted
from core.exports.spreadsheet import CSV_GROUP_HEADING, GROUP_HEADING, as_cell, copied_coefficients, copied_points
from core.fitting.fit import NoFit
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import ImportedScene
from core.tables.parsing.options import ReadOptions
from gui.files.documents import Documents
from gui.files.importing import import_pasted, settle_and_import
from gui.files.waiting import refusals_shown, wait_for
from gui.session.commands import copy_text
from gui.session.session import Session


def decimal_mark() -> str:
    """Returns the system's decimal mark, which is the one that its spreadsheets read."""
    return "," if QLocale().decimalPoint() == "," else "."


def copy_points(window: QWidget, session: Session) -> None:
    """Copies the selected points, or all of them if none is selected."""
    scene = session.analysis.scene
    points = scene.points.take(session.selected_rows) if len(session.selection) else scene.points.all
    with refusals_shown(window, tr("Nothing was copied.")):
        text = wait_for(window, tr("Copying…"), partial(copied_points, scene, points, decimal_mark()))
        copy_text(session, text, trn("Copied the point.", "Copied the {count} points.", len(points)))


def copy_equation(session: Session) -> None:
    equation = session.analysis.equation
    copy_text(session, equation if isinstance(equation, Undefined) else str(equation), tr("Copied the equation."))


def copy_coefficients(session: Session) -> None:
    fit = session.analysis.fit
    table = fit if isinstance(fit, NoFit) else copied_coefficients(session.analysis, decimal_mark())
    copy_text(session, table, tr("Copied the table."))


def paste(window: QWidget, session: Session, documents: Documents) -> None:
    """Pastes cells. Rows with no header or under this scene's axis names join it, and others make a new scene."""

    text, scene = QApplication.clipboard().text(), session.scene
    if not text or text.isspace():
        session.notice.emit(tr("The clipboard holds no text. Copy two columns of cells first."))
        return
    with refusals_shown(window, tr("Nothing was pasted.")):
        table = wait_for(window, tr("Reading the cells…"), lambda _: table_from_text(text))
        names = [column.name for column in table.columns]
        own = [as_cell(column.name) for column in (scene.data.column("x"), scene.data.column("y"))]
        is_own = names in (own, [*own, GROUP_HEADING], [*own, CSV_GROUP_HEADING])
        bare_groups = not table.has_header and [column.kind == "text" for column in table.columns] == [
            False,
            False,
            True,
        ]
        if is_own or (bare_groups and not table.doubt):
            table = table.with_header(table.layout.header.line)  # the scene's own names leave no doubt
            options = ReadOptions(group="3" if len(names) == 3 else None, group_case="keep" if is_own else None)
            imported = settle_and_import(window, table, options)
        else:
            table, imported = import_pasted(window, session, table)
        pasted, skipped = imported.scene, imported.skipped
        if can_replace_table(scene):
            if session.edit(trc("an edit", "Paste"), lambda scene: filled_with(scene, pasted, table.has_header)):
                documents.announce_skipped(skipped)
        elif table.has_header and not is_own:
            if documents.add_scenes([edits.with_topic_for_groups(pasted)], pasted.name, unsaved=True):
                documents.announce_skipped(skipped)
        elif session.edit(
            trc("an edit", "Paste"), lambda scene: _in_view(with_pasted(scene, pasted, session.current_group))
        ):
            session.select(newest_points(session.scene, len(session.scene.points) - len(scene.points)))
            session.notice.emit(_joined_notice(imported, len(scene.points), len(session.scene.points)))


def _joined_notice(imported: ImportedScene, points_before: int, points_after: int) -> str:
    joined, skipped = len(imported.scene.points), imported.skipped
    # Translators: {total} is the number of points that the scene had before.
    rows = trn(
        "{count} row joined the {total} here.",
        "{count} rows joined the {total} here.",
        joined,
        total=show_count(points_before),
    )
    sentences = [rows]
    if unseen := points_before + joined - points_after:
        sentences.append(
            trn(
                "The filter or a scale keeps {count} off the plot.",
                "The filter or a scale keeps {count} off the plot.",
                unseen,
            )
        )
    if skipped:
        sentences.append(
            trn(
                "Skipped {count} more, such as line {line}: {reason}.",
                "Skipped {count} more, such as line {line}: {reason}.",
                len(skipped),
                line=skipped[0].line,
                reason=skipped[0].reason,
            )
        )
    return " ".join([*sentences, tr("To have them alone, undo and paste into an empty scene.")])


def _in_view(scene: Scene) -> Scene:
    return scene if edits.all_in_view(scene) else edits.framed(scene)
