"""The columns that `--compute` adds."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from cli.columns import column_names, with_chosen_columns
from core.base.bidi import one_line
from core.base.language import tr
from core.base.limits import RefusedError
from core.document.scene import Scene
from core.editing.columns import with_only_columns
from core.editing.edits import with_data
from core.formulas.formula import FormulaError
from core.formulas.names import check_names, column_places
from core.formulas.parser import parse, split_definition, with_decimal_points
from core.tables.loading.scene import ImportedScene, to_scene
from core.tables.loading.skipped import SkippedRows
from core.tables.parsing.cells import quoted
from core.tables.parsing.options import ReadOptions, first_names, position_of
from core.tables.parsing.typed import typed_value
from core.tables.structure.table import SourceTable
from core.topics.data.formulas import add_column, blank_note, with_inputs_as_values

Formulas = dict[str, str]
"""The formula of each new column, by its name."""


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        raise RefusedError(f"--compute {quoted(name)}: {refusal}") from None  # not translated


def formulas_in(arguments: Namespace, options: ReadOptions) -> Formulas:
    formulas: Formulas = {}
    for definition in arguments.compute or ():
        with _blaming(definition):
            name, text = split_definition(definition)
            if name in formulas:
                raise RefusedError(tr("There is already a column called “{name}”.", name=name))
            formulas[name] = parse(with_decimal_points(text.strip(), partial(typed_value, options=options))).text
    return formulas


def with_computed(scene: Scene, formulas: Formulas, options: ReadOptions) -> Scene:
    for name, text in formulas.items():
        with _blaming(name):
            scene = add_column(with_inputs_as_values(scene, text, options), name, text)
        if note := blank_note(scene.data.table, len(scene.data.table.columns) - 1):
            print(one_line(note), file=sys.stderr)
    return scene


def _inputs(table: SourceTable, formulas: Formulas) -> list[str]:
    """Returns the names of the file's columns that the formulas use."""
    names, inputs = [column.name for column in table.columns], []
    for name, text in formulas.items():
        with _blaming(name):
            if name in names:
                raise RefusedError(tr("There is already a column called “{name}”.", name=name))
            formula, places = parse(text), column_places(names)
            try:
                check_names(formula, places)
            except FormulaError as mistake:
                advice = tr("The columns include {names}.", names=first_names(names))
                raise RefusedError(f"{mistake} {advice}") from None
            for column in (table.columns[at] for use in formula.names if (at := places[use]) < len(table.columns)):
                inputs.append(column.name)
        names.append(name)
    return inputs


def _axes_to_read(table: SourceTable, options: ReadOptions, computed: set[str]) -> tuple[str | None, str | None]:
    """Returns the x and y to read the file by, since the reader needs two even if computed columns will replace them.

    `computed` holds those of "x" and "y" that will be.
    """
    if not computed:
        return options.x, options.y
    with suppress(RefusedError):
        x, y, _ = table.choose(options)
        return table.columns[x].name, table.columns[y].name
    only = options.x or options.y or table.default_x
    return only, only


def read_with_computed(table: SourceTable, options: ReadOptions, formulas: Formulas) -> ImportedScene:
    """Reads the table and adds the new columns. Any option may name one of them."""
    if not formulas:
        return to_scene(table, options)
    inputs, names = _inputs(table, formulas), [*(column.name for column in table.columns), *formulas]
    roles = {"x": options.x, "y": options.y, "group": options.group}
    chosen = {role: names[position_of(name, names, "column")] for role, name in roles.items() if name is not None}
    read = {role: name for role, name in chosen.items() if name not in formulas}
    later = {role: name for role, name in chosen.items() if name in formulas}
    reading = replace(
        options,
        x=read.get("x"),
        y=read.get("y"),
        group=read.get("group"),
        bins=None if "group" in later else options.bins,
        keep=tuple(name for name in (*inputs, *(options.keep or ())) if name not in formulas),
        aside=tuple(name for name in options.aside if name not in formulas),
    )
    x, y = _axes_to_read(table, reading, later.keys() - {"group"})
    scene = to_scene(table, replace(reading, x=x, y=y)).scene
    if x is not None and x == y and later.keys() - {"group"}:  # The reader has made a copy for y, which is not wanted.
        scene = with_data(scene, roles=replace(scene.data.roles, y=scene.data.roles.x))
        scene = with_only_columns(scene, list(range(len(scene.data.table.columns) - 1)))
    if empty := [name for name in inputs if name not in column_names(scene)]:
        raise RefusedError(tr("The column {column} is empty.", column=quoted(empty[0])))
    scene = with_computed(scene, formulas, options)
    bins = options.bins if "group" in later else None
    choices = replace(options, x=later.get("x"), y=later.get("y"), group=later.get("group"), bins=bins)
    scene = with_chosen_columns(scene, choices)
    if later.keys() - {"group"} and scene.data.roles.x == scene.data.roles.y:
        raise RefusedError(tr("Two columns are needed for x and y. Name both, with --x and --y."))
    return ImportedScene(scene, SkippedRows(scene.data))
