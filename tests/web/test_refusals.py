import ast
import re
from collections import ChainMap

from referee.pocket import app as pocket
from referee.web.games import GAME_UIS
from referee.web.support.errors import SHARED
from tests.helpers import ROOT

REFUSALS = {
    "Refusal",
    "Conflict",
    "Missing",
    "ReadOnly",
    "NotSaved",
    "NotJSON",
    "FormExpired",
    "Unclear",
    "TooMany",
}


MESSAGES = ChainMap(SHARED, *(game_ui.refusals for game_ui in GAME_UIS.values()))


def raised():
    """Each code that the source raises by name, with the facts that it gives."""
    for path in (ROOT / "referee").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_refusal = isinstance(node, ast.Call) and getattr(node.func, "id", "") in REFUSALS
            if is_refusal and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_refusal_has_words_and_the_facts_that_they_need():
    found = list(raised())
    assert len(found) > 50
    messages = MESSAGES.new_child(pocket.REFUSALS)
    for code, facts in found:
        assert code in messages
        if None not in facts:  # Those given with ** can't be seen from here.
            assert set(re.findall(r"%\((\w+)\)", str(messages[code]))) <= facts | {"field"}, code


def test_no_two_games_word_the_same_code():
    assert sum(map(len, MESSAGES.maps)) == len(MESSAGES)


def test_no_template_has_a_text_that_is_not_marked_for_translation():
    for path in (ROOT / "templates").rglob("*.html"):
        bare = re.sub(
            r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<script.*?</script>", "", path.read_text("utf-8")
        )
        text = re.sub(r"<[^>]*>|\[cause\]", "", bare)  # The pocket's worker fills that in.
        assert set(re.findall(r"[A-Za-z]{2,}", text)) <= {"Referee"}, path


def test_the_style_sheet_has_no_left_or_right():
    css = (ROOT / "static" / "referee.css").read_text("utf-8")
    assert not re.findall(r"\b(?:left|right)\b", css)
