"""Units, multipliers, flags and percent signs after numbers, and quarters."""

import json
from datetime import datetime

import pytest

from core.base.limits import RefusedError
from core.editing.columns import set_axis_column
from core.tables.loading.reading import table_from_text
from core.tables.loading.scene import to_scene, with_values
from core.tables.parsing.notes import column_notes
from core.tables.parsing.options import ReadOptions
from core.topics.other_fits.uncertainty import column_of, with_uncertainty, with_uncertainty_column
from main import main


def opened(text, **options):
    return to_scene(table_from_text(text), ReadOptions(**options)).scene


def table(cells):
    return "x\ty\tz\n" + "".join(f"{row}\t{10 * row * row}\t{cell}\n" for row, cell in enumerate(cells, 1))


def shown(column, rows):
    return [column.text(column.cells.at(row)) for row in range(rows)]


@pytest.mark.parametrize("chosen", ["on opening", "later"])
@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["0s", "600s", "1.2e3s"], ["0", "600", "1200"], "ends in s"),
        (["5 mg", "10mg", "placebo", "-2 mg"], ["5", "10", "placebo", "−2"], "ends in mg"),
        (["1,5 m/s²", "1 200,5 m/s²", ""], ["1.5", "1200.5", ""], "ends in m/s²"),
        (["20 °C", "−3 °C"], ["20", "−3"], "ends in °C"),
        (["1 day", "2 days"], ["1", "2"], "ends in days"),
        (["12%", "7.5 %"], ["12", "7.5"], "ends in %"),
        (["5k", "10k"], ["5", "10"], "ends in k"),
        (["950", "1.1k", "$2.5M", "4.35B"], ["950", "1100", "2500000", "4350000000"], "millions"),
        (["14.2k", "1M"], ["14200", "1000000"], "millions"),
        (["10.1", "12.0 p", ":", "15 b"], ["10.1", "12", "", "15"], "dropped: b, p"),
        (["12%", "13"], ["12", "13"], "only some"),
        (["€5", "6 EUR", "0", "-€2"], ["5", "6", "0", "−2"], ""),
        (["0", "1", "$5", "€5"], ["0", "1", "$5", "€5"], ""),
        (["0", "1", "5 kg"], ["0", "1", "5 kg"], ""),
        (["0", "1", "5 mg", "2 g"], ["0", "1", "5 mg", "2 g"], ""),
        (["0", "1", "5mM", "2M"], ["0", "1", "5mM", "2M"], ""),
        (["950", "900", "14.2 k"], ["950", "900", "14.2 k"], ""),
    ],
)
def test_the_whole_column_decides_what_a_suffix_means(cells, values, note, chosen):
    if chosen == "on opening":
        scene = opened(table(cells), y="z")
    else:
        scene = set_axis_column(with_values(opened(table(cells)), 2), "y", 2)
    column = scene.data.column("y")
    assert shown(column, len(cells)) == values
    assert [note in each for each in column_notes(column)] == ([True] if note else [])


@pytest.mark.parametrize(
    "cells",
    [
        *(["5 mg", "2 g", "7 mg"], ["5 m", "2 s"], ["1 mM", "1 mm"], ["1 m", "2 ms"]),
        *(["$5", "€5", "$7"], ["5 EUR", "6 CHF"], ["50¢", "$1"], ["R$5", "$5"], ["$5k", "€7k"]),
        *(["5‰", "6%"], ["5 %", "6 ‰", "7%"]),
    ],
)
def test_different_units_are_never_one_scale(cells):
    assert shown(opened(table(cells)).data.table.columns[2], len(cells)) == cells
    with pytest.raises(RefusedError, match="z mixes units"):
        opened(table(cells), y="z")
    with pytest.raises(RefusedError, match="z mixes units"):
        opened("x,z\n" + "".join(f"1,{cell}\n" for cell in cells))


def test_a_late_cell_in_another_unit_is_noticed():
    with pytest.raises(RefusedError, match="mixes units"):
        opened("x,y\n" + "1,5 mg\n" * 20_000 + "2,1 g\n")


