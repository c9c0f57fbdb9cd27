"""Small .xlsx files, written by hand."""

import io
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(**sheets):
    """A sheet is its rows, or the pieces of its XML as bytes."""
    names = "".join(f'<sheet name={quoteattr(n)} r:id="s{i}"/>' for i, n in enumerate(sheets))
    links = "".join(
        f'<Relationship Id="s{i}" Type="{RELATIONS}/worksheet" Target="worksheets/{i}.xml"/>'
        for i in range(len(sheets))
    )
    main = f'<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>',
        )
        for index, rows in enumerate(sheets.values()):
            with book.open(f"xl/worksheets/{index}.xml", "w") as part:
                part.write(b"<worksheet><sheetData>")
                part.writelines(row if isinstance(row, bytes) else _row(row) for row in rows)
                part.write(b"</sheetData></worksheet>")
    return file.getvalue()


def far_cell(ref):
    return xlsx(Scores=[["Ana", "Ben", "Cem"], f'<row><c r="{ref}"><v>1</v></c></row>'.encode()])


def zip_bomb():
    return xlsx(Scores=[b" " * 10**6] * 500)


def _row(cells):
    return f"<row>{''.join(map(_cell, cells))}</row>".encode()


def _cell(text):
    """What looks like a number becomes one, as it does in a spreadsheet."""
    if text.removeprefix("-").isdecimal():
        return f"<c><v>{text}</v></c>"
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else "<c/>"
