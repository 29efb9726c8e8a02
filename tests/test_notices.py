import json
import shutil
from importlib.resources import files

from scripts.notices import notices


def test_the_notices_hold_the_terms_of_everything_in_a_bundle(tmp_path):
    bundle, conda, licences = tmp_path / "bundle", tmp_path / "conda" / "conda-meta", tmp_path / "info" / "licenses"
    for folder in (bundle, conda, licences):
        folder.mkdir(parents=True)
    for package in ("ziamath", "ziafont"):
        shutil.copytree(files(package) / "fonts", bundle / package, copy_function=shutil.copyfile)
    (bundle / "ffi-8.dll").touch()
    (licences / "LICENSE").write_text("The terms of libffi")
    for name, file in (("libffi", "ffi-8.dll"), ("unbundled", "tk.dll")):
        entry = {"name": name, "version": "3", "files": [f"bin/{file}"], "extracted_package_dir": str(tmp_path)}
        (conda / f"{name}.json").write_text(json.dumps(entry))
    text = notices(bundle, conda.parent)
    wanted = (
        *("GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE", "harfbuzz-ng", "OpenSSL"),
        *("The STIX Fonts Project", "Bitstream Vera", "\nmsgspec ", "\npsutil ", "The terms of libffi"),
        "\nplatformdirs ",
    )
    assert [words for words in wanted if words not in text] == []
    unwanted = "commercial Qt licen", "Qt-Commercial", "unbundled", "\nbabel "
    assert [words for words in unwanted if words in text] == []
