"""Students' names and ids, from a table or from a plain list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from core.base.bidi import isolated
from core.base.language import show_count, tr
from core.base.limits import RefusedError
from core.document.worksheet import Student
from core.tables.loading.reading import read_rows
from core.tables.parsing.cells import SourceRow, filled_width, is_ruled_line, is_value, quoted, tidy
from core.tables.parsing.options import NAMES_LISTED, NO_OPTIONS, ReadOptions, position_of
from core.tables.rows.delimited import DelimitedText
from core.tables.rows.source import RowSource
from core.tables.structure.extra_headers import extra_header_rows
from core.worksheets.variants import identity, identity_of

MOST_STUDENTS = 10_000
LONGEST_NAME = 200
_ROWS_ABOVE_A_HEADER = 10
TEST_STUDENT_LEFT_OUT = tr("Canvas's Test Student is left out.")
_NO_SEPARATOR = "\x1f"

# These are the headings of a whole name, with the preferred ones first.
_WHOLE = (
    re.compile(
        r"(?i)((student|full|display)('?s)?[ _]?)?names?|vollständiger name|namen|nombre completo|nombres? y apellidos?"
        r"|apellidos,? (y )?nombres?|noms?( complet)?|nom,? (et )?pr[ée]nom|pr[ée]nom,? (et )?nom|nomes?"
        r"|nome completo|nome e cognome|cognome e nome|nominativo|(volledige )?naam|navn|namn|nimi|nume|név"
        r"|imię i nazwisko|nazwisko i imię|jméno a příjmení|ad[ıi]? soyad[ıi]?|ονοματεπώνυμο|фио|піб"
    ),
    re.compile(
        r"(?i)(student|pupil|participant|estudiante|estudante|alumn[oae]|alun[oa]|[ée]tudiante?|[ée]l[èe]ve)s?"
        r"|student(e|i|en|er|in|essa)|studierende|(schüler|teilnehmer)(in)?|alunn[oi]|leerling(en)?|elev(er)?"
        r"|opiskelija|uczeń|studenci|hallgató|öğrenci|φοιτητής|студенты?"
    ),
)
_GIVEN = re.compile(
    r"(?i)(first|given|fore)[ _]?names?|first|vorname|nombres?|pr[ée]noms?|primeiro nome|nome próprio|voornaam|fornavn"
    r"|förnamn|etunimi|prenume|keresztnév|imię|jméno|όνομα|имя|ім['’]я"
)
_FAMILY = re.compile(
    r"(?i)(last|family|sur)[ _]?names?|last|nachname|familienname|apellido(s|\(s\))?|nom de famille|cognom[es]"
    r"|sobrenome|apelido|achternaam|e[ft]ternavn|efternamn|sukunimi|vezetéknév|nazwisko|příjmení|επώνυμο|фамилия"
    r"|прізвище|primer apellido|apellido (1|paterno)"
)
_SECOND_FAMILY = re.compile(r"(?i)segundo apellido|apellido (2|materno)")
# These are the headings of an id, with the preferred ones first.
_IDS = (
    re.compile(
        r"(?i)(student[ _]?)?id([ _]?number)?|student[ _]?(number|no\.?)|id-nummer|número de id"
        r"|matr(ikel|\.)[ -]?(nummer|nr\.?)|(número de )?matrícula|dni"
    ),
    re.compile(r"(?i)sis (user|login) id|identifier|user ?name|login|(anmelde|benutzer)name|(nombre de )?usuario"),
    re.compile(r"(?i)(student[ _]?)?e-?mail( address|-adresse)?|(dirección de )?correo( electrónico)?"),
)
_ROW_NUMBER = re.compile(r"(?i)number|n[or]\.?|nummer|número|n\.?[º°]")
_TEST_STUDENT = {"student, test", "test student"}  # not translated


def _is_header(cells: Sequence[str]) -> bool:
    return any(pattern.fullmatch(cell) for cell in cells for pattern in (*_WHOLE, _GIVEN, _FAMILY, *_IDS, _ROW_NUMBER))


@dataclass(frozen=True)
class ClassList:
    rows: dict[int, list[str]]
    """The rows by their line numbers, all padded to one width."""
    has_header: bool
    encoding: str | None = None
    """The legacy encoding that was assumed, if one was. Unlike Unicode, one such encoding can pass for another."""
    had_test_student: bool = False
    """Whether the row that Canvas adds for its Student View was left out."""

    @property
    def columns(self) -> list[str]:
        """The columns' headings, or their first cells if there is no header."""
        return next(iter(self.rows.values()))

    @property
    def likely_columns(self) -> list[int]:
        """The column that holds the names, or several to join. The list is empty if the table leaves that open."""
        filled = [index for index in range(len(self.columns)) if any(row[index] for row in self.rows.values())]
        if len(filled) == 1:
            return filled
        given, family, second_family, *whole = (
            [index for index, heading in enumerate(self.columns) if pattern.fullmatch(heading)]
            for pattern in (_GIVEN, _FAMILY, _SECOND_FAMILY, *_WHOLE)
        )
        # Beside "First name" alone or "Surname" alone, "Name" is the other half.
        halves = (given or whole[0]) + (family or whole[0]) if given or family else []
        return (
            halves + second_family[:1] if len(halves) == 2 else next((found for found in whole if len(found) == 1), [])
        )

    @property
    def likely_id_column(self) -> int | None:
        """The first column of ids that is filled in for everyone. Moodle's "ID number" is often left blank."""
        columns = (at for pattern in _IDS for at, heading in enumerate(self.columns) if pattern.fullmatch(heading))
        return next((at for at in columns if all(row[at] for row in self.rows.values())), None)

    def students(self, wanted: Sequence[str] = (), id_column: str | None = None) -> list[Student]:
        """Returns the students in the wanted columns, which are given by name or position. Several are joined."""
        columns = [position_of(each, self.columns, "column") for each in wanted] or self.likely_columns
        if not columns:
            listed = ", ".join(map(quoted, self.columns[:NAMES_LISTED]))
            raise RefusedError(
                tr("Which column holds the names? Choose with --column, among {columns}.", columns=listed)
            )
        ids = None if id_column is None else position_of(id_column, self.columns, "column")
        asked = (*wanted, id_column) if id_column else wanted
        is_named = any(identity(each) in map(identity, self.columns) and not each.isdecimal() for each in asked)
        return self.students_in(columns, ids, is_named)

    def students_in(self, columns: list[int], ids: int | None, under_heading: bool = False) -> list[Student]:
        """Returns each student once. A list may repeat an id with its name, as for someone who is in two groups."""
        found: dict[str, tuple[int, Student]] = {}
        for line, row in islice(self.rows.items(), self.has_header or under_heading, None):
            student = Student(" ".join(filter(None, (row[at] for at in columns))), "" if ids is None else row[ids])
            _check_student(student, line, needs_id=ids is not None)
            first, other = found.setdefault(identity_of(student), (line, student))
            if first != line and not student.id:
                raise RefusedError(
                    tr(
                        "“{name}” is in the class list twice, on lines {first} and {second}. Tell them apart with a "
                        "column of ids (--id on the command line), or with an initial.",
                        name=isolated(student.name),
                        first=first,
                        second=line,
                    )
                )
            if identity(other.name) != identity(student.name):
                raise RefusedError(
                    tr(
                        "Two students have the id “{id}”, on lines {first} and {second}.",
                        id=isolated(student.id),
                        first=first,
                        second=line,
                    )
                )
        if not 0 < len(found) <= MOST_STUDENTS:
            raise RefusedError(tr("A class list holds from 1 to {most} names.", most=show_count(MOST_STUDENTS)))
        return [student for _, student in found.values()]


