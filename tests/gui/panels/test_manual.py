"""The manual: F1, the search, and whether its links, menu paths and keys are true."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document.scene import Scene
from core.library import examples
from gui.panels.manual import Manual, link_for, show_page
from gui.panels.manual_search import CONTENTS, DOCS, Search, all_sections
from gui.topics import TOPICS, with_named_topic
from gui.widgets.actions import Command, Menu

PAGES = {page.name: page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")}


def manual_of(lab):
    return lab.window.findChild(Manual)


def top_line(manual):
    QApplication.processEvents()
    return manual.pages.cursorForPosition(QPoint(30, 20)).block().text()


def test_every_step_has_a_section_in_its_topics_page(qapp):
    sections = {section.link: section for section in all_sections()}
    for topic in TOPICS:
        for key, step in topic.steps.items():
            section = sections[link_for(with_named_topic(Scene(), f"{topic.key}/{key}"))]
            assert (section.page_title, section.heading) == (topic.title, step.title)
            assert section.paragraphs


def test_f1_scrolls_to_the_open_step_and_follows_to_another(lab):
    for step, heading in (("diagnostics/r-squared", "R²"), ("diagnostics/bands", "Bands"), ("simpson/why", "Why")):
        lab.show(examples.five_points(), topic=step)
        lab.window.activateWindow()
        lab.settle()
        lab.keys("F1")
        pages = manual_of(lab).pages
        assert [mark.cursor.selectedText() for mark in pages.extraSelections()] == [heading]
        assert pages.verticalScrollBar().value() > 0
        assert pages.viewport().rect().contains(pages.cursorRect())


def test_a_scene_of_text_alone_opens_the_contents():
    assert link_for(Scene(text_only=True)) == CONTENTS


def test_a_search_opens_a_section_and_back_returns_to_the_results(lab):
    show_page(lab.window, "keys.md")
    manual = manual_of(lab)
    QTest.keyClicks(manual.box, "leverage")
    assert "Diagnostics: Influence" in manual.pages.toPlainText()
    QTest.keyClick(manual.box, Qt.Key.Key_Return)
    assert top_line(manual) == "Leverage"
    manual.back.click()
    assert "Diagnostics: Influence" in manual.pages.toPlainText()
    manual.box.clear()
    assert manual.pages.toPlainText().startswith("Keys and gestures")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("RESIDUAL", "glossary.md#residual"),
        ("outliers", "glossary.md#outlier"),
        ("error standard", "glossary.md#standard-error"),
        ("r2", "diagnostics.md#r²"),
        ("q-q", "glossary.md#qq-plot"),
        ("crash", "data.md#after-a-crash"),
    ],
)
def test_the_likeliest_section_comes_first(qapp, query, first):
    assert Search(query).sections()[0].link == first


def test_a_query_is_plain_text(lab):
    show_page(lab.window, CONTENTS)
    manual = manual_of(lab)
    manual.box.setText("<b>(*[\\")
    assert manual.pages.toPlainText().startswith("No section has “<b>(*[\\”.")


def test_pictures_fit_a_narrow_manual(lab):
    show_page(lab.window, "tutorial.md")
    manual = manual_of(lab)
    manual.resize(500, 600)
    lab.settle()
    assert manual.pages.document().size().width() <= manual.pages.viewport().width() < 600


def test_the_contents_list_every_page(qapp):
    assert {section.page for section in all_sections()} == set(PAGES)


def test_every_link_reaches_its_file_and_section(qapp):
    links = {section.link for section in all_sections()}
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    for name, text in (PAGES | {"../README.md": readme}).items():
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (DOCS / name).parent / path if path else DOCS / name
            assert target.exists(), (name, path)
            assert not anchor or target.name not in PAGES or f"{target.name}#{anchor}" in links, (name, path, anchor)


def test_every_menu_path_exists(lab):
    def paths(entry, action, above):
        path = f"{above}{action.text().replace('&', '').removesuffix('…')}"
        yield path
        for inner in entry.entries if isinstance(entry, Menu) else ():
            if id(inner) in actions:
                yield from paths(inner, actions[id(inner)], f"{path} > ")

    made, top = lab.window.commands.made, lab.window.menuBar().actions()
    actions = {id(entry): action for entry, action in made}
    real = {path for entry, action in made if action in top for path in paths(entry, action, "")}
    written = {
        (name, " ".join(bold.split()).removesuffix("…"))
        for name, text in PAGES.items()
        for bold in re.findall(r"\*\*([^*]+)\*\*", text)
        if re.search(r"\s>\s", bold)
    }
    assert written
    assert not [each for each in written if each[1] not in real]


def test_the_page_of_keys_lists_every_shortcut(lab):
    listed = {QKeySequence(keys).toString() for keys in re.findall("`(.+?)`", PAGES["keys.md"])}
    for entry, action in lab.window.commands.made:
        assert not (isinstance(entry, Command) and entry.keys) or action.shortcut().toString() in listed, entry.keys
