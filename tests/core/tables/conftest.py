import io
import zipfile

import openpyxl
import pytest

ODS_MANIFEST = '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>'


@pytest.fixture(scope="session")
def make_zip():
    def make(parts):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    return make


@pytest.fixture(scope="session")
def xlsx_parts():
    """The parts of an xlsx file with these rows in these sheets, after `change` has seen the first sheet."""

    def make(sheets, change=None):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if change:
            change(workbook.worksheets[0])
        packed = io.BytesIO()
        workbook.save(packed)
        with zipfile.ZipFile(packed) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return make


@pytest.fixture(scope="session")
def ods_parts():
    """The parts of an ods file, from rows given as (how often it is repeated, its cells)."""

    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def make(rows):
        body = "".join(
            f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(map(cell, cells))}'
            '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
            for repeats, cells in rows
        )
        content = (
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="Data">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
        )
        return {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": ODS_MANIFEST.encode(),
            "content.xml": content.encode(),
        }

    return make
