"""Forms and addresses are measured before any view reads them."""

import re
from itertools import islice, pairwise

from flask import Flask, abort, current_app, request
from werkzeug.datastructures import MultiDict

MAX_FIELDS = 1000
MAX_FIELD = 6000
MAX_LENGTHS = {"moves": 2**16, "carried": 2**25}
MAX_LENGTHS |= dict.fromkeys(("undone", "back", "pasted"), 2**18)
"""These fields hold a whole game, or a file."""
MAX_PART_HEADER = 2000
BLANK_LINE = re.compile(rb"\r\n\r\n|\n\n")
FILE = re.compile(rb"(?i)\r?\nContent-Disposition: form-data; ?name=\"?file\"?; ?filename=")
BASE64 = re.compile(rb"[A-Za-z0-9+/=]*+\r?\n?")


def init_app(app: Flask) -> None:
    app.before_request(_check_request)


def _check_request() -> None:
    if request.query_string and (_too_many(request.query_string) or _too_long(request.args)):
        abort(413)
    if request.method == "POST" and not request.path.startswith("/api/"):
        too_much = _too_much_in_parts if request.mimetype == "multipart/form-data" else _too_many
        if too_much(request.get_data()) or _too_long(request.form):
            abort(413)


def _too_many(fields: bytes) -> bool:
    return fields.count(b"&") >= MAX_FIELDS


def _too_long(fields: MultiDict[str, str]) -> bool:
    items = fields.items(multi=True)
    return any(len(text) > MAX_LENGTHS.get(name, MAX_FIELD) for name, text in items)


def _too_much_in_parts(body: bytes) -> bool:
    """Only a file, as it is or in Base64, may take a form past the usual size of a body."""
    boundary = re.escape(f"--{request.mimetype_params.get('boundary', '')}".encode())
    found = list(islice(re.finditer(boundary, body), MAX_FIELDS + 1))
    text = len(body)
    for start, after in pairwise(found):
        blank = BLANK_LINE.search(body, start.end(), start.end() + MAX_PART_HEADER)
        if blank and (
            FILE.match(body, start.end()) or BASE64.fullmatch(body, blank.end(), after.start())
        ):
            text -= after.start() - blank.end()
    return len(found) > MAX_FIELDS or text > int(current_app.config["MAX_CONTENT_LENGTH"])