def _check_student(student: Student, line: int, needs_id: bool) -> None:
    if not student.name:
        raise RefusedError(tr("Line {line} of the class list has no name.", line=line))
    if needs_id and not student.id:
        raise RefusedError(
            tr("Line {line} of the class list has no id. Fill it in, or take the ids from another column.", line=line)
        )
    if max(len(student.name), len(student.id)) > LONGEST_NAME:
        raise RefusedError(
            tr(
                "Line {line} of the class list has a name or an id of more than {most} characters.",
                line=line,
                most=LONGEST_NAME,
            )
        )


def _is_content(row: SourceRow) -> bool:
    return not is_ruled_line(row.cells) and not tidy(row.cells[0]).startswith("# ")


def _read(source: RowSource) -> ClassList:
    rows = list(islice(filter(_is_content, source.rows()), MOST_STUDENTS + _ROWS_ABOVE_A_HEADER + 1))
    if not rows:
        raise RefusedError(tr("The class list has no names."))
    texts = [list(map(tidy, row.cells[: filled_width(row.cells)])) for row in rows]
    width = max(map(len, texts))
    # A title may stand above a table's header, but in a plain list every line could be a student.
    tops = texts[: _ROWS_ABOVE_A_HEADER if width > 1 else 1]
    header = next((index for index, cells in enumerate(tops) if _is_header(cells)), None)
    if header and any(len(cells) >= len(texts[header]) for cells in texts[:header]):
        header = None
    padded = {row.line: cells + [""] * (width - len(cells)) for row, cells in zip(rows, texts, strict=True)}
    below = dict(islice(padded.items(), header, None))
    first, *others = below.values()
    extra = extra_header_rows(first, others) if width > 1 else 0
    for line in list(below)[1 : 1 + extra]:
        del below[line]
    others = others[extra:]
    over_values = (
        not is_value(top) and top and all(is_value(row[at]) for row in others) for at, top in enumerate(first)
    )
    has_header = header is not None or extra > 0 or (width > 1 and bool(others) and any(over_values))
    return ClassList(below, has_header)


def _is_plain(table: ClassList, text: bytes) -> bool:
    """Says whether the text is a plain list of names, whose separators only belong to the names.

    That is so if few lines have any, or if they are commas as in "Lee, Ann".
    """
    if table.has_header and any(table.columns[1:]):
        return False
    rows = table.rows.values()
    only_words = not any(is_value(cell) or "@" in cell for row in rows for cell in row)
    in_prose = only_words and b", " in text and not re.search(rb"[\t;|]|,\S", text)
    return in_prose or 2 * sum(any(row[1:]) for row in rows) <= len(rows)


def _without_test_student(table: ClassList) -> ClassList:
    if not {"id", "section"} <= set(map(identity, table.columns)):
        return table
    rows = {line: row for line, row in table.rows.items() if identity(row[0]) not in _TEST_STUDENT}
    return replace(table, rows=rows, had_test_student=len(rows) < len(table.rows))


def read_class_list(path: Path, options: ReadOptions = NO_OPTIONS) -> ClassList:
    source, encoding = read_rows(path, options)
    table = _read(source)
    if isinstance(source, DelimitedText) and _is_plain(table, source.data):
        table = _read(DelimitedText(source.data, _NO_SEPARATOR))
    return replace(_without_test_student(table), encoding=encoding)
