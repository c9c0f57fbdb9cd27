"""Static files are cached for good, and everything is compressed."""

import hashlib
from pathlib import Path

from flask import Flask, Response, request
from flask_compress import Compress


def static_path(folder: Path) -> str:
    """An address that changes whenever any of the files does."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.iterdir())))
    return f"/static/{digest.hexdigest()[:10]}"


def serve(app: Flask) -> None:
    # On plain http, browsers take nothing better than gzip.
    app.config.update(
        COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=4, COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False
    )
    Compress(app)
    app.after_request(_keep_static)


def _keep_static(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        response.direct_passthrough = False
        response.make_sequence()  # A stream would not be compressed with gzip.
    return response
