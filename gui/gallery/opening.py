"""Opening what was chosen in the gallery.

The gallery and the challenges are imported on first use, since they would slow start-up.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.library.examples import Example
from gui.files.documents import Documents
from gui.session.first_steps import FirstSteps
from gui.session.session import Session
from gui.worksheets.commands import Worksheets

if TYPE_CHECKING:
    from core.gallery import Entry


@dataclass(frozen=True)
class Gallery:
    window: QWidget
    session: Session
    documents: Documents
    worksheets: Worksheets

    def browse(self) -> None:
        from gui.gallery.window import choose_from_gallery

        FirstSteps.of(self.session).note_followed("gallery")
        if entry := choose_from_gallery(self.window):
            self.open(entry)

    def choose_challenge(self) -> None:
        from gui.challenges.window import play_challenge

        play_challenge(self.window)

    def open(self, entry: "Entry") -> None:
        from core.gallery import Lesson, Practice

        match content := entry.content:
            case Lesson():
                self.documents.open_lesson(content.path, entry.title)
            case Practice():
                self.worksheets.practise(content.master, entry.title)
            case Example():
                self.documents.add_example(content)
            case _:
                from gui.challenges.window import play_challenge

                play_challenge(self.window, content)
