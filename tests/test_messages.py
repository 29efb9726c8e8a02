"""The catalogues' check must catch each kind of fault, and a catalogue must never stop the app."""

import pytest
from babel.messages.catalog import Catalog

from core.base import catalogues, language
from core.base.language import listed, show_count, tr, trn, use_catalogue
from core.base.limits import RefusedError
from scripts.messages import source
from scripts.messages.catalogue import compiled, faults_in, read, update, written
from scripts.messages.made_up import PLURAL_MARKS, made_up


def catalogue_of(messages, locale=None):
    catalogue = Catalog(locale=locale, fuzzy=False)
    for english, translation in messages.items():
        catalogue.add(english, translation if locale else None)
    return catalogue


@pytest.fixture
def speak():
    yield use_catalogue
    use_catalogue(None)


@pytest.fixture
def added(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "added_folder", lambda: tmp_path / "added")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ('label("Save the file")', "needs tr()"),
        ('label(f"{n} points")', "needs tr()"),
        ('tr(f"Saved {file}.")', "written out"),
        ('tr("Saved {file}.", name=x)', "placeholders"),
        ('tr("Saved {file}.").format(file=x)', "placeholders"),
        ('tr("Saved {file}.", file="the file")', "needs tr()"),
        ('trn("{count} row", "{count} rows", n)', None),
        ('font("Noto Sans")  # not translated', None),
    ],
)
def test_text_that_cannot_be_translated_is_found(code, problem, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "PROJECT", tmp_path)
    (tmp_path / "a.py").write_text(code + "\n")
    faults = source.SourceFile(tmp_path / "a.py").faults
    assert [problem in each for each in faults] == ([True] if problem else [])


def test_a_missing_or_stale_message_is_a_fault(tmp_path):
    messages = {"Open": "Öffnen", "Saved {file}.": "{file} gespeichert.", "A $x$": "Ein $x$"}
    template, po = catalogue_of(messages), tmp_path / "de.po"
    po.write_bytes(written(catalogue_of(messages, "de")))
    update(tmp_path, template)
    assert not list(faults_in(tmp_path, template))

    def faults(of=template):
        return " ".join(faults_in(tmp_path, of))

    assert "de.po is out of date" in faults(catalogue_of({"Open": ""}))
    assert "messages.pot is out of date" in faults(catalogue_of(messages | {"Close": ""}))
    for english, translation, fault in [
        ("Open", "Offen", "de.mo is out of date"),
        ("Open", "", "is not translated"),
        ("Saved {file}.", "{Datei} gespeichert.", "other placeholders"),
        ("A $x$", "Ein $x", "other markup"),
    ]:
        po.write_bytes(written(catalogue_of(messages | {english: translation}, "de")))
        assert fault in faults()
    update(tmp_path, catalogue_of({"Open…": ""}))
    assert [(each.id, each.string) for each in read(po) if each.id] == [("Open…", "")]


def test_a_count_takes_one_of_three_forms(speak, made_up_catalogue):
    speak(made_up_catalogue)
    said = [trn("{count} point", "{count} points", count) for count in (1, 3, 5)]
    assert [each[:2] for each in said] == [mark + count for mark, count in zip(PLURAL_MARKS, "135", strict=True)]


def test_the_made_up_language_is_two_fifths_longer():
    english = [each.id for each in read(language.SHIPPED_FOLDER / "messages.pot") if isinstance(each.id, str)]
    prose = " ".join(each for each in english if "{" not in each and "$" not in each)
    assert len(made_up(prose)) >= 1.4 * len(prose)


@pytest.mark.parametrize(("code", "names"), [("es", "a, b y c"), ("de", "a, b und c")])
def test_a_count_is_never_mistaken_for_a_decimal(speak, code, names):
    speak(catalogues.catalogue_named(code))
    assert (show_count(12_000).split(), listed("abc")) == (["12", "000"], names)


def test_a_mistyped_placeholder_gives_the_english(speak, tmp_path):
    (path := tmp_path / "fr.mo").write_bytes(compiled(catalogue_of({"Saved {file}.": "{fichier} enregistré."}, "fr")))
    speak(path)
    assert tr("Saved {file}.", file="{a}") == "Saved {a}."


def test_an_added_language_is_known_by_its_header(added, tmp_path):
    (path := tmp_path / "my translation.mo").write_bytes(compiled(catalogue_of({"Open": "Abrir"}, "pt_BR")))
    assert catalogues.add_catalogue(path) == "pt_BR"
    wanted = ["fr-FR", "pt-BR", "de"], ["fr", "de-AT"], ["en-GB", "es"], ["ES-419"], ["fr"]
    assert list(map(catalogues.best_language, wanted)) == ["pt_BR", "de", "en", "es", None]


@pytest.mark.parametrize("content", [b"", b'msgid "Open"', compiled(catalogue_of({"a": "b"}, "fr"))[:40]])
def test_a_file_that_is_no_catalogue_is_refused(added, tmp_path, content):
    (path := tmp_path / "fr.mo").write_bytes(content)
    for use in (catalogues.add_catalogue, use_catalogue):
        with pytest.raises(RefusedError, match="not a compiled translation"):
            use(path)
    assert "fr" not in catalogues.catalogues()
