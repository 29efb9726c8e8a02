"""What the menus, keys and toolbar do to a session."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication

from core.base.language import tr
from core.base.undefined import Undefined
from core.document.conceal import Hideable, awaits_reveal, is_hidden, with_hidden, with_revealed
from core.document.scene import Scene, scene_name
from core.editing import edits, groups, scenes
from core.fitting.fit import NoFit
from core.fitting.model import LINE, Model
from gui.base.keys import CTRL
from gui.session.session import Session


def set_degree(session: Session, degree: int) -> None:
    session.edit(tr("Change degree"), lambda scene: edits.set_degree(scene, degree))


def step_degree(session: Session, step: int) -> None:
    set_degree(session, session.scene.model.degree + step)


def fit_a_line(session: Session) -> None:
    session.edit(tr("Fit a line"), lambda scene: replace(scene, model=LINE))


def toggle_intercept(session: Session) -> None:
    model = session.scene.model
    label = tr("Drop intercept") if model.intercept else tr("Add intercept")
    session.edit(label, lambda scene: replace(scene, model=Model(model.degree, not model.intercept)))


def add_group(session: Session) -> None:
    if session.edit(tr("Add group"), groups.add_group):
        session.set_current_group(len(session.scene.groups) - 1)


def zoom(session: Session, factor: float) -> None:
    session.set_view(session.shown_view.zoomed(factor, *session.shown_view.centre))


def pan(session: Session, right: int, up: int) -> None:
    session.set_view(
        session.shown_view.panned(right * session.shown_view.width / 10, up * session.shown_view.height / 10)
    )


def toggle_hidden(session: Session, what: Hideable) -> None:
    session.look(lambda scene: with_hidden(scene, what, not is_hidden(scene, what)))


def toggle_reveal(session: Session) -> None:
    session.look(lambda scene: with_revealed(scene, awaits_reveal(scene)))


def toggle_pointing_edits(session: Session) -> None:
    session.pointing_edits = not session.pointing_edits
    session.request_refresh()


def pin_fit(session: Session) -> None:
    fit = session.analysis.fit
    if isinstance(fit, NoFit):
        session.notice.emit(tr("There is nothing to pin.") + " " + fit.reason)
    else:
        session.edit(tr("Pin fit"), lambda scene: edits.with_pin(scene, fit))


def forward(session: Session) -> None:
    """Reveals the answer if one is waiting, and otherwise goes to the next scene, as a clicker does."""
    if awaits_reveal(session.scene):
        toggle_reveal(session)
    else:
        session.go_to(session.scene_index + 1)


def back(session: Session) -> None:
    """Hides the answer if it has been revealed, and otherwise goes to the previous scene."""
    if session.scene.question and not awaits_reveal(session.scene):
        toggle_reveal(session)
    else:
        session.go_to(session.scene_index - 1)


def reset_scene(session: Session) -> None:
    if session.reset_scene() and not session.presenting:
        session.notice.emit(
            tr(
                "The scene is back as it was last opened or saved. {shortcut} returns your changes.",
                shortcut=f"{CTRL}+Z",
            )
        )


def add_scene(session: Session, duplicate: bool, with_questions: bool = True) -> None:
    index, scene = session.scene_index + 1, session.scene
    scene = scene if with_questions else replace(scene, questions=())
    new = (
        replace(scene, name=scenes.copy_name(scene.name))
        if duplicate
        else Scene(name=scene_name(len(session.document.scenes) + 1))
    )
    session.edit_document(
        tr("Duplicate scene") if duplicate else tr("Add scene"), lambda d: scenes.inserted(d, index, new), index
    )


def delete_scene(session: Session) -> None:
    index = session.scene_index
    session.edit_document(tr("Delete scene"), lambda document: scenes.removed(document, index), max(index - 1, 0))


def move_scene(session: Session, step: int) -> None:
    index = session.scene_index
    if step and 0 <= index + step < len(session.document.scenes):
        session.edit_document(
            tr("Move scene"), lambda document: scenes.moved(document, index, index + step), index + step
        )


def toggle_text_only(session: Session) -> None:
    label = tr("Show the plot") if session.scene.text_only else tr("Show text alone")
    session.edit(label, lambda scene: replace(scene, text_only=not scene.text_only))


def copy_text(session: Session, text: str | Undefined, notice: str) -> None:
    """Puts the text on the clipboard and shows the notice, or else says why there is no text."""
    if isinstance(text, Undefined):
        session.notice.emit(tr("Nothing was copied.") + " " + text.reason)
    else:
        QApplication.clipboard().setText(text)  # a QMimeData of our own would be quicker, but can crash at exit
        session.notice.emit(notice)
