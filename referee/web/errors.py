"""One answer for every refusal and HTTP error: JSON under /api, and a page elsewhere."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from referee.games.refusal import Refusal
from referee.tables.errors import Conflict, Missing, NotSaved, ReadOnly, TooMany, Unclear
from referee.web.forms import Expired
from referee.web.refusals import word
from referee.web.shapes import NotJSON
from referee.web.texts import lazy_gettext as _
from referee.web.words import listed

handlers = Blueprint("errors", __name__)

STATUSES = {
    NotJSON: 400,
    Expired: 400,
    ReadOnly: 403,
    Missing: 404,
    Conflict: 409,
    TooMany: 429,
    NotSaved: 503,
}
HTTP_ERRORS = {
    404: ("not_found", _("There is nothing at this address.")),
    405: ("method_not_allowed", _("This address doesn’t take that method.")),
    413: ("too_large", _("That is too much to send at once.")),
    500: ("server_error", _("Something went wrong on the server: try again.")),
}
BAD_REQUEST = ("bad_request", _("The request could not be read."))


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(type(refusal), 422)


@handlers.app_errorhandler(Refusal)
def refuse(refusal: Refusal) -> ResponseReturnValue:
    message, status = word(refusal), status_of(refusal)
    if isinstance(refusal, Unclear):
        answers = (f"?{refusal.field}={choice}" for choice in refusal.choices)
        message += f" ({listed(answers, 'or')})"
    headers = {"Retry-After": str(refusal.facts.get("wait", 1))} if status in (429, 503) else {}
    return _body(refusal.code, refusal.field, message, retry=status == 503), status, headers


@handlers.app_errorhandler(HTTPException)
def fail(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code, message = HTTP_ERRORS.get(status, BAD_REQUEST)
    headers = [header for header in error.get_headers() if header[0] == "Allow"]
    return _body(code, "", str(message)), status, headers


def _body(code: str, field: str, message: str, retry: bool = False) -> str | dict[str, object]:
    if request.path.startswith("/api/"):
        return {"error": {"code": code, "field": field, "message": message}}
    return render_template("error.html", message=message, retry=retry and request.method == "POST")
