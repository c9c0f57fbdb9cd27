"""Scores and rulings for card games played with real cards."""

from referee.web.app import create_app

__all__ = ["create_app"]
