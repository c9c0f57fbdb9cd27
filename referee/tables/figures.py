"""Whole numbers as people write them."""

import re

WHOLE = re.compile(r"[-+]?(\d{1,18}|(?!0)\d{1,3}([.,٬'’ ])\d{3}(\2\d{3}){0,4})")


def whole(text: str) -> int:
    """Thousands may be set off by one kind of mark: 10.000, 10,000 or 10 000. Any digits do."""
    plain = re.sub(r"\s", " ", re.sub("[−–]", "-", text))
    if not WHOLE.fullmatch(plain):
        raise ValueError(text)
    return int(re.sub("[.,٬'’ ]", "", plain))
