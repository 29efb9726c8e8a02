"""A presentation keeps a table's unused columns off the shared screen."""

import pytest
from PySide6.QtWidgets import QComboBox

from core.document.recipe import Condition
from core.editing.columns import set_filter
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions

MARKS = "Student,Hours,Mark,Absences\nAlice,1,52,7\nBashir,2,61,4\nChen,4,70,5\nDora,5,88,0\n"


@pytest.fixture
def marks():
    return to_scene(table_from_text(MARKS), ReadOptions(x="Hours", y="Mark")).scene


def headings(lab):
    model = lab.topic.table.points
    return [model.column(place).name for place in range(model.columnCount())]


def ask_for(lab, name):
    menu = lab.topic.more.button.menu()
    assert lab.topic.more.isVisible()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == name).trigger()
    lab.settle()


def test_only_the_columns_in_use_show_until_another_is_asked_for(lab, marks):
    lab.show(marks, topic="data")
    lab.keys("Shift+F5")
    assert headings(lab) == ["Hours", "Mark"]
    assert "Absences" not in lab.open_topic("data/columns").listing.text()
    assert lab.open_topic("data/predictors").tiles.predictors == []
    ask_for(lab, "Absences")
    assert [each.name for each in lab.topic.tiles.predictors] == ["Hours", "Absences"]
    lab.open_topic("data/table")
    assert headings(lab) == ["Hours", "Mark", "Absences"]
    lab.keys("Esc")
    assert len(headings(lab)) == 4
    lab.keys("Shift+F5")
    assert headings(lab) == ["Hours", "Mark"]


def test_a_filter_does_not_quote_a_name_to_the_class(lab, marks):
    def on_screen():
        return lab.words() + "".join(
            each.currentText() for each in lab.window.findChildren(QComboBox) if each.isVisible()
        )

    lab.show(set_filter(marks, (Condition(0, "!=", 0),)), topic="data")
    lab.keys("Shift+F5")
    assert (headings(lab), "Alice" in on_screen(), "1 filtered out" in on_screen()) == (["Hours", "Mark"], False, True)
    ask_for(lab, "Student")
    assert "Alice" in on_screen()
