"""The manual's sections, and the search through them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from textwrap import shorten

from PySide6.QtGui import QTextBlock, QTextDocument

from core.base.language import ENGLISH, current_language, tr, trn
from resources import ROOT

DOCS = ROOT.parent / "docs"
CONTENTS, GLOSSARY = "index.md", "glossary.md"
_MOST_LISTED = 30
_EXCERPT_LENGTH = 220
_PICTURE_SIGN = "\N{OBJECT REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Section:
    """A heading of the manual, with the text that runs from it to the next heading."""

    page: str
    page_title: str
    heading: str
    paragraphs: list[str]

    @property
    def link(self) -> str:
        return f"{self.page}#{anchor_of(self.heading)}"


def translated_page(name: str) -> str:
    """Returns a page's path within the manual: that of its translation, if the user's language has one."""
    translation = f"{current_language()}/{name}"
    return translation if (DOCS / translation).exists() else name


def anchor_of(heading: str) -> str:
    """Returns the name by which a link reaches a heading, such as "which-distance" for "Which distance?"."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def sections_of(page: str) -> list[Section]:
    document = QTextDocument()
    document.setMarkdown((DOCS / page).read_text(encoding="utf-8"))
    title = document.begin().text()
    sections: list[Section] = []
    for block in blocks_of(document):
        if block.blockFormat().headingLevel():
            sections.append(Section(page, title, block.text(), []))
        elif text := block.text().replace(_PICTURE_SIGN, "").strip():
            sections[-1].paragraphs.append(text)
    return sections


@cache
def all_sections() -> list[Section]:
    """Returns every section, in the order in which the contents list the pages."""
    listed = re.findall(r"\]\(([\w-]+\.md)\)", (DOCS / CONTENTS).read_text(encoding="utf-8"))
    return [section for page in dict.fromkeys([*listed, CONTENTS]) for section in sections_of(translated_page(page))]


class Search:
    """A search for the sections that hold every word of a query, in any order and letter case."""

    def __init__(self, query: str) -> None:
        self.query = query.strip()
        self._words = [_pattern_of(word) for word in dict.fromkeys(re.findall(r"[^\s,;:?!\"“”]+", query))]

    def sections(self) -> list[Section]:
        """Returns the matching sections. Those whose heading matches come first."""
        if not self._words:
            return []
        found = (each for each in all_sections() if self._count_in(each.heading, *each.paragraphs) == len(self._words))
        return sorted(found, key=self._rank)

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        """Returns the start and end of each place where one of the words stands in the text."""
        pattern = "|".join(word.pattern for word in self._words)
        return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)] if pattern else []

    def as_html(self) -> str:
        """Returns the page of results."""
        found = self.sections()
        if found:
            summary = [
                trn("One section has “{query}”.", "{count} sections have “{query}”.", len(found), query=self.query)
            ]
        else:
            summary = [tr("No section has “{query}”. Try fewer words, or just the start of a word.", query=self.query)]
        if len(found) > _MOST_LISTED:
            summary.append(trn("This is the first.", "These are the first {count}.", _MOST_LISTED))
        if current_language() != ENGLISH:
            summary.append(tr("Most of the manual is in English, so search for English words too."))
        return f"<p>{escape(' '.join(summary))}</p>" + "".join(map(self._result, found[:_MOST_LISTED]))

    def _count_in(self, *texts: str) -> int:
        text = "\n".join(texts)
        return sum(bool(word.search(text)) for word in self._words)

    def _rank(self, section: Section) -> tuple[int, int, bool]:
        """Prefers a short heading that has the words, and after that a paragraph that has them together."""
        if in_heading := self._count_in(section.heading):
            return -in_heading, len(section.heading.split()), section.page != GLOSSARY
        return 0, -max(map(self._count_in, section.paragraphs)), section.page != GLOSSARY

    def _result(self, section: Section) -> str:
        name = section.heading if section.heading == section.page_title else f"{section.page_title}: {section.heading}"
        return f'<p><a href="{section.link}"><b>{escape(name)}</b></a><br>{escape(self._excerpt(section))}</p>'

    def _excerpt(self, section: Section) -> str:
        """Returns the section's first words if its heading matches, and otherwise starts at its best sentence."""
        sentences = [each for text in section.paragraphs for each in re.split(r"(?<=[.?]) (?![a-z])", text)]
        if sentences and not self._count_in(section.heading):
            sentences = sentences[sentences.index(max(sentences, key=self._count_in)) :]
        # A table's cells have no full stops, and would run together without a mark between them.
        marked = (each if each.endswith((".", "?", ":")) else f"{each} ·" for each in sentences)
        return shorten(" ".join(marked), _EXCERPT_LENGTH, placeholder=" …").removesuffix(" ·")


def _pattern_of(word: str) -> re.Pattern[str]:
    """Returns a pattern for the words that start with this one, or with its singular.

    One or two letters, such as "r" or "SE", must stand alone. A typed 2 also finds ², which few keyboards have.
    """
    stem = word.removesuffix("s") if len(word) > 4 else word
    start = r"(?<!\w)" if word[0].isalnum() else ""
    end = r"(?!\w)" if len(word) <= 2 and word.isalpha() else ""
    letters = re.escape(stem.replace("’", "'").replace("^2", "2")).replace("2", "[2²]").replace(r"\-", "[-–]")
    return re.compile(start + letters + end, re.IGNORECASE)
