"""A workbook's sheets as CSV.

A file of 5 KB can make the library ask for gigabytes, and abort the process that it runs in. So
this module runs itself as a script, under a cap. It imports nothing of Referee, to start quickly.
"""

import csv
import io
import json
import math
import re
import struct
import subprocess
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

XLS = b"\xd0\xcf\x11\xe0"
SIGNATURES = (b"PK\x03\x04", XLS)
XLS_ERROR = re.compile(rb"(?<=\x06\x00.{8})\x02.{5}\xff\xff", re.DOTALL)
"""The result in a formula's record, where it is an error."""
ODS_ERROR = b' office:string-value="" calcext:value-type="error"'
FIGURE = re.compile(r"(?<![^,\n])[-+−]?\d[\d.]*[,\r]")
MAX_MEMORY = 400 * 10**6
MAX_SECONDS = 10
MAX_TEXT = 24 * 2**20
"""Of all its sheets, as JSON. That has room for the largest export."""


class TooLarge(Exception):
    """The workbook takes more memory or time than it may."""


def read_sheets(data: bytes) -> dict[str, str]:
    """By name, the sheets that hold figures, or else the first. Empty if it is no workbook."""
    if sys.platform == "emscripten":  # A browser has no processes, and nobody else to hold up.
        try:
            return _sheets(data)
        except BaseException as error:  # The library's panic is no Exception.
            raise TooLarge from error
    command = (sys.executable, "-P", __file__)
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise TooLarge from error
    return dict(json.loads(child.stdout))


def _sheets(data: bytes) -> dict[str, str]:
    from python_calamine import CalamineError, CalamineWorkbook  # Not at every start of a phone.

    try:
        book = CalamineWorkbook.from_filelike(_with_errors_shown(data))
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except (CalamineError, BadZipFile, RuntimeError, zlib.error):
        return {}
    texts = {name: _as_csv(rows) for name, rows in sheets.items()}
    names = [name for name, text in texts.items() if FIGURE.search(text)] or list(texts)[:1]
    return {name: texts[name] for name in names}


def _with_errors_shown(data: bytes) -> io.BytesIO:
    """The library takes #REF! for an empty cell, which would drop a score without a word."""
    if data.startswith(XLS):
        return io.BytesIO(XLS_ERROR.sub(lambda _: struct.pack("<d", math.nan), data))
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file, "w") as copy:
        for name in source.namelist():
            part = source.read(name).replace(b' t="e"', b' t="str"')
            copy.writestr(name, part.replace(ODS_ERROR, b""))
    file.seek(0)
    return file


def _as_text(cell: object) -> str:
    """A number has the 15 digits that a spreadsheet shows. Dates come as 2027-01-07."""
    if not isinstance(cell, float):
        return str(cell)
    text = "#ERROR" if math.isnan(cell) else f"{cell:.15g}"
    return f"{text}0" if text[-4:-3] == "." else text  # 1.125 would pass for a thousand and more.


def _as_csv(rows: Sequence[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in rows)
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
