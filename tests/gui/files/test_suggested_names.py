import pytest

from gui.widgets.dialogs import file_stem


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Exercise: cholesterol and age (simulated)", "Exercise - cholesterol and age (simulated)"),
        ("Anscombe's quartet, part 2", "Anscombe's quartet, part 2"),
        ("../Is it m/s?\n", "Is it m s"),
        ("???", "Untitled"),
    ],
)
def test_a_suggested_file_name_reads_like_its_title(title, stem):
    assert file_stem(title) == stem
