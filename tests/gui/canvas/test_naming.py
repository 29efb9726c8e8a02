import numpy as np
from PySide6.QtWidgets import QApplication

from core.document.column import Column
from core.editing.edits import with_data
from core.library.examples import five_points


def test_show_name_asks_for_the_column_of_names_and_is_one_undo_step(lab):
    scene, names = five_points(), Column.of_texts("Town", range(5), ("Ayr", "Bath", "Cork", "Deal", "Ely"))
    lab.show(with_data(scene, table=scene.data.table.with_column(2, names)))
    lab.click((2, 6))
    lab.menu("Show name…")
    menu = QApplication.activePopupWidget()
    offered = [action for action in menu.actions() if action.isEnabled() and action.text()]
    assert [action.text() for action in offered] == ["Town", "x", "y"]
    offered[0].trigger()
    menu.close()
    lab.settle()
    data = lab.session.scene.data
    assert data.names_of(np.array(data.named)) == ["Bath"]
    lab.session.undo()
    assert (lab.session.scene.data.roles.label, lab.session.scene.data.named) == (None, ())