def test_every_column_may_have_a_unit_and_a_footnote_has_no_say():
    scene = opened("2026 results\nt,U\n0 s,1.5 V\n10 s,2.5 V\n20 s,4 V\n3 readings\n")
    assert (scene.points.all.x.tolist(), scene.points.all.y.tolist()) == ([0, 10, 20], [1.5, 2.5, 4])


@pytest.mark.parametrize("names", [("5k", "10k"), ("1 h", "2 h"), ("260 nm", "280 nm")])
def test_names_that_look_like_suffixed_numbers_stay_a_header(names):
    scene = opened("Date,2026\nwho,{},{}\nAnn,21,44\nBo,25,52\nCy,30,65\n".format(*names))
    assert (scene.x_axis.name, scene.y_axis.name, len(scene.points)) == (*names, 3)


@pytest.mark.parametrize("form", ["{y}:Q{q}", "{y}Q{q}", "{y}-q{q}", "{y} Q{q}", "Q{q} {y}", "Q{q}/{y}", "{q}Q{y}"])
def test_a_quarter_is_its_first_day(form):
    scene = opened("when,y\n" + "".join(f"{form.format(y=2020, q=q)},{q * q}\n" for q in (2, 3, 4)))
    assert (scene.x_axis.epoch, scene.points.all.x.tolist()) == (datetime(2020, 4, 1), [0, 91, 183])


def test_the_command_line_says_what_it_dropped(tmp_path, capsys):
    (tmp_path / "growth.csv").write_text("Time,OD\n0s,0.1\n60s,0.2 e\n120s,0.4\n")
    assert main(["report", str(tmp_path / "growth.csv"), "--json"]) == 0
    out, notes = capsys.readouterr()
    assert json.loads(out)["n"] == 3
    assert "“Time” ends in s" in notes
    assert "dropped: e" in notes


def bars(scene):
    return column_of(scene).cells.take(scene.points.all.ids).tolist()


def test_a_column_of_percentages_means_what_a_typed_one_does():
    scene = opened(table(["5%", "5 %", "±5%"]))
    chosen = with_uncertainty_column(scene, 2)
    assert bars(chosen) == bars(with_uncertainty(scene, scene.points.all.ids, 0.05, relative=True)) == [0.5, 2, 4.5]
    assert with_uncertainty_column(chosen, 2).data == chosen.data


def test_each_cell_of_an_uncertainty_column_speaks_for_itself():
    scene = with_uncertainty_column(opened(table(["5%", "5", "50‰", "unknown"])), 2)
    assert shown(column_of(scene), 4) == ["0.5", "5", "4.5", ""]


@pytest.mark.parametrize("text", ["x,Yield (%),u\n1,40,5%\n2,60,5%\n", "x,y,u\n1,40%,5%\n2,60%,5%\n"])
def test_where_y_is_in_percent_so_is_its_uncertainty(text):
    assert bars(with_uncertainty_column(opened(text), 2)) == [5, 5]


def test_uncertainties_that_cannot_be_put_in_the_units_of_y_are_refused():
    with pytest.raises(RefusedError, match="in mV"):
        with_uncertainty_column(opened("x,y,u\n1,4 V,5 mV\n2,6 V,5 mV\n"), 2)
    with pytest.raises(RefusedError, match="percent signs"):
        with_uncertainty_column(with_values(opened(table(["5%", "5"])), 2), 2)


def test_the_command_line_takes_percentages_as_shares_of_y(tmp_path, capsys):
    fits = []
    for cells in (["5%"] * 4, [0.5, 2, 4.5, 8]):
        (tmp_path / "bars.tsv").write_text(table(cells))
        assert main(["report", str(tmp_path / "bars.tsv"), "--json", "--error", "z"]) == 0
        out, notes = capsys.readouterr()
        assert ("share of its point's y" in notes) == (cells[0] == "5%")
        fits.append(json.loads(out)["other_fits"]["weighted"]["chi2"])
    assert fits[0] == pytest.approx(fits[1])
