"""The page that makes a table from a file, and asks whatever the file leaves open."""

from base64 import b64decode, b64encode
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.tables.errors import Unclear
from referee.web.current import start
from referee.web.errors import status_of
from referee.web.files import Answers, imported
from referee.web.forms import Form
from referee.web.refusals import word
from referee.web.shapes import MAX_UPLOAD, shaped

pages = Blueprint("importing", __name__)


class Upload(Form):
    """While a question is asked, the form carries the file as `held`, and the answers so far."""

    held = StringField()
    game = StringField()
    figures = StringField()
    trust = StringField()

    def content(self) -> bytes:
        if file := request.files.get("file"):
            self.held.data = b64encode(file.read()).decode()
        with suppress(ValueError):
            if self.held.data:
                return b64decode(self.held.data)
        raise Refusal("no_file")

    def answers(self) -> Answers:
        return shaped(Answers, {name: self[name].data or None for name in vars(Answers())})


@pages.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    request.max_content_length = request.max_form_memory_size = MAX_UPLOAD
    form = Upload(request.form)
    if request.method != "POST":
        return render_template("import.html", form=form)
    try:
        form.check()
        table = imported(form.content(), form.answers())
        return redirect(url_for("tables.show", key=start(table).key), 303)
    except Refusal as refusal:
        question = refusal if isinstance(refusal, Unclear) else None
        page = render_template(
            "import.html",
            form=form if question else Upload(),
            question=question,
            message=word(refusal),
        )
        return page, status_of(refusal)
