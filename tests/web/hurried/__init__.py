"""A seeded, hurried player, who knows the app only through HTTP and HTML."""

import pytest

CHECKING = ("games", "ledger", "outbox", "player", "twin")
pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in CHECKING))
