"""Writing each scene's conclusions, and asking how the lab report is to be printed."""

from dataclasses import replace

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from core.base.language import show_count, tr, trc
from core.exports.on_paper import has_private_inputs
from core.worksheets.class_list import LONGEST_NAME
from gui.base.preferences import preferences
from gui.base.theme import theme
from gui.printing.pages import Paper, usual_paper
from gui.session.session import Session
from gui.widgets import dialogs
from gui.widgets.text import Label

_PAPERS: dict[Paper, str] = {"a4": "A4", "letter": trc("paper size", "Letter")}
_LONGEST_TEXT = 10_000
_KEPT = tr("What you write here is saved with the document.")


class ReportDialog(QDialog):
    """Each key goes straight into the document, so that closing the dialog in any way loses nothing."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session, document = session, session.document
        self.setWindowTitle(tr("Lab report"))
        self.name = QLineEdit(document.student, maxLength=LONGEST_NAME)
        self.name.setEnabled(not document.issued or bool(document.issued.common))
        self.paper, self.scenes = QComboBox(), QComboBox()
        self.paper.addItems(list(_PAPERS.values()))
        self.paper.setCurrentText(_PAPERS.get(preferences().value("paper"), _PAPERS[usual_paper(QLocale.system())]))
        self.scenes.addItems([f"{number}. {scene.name}" for number, scene in enumerate(document.scenes, 1)])
        self.scenes.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.scenes.setCurrentIndex(session.scene_index)
        self.conclusions = QPlainTextEdit(document.conclusions_of(session.scene), tabChangesFocus=True)
        self.conclusions.setPlaceholderText(tr("What did you find, and how sure can you be?"))
        self.conclusions.setMinimumSize(theme().px(420), theme().px(170))
        heading, self._status = Label(tr("Your answers and &conclusions")), Label(_KEPT, "muted")
        heading.setBuddy(self.conclusions)
        self.inputs = QCheckBox(tr("&Include the formulas, and the file's columns that they use"))
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Export…"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.addButton(trc("verb", "Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(tr("Your &name"), self.name)
        form.addRow(tr("&Paper"), self.paper)
        form.addRow(tr("&Scene"), self.scenes)
        form.setRowVisible(self.scenes, len(document.scenes) > 1)
        for widget in (heading, self.conclusions, self._status, self.inputs, buttons):
            form.addRow(widget)
        form.setRowVisible(self.inputs, any(has_private_inputs(scene.data) for scene in document.scenes))
        self.name.textChanged.connect(lambda name: session.take_answers(replace(session.document, student=name)))
        self.scenes.currentIndexChanged.connect(self._go_to)
        self.conclusions.textChanged.connect(self._keep)

    def _go_to(self, index: int) -> None:
        """The window behind turns to the scene too, so that its numbers can be read while writing."""
        self._session.go_to(index)
        self.conclusions.setPlainText(self._session.document.conclusions_of(self._session.scene))

    def _keep(self) -> None:
        session, text = self._session, self.conclusions.toPlainText()
        if len(text) > max(_LONGEST_TEXT, len(session.document.conclusions_of(session.scene))):
            self.conclusions.undo()
            self._status.setText(
                tr(
                    "That was not added: a scene's text holds at most {limit} characters.",
                    limit=show_count(_LONGEST_TEXT),
                )
            )
        else:
            session.take_answers(session.document.with_conclusions(session.scene, text))
            self._status.setText(_KEPT)


def ask_about_report(parent: QWidget, session: Session) -> tuple[Paper, bool] | None:
    """Returns the paper and whether to include private inputs, or None if the user closes the dialog."""
    dialog = ReportDialog(parent, session)
    if not dialogs.run(dialog):
        return None
    preferences().setValue("paper", chosen := list(_PAPERS)[dialog.paper.currentIndex()])
    return chosen, dialog.inputs.isChecked()
