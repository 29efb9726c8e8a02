import subprocess
import sys

import pypdfium2

import resources


def test_a_figure_takes_letters_that_the_apps_fonts_lack_from_the_systems(tmp_path):
    (table := tmp_path / "t.csv").write_text("x,גובה\n1,2\n2,3\n3,5\n", encoding="utf-8")
    command = [sys.executable, resources.ROOT.parent / "main.py", "export", table, figure := tmp_path / "f.pdf"]
    subprocess.run(command, check=True, timeout=60)
    with pypdfium2.PdfDocument(figure) as pdf:
        assert set("גובה") <= set(pdf[0].get_textpage().get_text_range())
