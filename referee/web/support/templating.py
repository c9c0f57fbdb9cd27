"""Jinja's environment, with two changes that make pages quicker and smaller."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import templating


class Environment(templating.Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for those who read the templates."""
        return re.sub(r"(?m)^ +", "", super().preprocess(source, name, filename))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own `ChainMap` is slow to copy, and each import and include copies it."""
        return {**self.globals, **(d or {})}
