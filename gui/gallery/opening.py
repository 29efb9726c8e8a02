"""Opening what was chosen in the gallery."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from core.gallery import Entry, Lesson, Practice
from core.library.example_list import Example
from gui.challenges.window import play_challenge
from gui.files.documents import Documents
from gui.gallery.window import choose_from_gallery
from gui.session.first_steps import FirstSteps
from gui.session.session import Session
from gui.worksheets.commands import Worksheets


@dataclass(frozen=True)
class Gallery:
    window: QWidget
    session: Session
    documents: Documents
    worksheets: Worksheets

    def browse(self) -> None:
        FirstSteps.of(self.session).note_followed("gallery")
        if entry := choose_from_gallery(self.window):
            self.open(entry)

    def open(self, entry: Entry) -> None:
        match content := entry.content:
            case Lesson():
                self.documents.open_lesson(content.path, entry.title)
            case Practice():
                self.worksheets.practise(content.master, entry.title)
            case Example():
                self.documents.add_example(content)
            case _:
                play_challenge(self.window, content)
