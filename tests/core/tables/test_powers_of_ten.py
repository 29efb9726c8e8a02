import pytest

from core.base.axis import Axis
from core.base.limits import RefusedError
from core.tables.loading.reading import read_table
from core.tables.loading.scene import to_scene
from core.tables.parsing.typed import split_values, typed_value

SPELLINGS = {
    "3.1×10^-5": 3.1e-5,
    "3.1*10^-5": 3.1e-5,
    "4.84 x 10^-4": 4.84e-4,
    "4.84 X 10 ^ 4": 4.84e4,
    "−3.1×10⁻⁵": -3.1e-5,
    "3.1 · 10¹²": 3.1e12,
    "3.1×10^(−5)": 3.1e-5,
    "3.1*10**-5": 3.1e-5,
    "3.1×10-5": 3.1e-5,
    "1.250×10^3": 1250,
    "10×10^2": 1000,
    "10^-5": 1e-5,
    "-10⁻³": -0.001,
}


@pytest.mark.parametrize(("text", "value"), [*SPELLINGS.items(), ("3,1×10^-5", 3.1e-5)])
def test_a_power_of_ten_can_be_typed(text, value):
    assert typed_value(text) == value


@pytest.mark.parametrize("text", ["2×100", "3.1×105", "110^2", "2.10^2", "5²", "10-5", "3×10^2.5", "1e2×10^2", "×10^2"])
def test_other_arithmetic_is_not_taken_for_a_power_of_ten(text):
    with pytest.raises(RefusedError):
        typed_value(text)


def test_cells_take_the_same_spellings(tmp_path):
    path = tmp_path / "powers.csv"
    path.write_text("x,y\n" + "".join(f"{row},{text}\n" for row, text in enumerate(SPELLINGS)), "utf-8")
    assert to_scene(read_table(path)).scene.points.all.y.tolist() == list(SPELLINGS.values())


def test_the_spaces_in_a_power_of_ten_do_not_part_a_list():
    assert list(map(typed_value, split_values("4.84 x 10^-4 2 3 × 10⁵", Axis("y")))) == [4.84e-4, 2, 3e5]
