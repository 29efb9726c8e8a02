"""What the window shows, says and asks about a table's cells."""

import pytest
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QDialog

from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene
from core.tables.parsing.options import ReadOptions
from core.topics.other_fits.uncertainty import column_of
from gui.session.columns import choose_axis, choose_groups, choose_uncertainty
from gui.topics.data import table

TABLE = """t,y,level,dose,income,error
0s,10,Easy,5,950,5%
1s,20,easy,placebo,1.5k,5%
2s,40,Hard,10,2k,10%
3s,30,Easy,20,3k,10%
"""


def accept(dialog):
    dialog.worker.wait()
    QDialog.accept(dialog)


@pytest.fixture
def notices(lab, answers, tmp_path):
    """What the window has said since it opened the table."""
    said = []
    lab.session.notice.connect(said.append)
    (tmp_path / "trial.csv").write_text(TABLE)
    answers.will(accept)
    lab.window.documents.open(tmp_path / "trial.csv")
    lab.settle()
    return said


def test_it_says_what_became_of_suffixes_when_a_column_comes_into_use(lab, notices):
    assert "“t” ends in s" in notices[-1]
    choose_axis(lab.session, lab.window, "y", 4)
    assert notices[-1] == "In “income”, k, M and B were read as thousands, millions and billions."


def test_the_table_shows_words_among_numbers(lab, notices):
    model = lab.topic.table.model()
    assert [model.data(model.index(row, 3)) for row in range(4)] == ["5", "placebo", "10", "20"]
    choose_axis(lab.session, lab.window, "x", 3)
    assert [row.reason for row in lab.window.documents.skipped] == ['dose has no value: "placebo"']


@pytest.mark.parametrize("word", ["placebo", "no treatment"])
def test_a_word_far_down_a_column_has_room_beside_its_groups_marker(lab, monkeypatch, word):
    rows = "".join(f"{row},{row * row},{word if row == 9 else 5},1\n" for row in range(10))
    lab.show(to_scene(table_from_text(f"x,y,d,z\n{rows}"), ReadOptions()).scene, topic="data")
    choose_groups(lab.session, lab.window, 2)
    room, fit_text = {}, table.fit_text
    monkeypatch.setattr(table, "fit_text", lambda *given: room.update({given[0]: given[1:]}) or fit_text(*given))
    lab.topic.table.scrollToBottom()
    lab.settle()
    font, width = room[word]
    assert QFontMetrics(font).horizontalAdvance(word) <= width


@pytest.mark.parametrize(
    ("answer", "names"),
    [("Merge them", ["Easy", "Hard"]), ("Keep them apart", ["Easy", "easy", "Hard"]), ("Cancel", ["(none)"])],
)
def test_choosing_groups_asks_about_letter_case(lab, notices, answers, answer, names):
    before = lab.session.scene.data
    answers.will(answer)
    choose_groups(lab.session, lab.window, 2)
    assert [group.name for group in lab.session.scene.groups] == names
    lab.keys("Ctrl+Z")
    assert lab.session.scene.data == before


def test_percentages_become_error_bars(lab, notices):
    choose_uncertainty(lab.session, lab.window, 5)
    assert column_of(lab.session.scene).cells.take(lab.session.scene.points.all.ids).tolist() == [0.5, 1, 4, 3]
    assert "share of its point's y" in notices[-1]
