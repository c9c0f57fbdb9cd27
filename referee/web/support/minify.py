"""Pages, scripts and style sheets are served without what only their readers need."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import templating

CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
CSS_SPACE = re.compile(r"""("[^"]*"|'[^']*')|\s*([{};])\s*|([:,])\s+""")
SCRIPT_COMMENT = re.compile(r"(?m)(^| )// .*")


def stripped(text: str, mimetype: str) -> str:
    """This is no parser: no string in a script may hold ` // ` or span lines, as a test checks."""
    if mimetype == "text/css":
        return CSS_SPACE.sub(r"\1\2\3", CSS_COMMENT.sub("", text)).strip()
    lines = SCRIPT_COMMENT.sub("", text).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


class Environment(templating.Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for those who read the templates."""
        return re.sub(r"(?m)^ +", "", super().preprocess(source, name, filename))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own `ChainMap` is slow to copy, and each import and include copies it."""
        return {**self.globals, **(d or {})}
