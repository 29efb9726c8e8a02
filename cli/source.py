"""The scene that a command's FILE and options describe."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cli.columns import Named, column_names, with_chosen_columns, with_scales
from cli.computing import formulas_in, read_with_computed, with_computed
from cli.derived import with_derived_numbers
from cli.inference import with_inference
from cli.other_fits import with_other_fits
from cli.reading import given_options
from core.analysis.prediction import with_prediction_at
from core.base.bidi import one_line
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.conceal import as_answer_key_shows
from core.document.options import LEVEL
from core.document.scene import Document, Scene
from core.editing.edits import with_topic_for_groups
from core.fitting.model import Model
from core.saving.loader import load_document
from core.tables.parsing.notes import reading_notes
from core.tables.parsing.options import ReadOptions, position_of
from core.tables.parsing.typed import typed_value
from core.tables.rows.decoding import assumption_note
from core.tables.structure.data_rows import Skipped
from core.tables.structure.table import SourceTable

_FOR_TABLES = ("sheet", "header", "encoding", "missing", "group_case")


@dataclass(frozen=True)
class ChosenScene:
    """A command's input: the document, the index of the chosen scene, and the rows that reading skipped."""

    document: Document
    index: int
    skipped: Sequence[Skipped]

    @property
    def scene(self) -> Scene:
        return self.document.scenes[self.index]


def source_of(arguments: Namespace, table: SourceTable | None) -> ChosenScene:
    """Returns the input with the options applied, given the result of `table_of`.

    The user is told of an assumed encoding, also in a refusal, since it may be why a name was not found.
    """
    if not (table and table.encoding and table.encoding_is_assumed):
        return _source_of(arguments, table)
    note = assumption_note(table.encoding)
    try:
        source = _source_of(arguments, table)
    except RefusedError as refusal:
        raise RefusedError(f"{refusal} {note}") from None
    print(note, file=sys.stderr)
    return source


def _source_of(arguments: Namespace, table: SourceTable | None) -> ChosenScene:
    given = given_options(arguments)
    options = ReadOptions(**given)
    formulas = formulas_in(arguments, options)
    if table is None:
        if option := next((name for name in _FOR_TABLES if name in given), None):
            flag = "--" + option.replace("_", "-")
            raise RefusedError(tr("{option} is for tables. A document has been read already.", option=flag))
        document = load_document(arguments.file)
        names = [scene.name for scene in document.scenes]
        source = ChosenScene(
            document, 0 if arguments.scene is None else position_of(arguments.scene, names, "scene"), ()
        )
        scene = as_answer_key_shows(source.scene) if getattr(arguments, "answers", False) else source.scene
        scene = with_computed(scene, formulas, options)
        named = Named.among(column_names(scene), arguments)
        scene, notes = named.with_roles(with_chosen_columns(named.filtered(scene, options), options), options)
    else:
        named = Named.among([*(column.name for column in table.columns), *formulas], arguments)
        imported = read_with_computed(table, named.to_read(options), formulas)
        source = ChosenScene(Document.of(with_topic_for_groups(imported.scene)), 0, imported.skipped)
        scene, notes = named.with_roles(source.scene, options)
        scene = named.filtered(scene, options)
    for note in (*reading_notes(scene.data, None if table else source.scene.data), *notes):
        print(one_line(note), file=sys.stderr)
    scene = with_inference(with_scales(scene, arguments), arguments, options)
    if arguments.level is not None:
        scene = LEVEL.set(scene, arguments.level)
    if arguments.at is not None:
        scene = with_prediction_at(scene, typed_value(arguments.at, scene.data.column("x").axis, options))
    old = scene.model
    model = Model(
        old.degree if arguments.degree is None else arguments.degree, old.intercept and not arguments.no_intercept
    )
    scene = with_other_fits(replace(scene, model=model), arguments)
    scene = with_derived_numbers(scene, arguments.derive or (), options)
    return replace(source, document=source.document.with_scene(source.index, scene))
