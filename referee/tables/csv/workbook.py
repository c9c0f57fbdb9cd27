"""A workbook's sheets as CSV.

A file of 5 KB can make the library ask for gigabytes, and abort the process that it runs in. So
this module runs itself as a script, under a cap. It imports nothing of Referee, to start quickly.
"""

import csv
import io
import json
import re
import subprocess
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_MEMORY = 400 * 10**6
MAX_SECONDS = 10
MAX_TEXT = 24 * 2**20
"""Of all its sheets, as JSON. That has room for the largest export."""


class TooLarge(Exception):
    """The workbook takes more memory or time than it may."""


def read_sheets(data: bytes) -> dict[str, str]:
    """By name, the sheets that hold figures, or else the first. Empty if it is no workbook."""
    if sys.platform == "emscripten":  # A browser has no processes, and nobody else to hold up.
        return _sheets(data)
    command = (sys.executable, "-P", __file__)
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise TooLarge from error
    return dict(json.loads(child.stdout))


def _sheets(data: bytes) -> dict[str, str]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: _cells(book, name) for name in book.sheet_names}
    except CalamineError:
        return {}
    names = [name for name, rows in sheets.items() if _has_figures(rows)] or list(sheets)[:1]
    return {name: _as_csv(sheets[name]) for name in names}


def _cells(book: CalamineWorkbook, name: str) -> list[list[str]]:
    rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return [list(map(_as_text, row)) for row in rows]


def _as_text(cell: object) -> str:
    """A number has the 15 digits that a spreadsheet shows. Dates come as 2027-01-07."""
    if not isinstance(cell, float):
        return str(cell)
    text = f"{cell:.15g}"
    return f"{text}0" if text[-4:-3] == "." else text  # 1.125 would pass for a thousand and more.


def _has_figures(rows: list[list[str]]) -> bool:
    return any(re.fullmatch(r"[-+−]?[\d.,]*\d", cell) for row in rows for cell in row if cell)


def _as_csv(rows: list[list[str]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(row if any(row) else () for row in rows)
    return file.getvalue()


def _main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # There is a lower cap already, or macOS takes none.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    text = json.dumps(_sheets(sys.stdin.buffer.read()), ensure_ascii=False).encode()
    if len(text) > MAX_TEXT:
        raise TooLarge
    sys.stdout.buffer.write(text)


if __name__ == "__main__":
    _main()
