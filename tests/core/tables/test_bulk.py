"""Reading cells in bulk gives, to the last bit, what reading each alone gives."""

import math
import random
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from core.tables.parsing.bulk import iso_dates, plain_numbers
from core.tables.parsing.dates import date_readings
from core.tables.parsing.numbers import number_readings
from core.tables.parsing.packed import PackedCells


def share_read(in_bulk, alone, texts):
    readings = in_bulk(np.array([text.encode() for text in texts])).T
    read = ~np.isnan(readings).all(axis=1)
    assert_array_equal(readings[read], [alone(text) for text, was in zip(texts, read, strict=True) if was])
    return read.mean()


def test_jumbles_of_the_characters_of_numbers():
    rng = random.Random(1)
    texts = ["".join(rng.choices("00112599.,-+eE ", k=rng.randint(0, 9))) for _ in range(30_000)]
    assert share_read(plain_numbers, number_readings, texts) > 0.1


def test_numbers_as_programs_write_them():
    rng = random.Random(2)
    values = [rng.gauss(0, 1) * 10 ** rng.randint(-8, 20) for _ in range(4000)]
    for form in ("{!r}", "{:.3f}", "{:.18e}", "{:.6E}", "{:.19g}"):
        assert share_read(plain_numbers, number_readings, list(map(form.format, values))) == 1


def test_numbers_halfway_between_two_doubles():
    values = [2.0**power + step * math.ulp(2.0**power) for power in range(48, 63) for step in range(40)]
    texts = [f"{Decimal(value) + Decimal(math.ulp(value)) / 2:f}" for value in values]
    assert share_read(plain_numbers, number_readings, texts) == 1


def test_iso_dates_and_their_near_misses():
    whole = "2024-02-29T23:59:58.1234567"
    texts = [whole[:size].replace("T", gap) + end for size in range(28) for gap in "T _" for end in ("", "Z", "+01")]
    assert share_read(iso_dates, date_readings, texts) > 0.1
    assert np.isnan(iso_dates(np.array([b"2023-02-29"]))).all()


@pytest.mark.parametrize("late", [[], ["zz"], ["a"], [""], ["Nort"]])
def test_a_long_column_of_few_labels_is_numbered_in_order_of_first_appearance(late):
    cells = random.Random(5).choices(["West", "North", "Süd", "b"], k=5_000) + late
    found, places = PackedCells.of(cells).distinct(np.arange(len(cells)))
    assert found == list(dict.fromkeys(cells))
    assert [found[place] for place in places] == cells
