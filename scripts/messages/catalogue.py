"""The template of all messages, and each language's catalogue of their translations."""

import os
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

from core.base.catalogues import LANGUAGE_NAME
from core.base.markup import keys_in
from core.library.translation import TEXT
from scripts.messages.content import content_messages
from scripts.messages.source import Found, SourceFile, placeholders

TEMPLATE = "messages.pot"
_OUT_OF_DATE = "{} is out of date. Run: python -m scripts.messages"
_FORMAT = "python-brace-format"
_CREATED = datetime(2027, 1, 2, tzinfo=UTC)
"""The template's date is fixed, so that the files change only when a message does."""


def template_of(sources: Iterable[SourceFile]) -> Catalog:
    messages = [*(found for source in sources for found in source.messages), *content_messages()]
    context, name = LANGUAGE_NAME
    messages.append(Found("core/base/catalogues.py", name, context=context))
    template = Catalog(
        project="Regression Lab",
        version="",
        msgid_bugs_address=" ",
        header_comment="# The messages of Regression Lab. docs/languages.md says how to translate them.",
        creation_date=_CREATED,
        fuzzy=False,
    )
    for found in sorted(messages, key=lambda each: each.file):
        key = (found.text, found.plural) if found.plural else found.text
        notes = [found.note] if found.note else []
        template.add(key, None, [(found.file, None)], auto_comments=notes, context=found.context)
        # Babel guesses these flags, and would take "95% of" or LaTeX's braces for placeholders.
        template.get(found.text, found.context).flags = {_FORMAT} if found.is_format else set()
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def written(catalogue: Catalog) -> bytes:
    write_po(buffer := BytesIO(), catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return buffer.getvalue()


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := BytesIO(), catalogue)
    return buffer.getvalue()


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """Gives the catalogue the template's messages. One whose English has changed loses its translation."""
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        if message.id:
            message.flags = template.get(message.id, message.context).flags | (message.flags & {"fuzzy"})
    return catalogue


def _forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else list(text)


def _fault(message: Message) -> str | None:
    english, forms = _forms(message.id)[-1], _forms(message.string)
    if message.fuzzy or not all(forms):
        return "is not translated"
    keys = keys_in if message.context == TEXT else placeholders
    # The form for one thing may say "a" instead of its count.
    optional = {"count"} if message.pluralizable else set()
    if any(keys(form) - optional != keys(english) - optional for form in forms) or keys(english) - keys(forms[-1]):
        return "has other placeholders than the English"
    marks = r"\$|\*\*|</?[a-z]+|&(?=\w)"
    if any(sorted(re.findall(marks, form)) != sorted(re.findall(marks, english)) for form in forms):
        return "has other markup than the English"
    return None


def _keys(catalogue: Catalog) -> set[tuple[str | None, ...]]:
    return {(message.context, *_forms(message.id)) for message in catalogue if message.id}


def _translations(catalogue: Catalog) -> dict[tuple[str, ...], list[str]]:
    found = (each for each in catalogue if each.id and all(_forms(each.string)) and not each.fuzzy)
    # Babel reads a compiled context as bytes.
    return {(os.fsdecode(each.context or ""), *_forms(each.id)): _forms(each.string) for each in found}


def update(folder: Path, template: Catalog) -> None:
    (folder / TEMPLATE).write_bytes(written(template))
    for path in folder.glob("*.po"):
        catalogue = updated(read(path), template)
        path.write_bytes(written(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))


def faults_in(folder: Path, template: Catalog) -> Iterator[str]:
    """Yields what is missing or stale. It compares messages and not bytes, since Poedit lays a file out its own way."""
    for path in (folder / TEMPLATE, *sorted(folder.glob("*.po"))):
        catalogue = read(path)
        if _keys(catalogue) != _keys(template):
            yield _OUT_OF_DATE.format(path.name)
        if path.suffix == ".po":
            faults = ((message, _fault(message)) for message in catalogue if message.id)
            yield from (f"{path.name}: {_forms(each.id)[0][:70]!r} {fault}." for each, fault in faults if fault)
            binary = path.with_suffix(".mo")
            if not binary.exists() or _translations(read_mo(BytesIO(binary.read_bytes()))) != _translations(catalogue):
                yield _OUT_OF_DATE.format(binary.name)
