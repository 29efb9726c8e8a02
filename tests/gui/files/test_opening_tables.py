import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from core.base.limits import RefusedError
from core.document.recipe import Condition
from core.editing import columns
from core.saving.writer import save_document
from gui.printing.figure import export_figure
from gui.session.columns import choose_axis
from gui.session.commands import set_degree
from gui.widgets import dialogs

GAPS = "a,b,c\n1,2,\n2,n/a,5\n3,5,\n4,9,1\n5,7,2\nTotal,23,8\n"


def write(folder, text, name="first.csv"):
    (folder / name).write_text(text)
    return folder / name


def accept(dialog):
    dialog.worker.wait()
    QDialog.accept(dialog)


def skipped(lab):
    lab.settle()
    rows = lab.window.documents.skipped
    assert len(rows) == len(list(rows))
    return [(row.line, row.reason) for row in rows]


def test_the_skipped_rows_follow_the_columns_the_scene_and_edits(lab, answers, tmp_path):
    answers.will(accept)
    lab.window.documents.open(write(tmp_path, GAPS))
    at_first = skipped(lab)
    assert [line for line, _ in at_first] == [3, 7]
    assert "n/a" in at_first[0][1]
    choose_axis(lab.session, lab.window, "y", 2)
    assert skipped(lab) == [(2, "c has no value"), (4, "c has no value"), at_first[1]]
    answers.will("Add as a scene")
    lab.window.documents.open(write(tmp_path, "p,q\n1,2\n3,5\n", "second.csv"))
    assert (skipped(lab), [scene.name for scene in lab.session.document.scenes]) == ([], ["first", "second"])
    lab.keys("Ctrl+Z", "Ctrl+Z")
    assert skipped(lab) == at_first
    model = lab.topic.table.model()
    model.setData(model.index(1, 1), "4")
    assert skipped(lab) == at_first[1:]


def test_a_second_table_is_added_or_opened_on_its_own(lab, answers, tmp_path):
    first, second = (write(tmp_path, "p,q\n1,2\n3,5\n", name) for name in ("first.csv", "second.csv"))
    for path in (first, first):
        lab.window.documents.open(path)
    answers.will("Cancel", "Open on its own", "Add as a scene")
    for path, names in ((second, ["first"]), (second, ["second"]), (first, ["second", "first"])):
        lab.window.documents.open(path)
        assert [scene.name for scene in lab.session.document.scenes] == names


def test_the_preview_of_a_table_that_is_too_wide_asks_which_columns_to_keep(lab, answers, tmp_path):
    lines = [[f"c{at}" for at in range(1001)], *([str(row * at + row) for at in range(1001)] for row in (1, 2, 4, 3))]

    def tick(dialog):
        while dialog.worker.busy:
            dialog.worker.wait()
        assert "more than 1,000 columns" in lab.words(dialog)
        dialog.kept.selectAll()
        dialog.kept.item(5).setCheckState(Qt.CheckState.Checked)
        dialog.worker.wait()
        assert dialog.imported is None
        dialog.kept.item(5).setCheckState(Qt.CheckState.Unchecked)
        dialog.kept.clearSelection()
        dialog.kept.item(1000).setCheckState(Qt.CheckState.Checked)
        accept(dialog)

    answers.will(tick)
    lab.window.documents.open(write(tmp_path, "\n".join(map(",".join, lines))))
    assert [column.name for column in lab.session.scene.data.table.columns] == ["c0", "c1", "c1000"]


def test_pasted_rows_say_which_of_them_are_not_on_the_plot(lab, tmp_path):
    lab.window.documents.open(write(tmp_path, "p,q\n1,2\n3,5\n"))
    lab.session.edit("Filter", lambda scene: columns.set_filter(scene, (Condition(0, "<", 5),)))
    QApplication.clipboard().setText("4\t1\n9\t1\n2\t\n2\t2\n")
    lab.keys("Ctrl+V")
    assert all(part in lab.toast for part in ("3 rows joined the 2 here", "keeps 1 off", "line 3: "))
    assert skipped(lab) == []


def test_an_export_replaces_no_table_that_was_added_as_a_scene(lab, answers, tmp_path):
    first, second = (write(tmp_path, "p,q\n1,2\n3,5\n", name) for name in ("first.csv", "second.csv"))
    lab.window.documents.open(first)
    answers.will("Add as a scene", tmp_path / "both.reglab", second, "OK")
    lab.window.documents.open(second)
    assert lab.window.documents.save()
    lab.window.exporter.export(".csv")
    assert second.read_text() == first.read_text()


def test_the_keys_go_to_the_canvas_when_the_table_leaves(lab):
    lab.open_topic("data/table").table.setFocus()
    lab.keys("Ctrl+3")
    assert lab.window.focusWidget() is lab.canvas


def test_a_scene_of_text_alone_has_no_figure(lab, tmp_path):
    lab.window.commands["text_only"].trigger()
    with pytest.raises(RefusedError, match="text alone"):
        export_figure(lab.session, lab.topic, tmp_path / "figure.svg")


@pytest.mark.parametrize("has_unsaved_work", [False, True])
def test_enter_adds_a_second_table_as_a_scene(lab, monkeypatch, tmp_path, has_unsaved_work):
    save_document(lab.session.document, lecture := tmp_path / "lecture.reglab")
    lab.window.documents.open(lecture)
    if has_unsaved_work:
        set_degree(lab.session, 2)
    assert lab.session.unsaved == has_unsaved_work
    monkeypatch.setattr(dialogs, "run", lambda box: box.defaultButton().click())
    lab.window.documents.open(write(tmp_path, "p,q\n1,2\n3,5\n", "second.csv"))
    assert (lab.window.documents.home.path, len(lab.session.document.scenes)) == (lecture, 2)
