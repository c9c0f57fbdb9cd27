"""Scripts and style sheets lose their comments on the way, and nothing else."""

import pytest

from referee.web.support.minify import SCRIPT_COMMENT, stripped
from tests.helpers import ROOT


@pytest.mark.parametrize(
    ("mimetype", "source", "served"),
    [
        ("text/javascript", '// Why.\n\n  go("http://a"); // Why.\n  b\n', 'go("http://a");\nb'),
        ("text/css", "/* It's\n so. */\na :is(b, c) {\n  top: 0;\n}\n", "a :is(b,c){top:0;}"),
        ("text/css", 'a::after { content: ", " }', 'a::after{content:", "}'),
    ],
)
def test_only_comments_and_spacing_go(mimetype, source, served):
    assert stripped(source, mimetype) == served


@pytest.mark.parametrize("path", sorted((ROOT / "static").glob("*.js")), ids=lambda path: path.name)
def test_no_string_in_a_script_is_cut(app, client, path):
    code = SCRIPT_COMMENT.sub("", path.read_text("utf-8"))
    assert [line for line in code.splitlines() if line.count("`") % 2 or line.count('"') % 2] == []
    assert client.get(f"{app.static_url_path}/{path.name}").text.split() == code.split()
