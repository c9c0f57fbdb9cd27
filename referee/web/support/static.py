"""Scripts and style sheets are served without what only their readers need."""

import re

CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
CSS_SPACE = re.compile(r"""("[^"]*"|'[^']*')|\s*([{};])\s*|([:,])\s+""")
SCRIPT_COMMENT = re.compile(r"(?m)(^| )// .*")


def stripped(text: str, mimetype: str) -> str:
    """This is no parser: no string in a script may hold ` // ` or span lines, as a test checks."""
    if mimetype == "text/css":
        return CSS_SPACE.sub(r"\1\2\3", CSS_COMMENT.sub("", text)).strip()
    lines = SCRIPT_COMMENT.sub("", text).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))
