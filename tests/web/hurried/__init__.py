"""A seeded, hurried player, who knows the app only through HTTP and HTML."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.games", f"{__name__}.player", f"{__name__}.twin")
