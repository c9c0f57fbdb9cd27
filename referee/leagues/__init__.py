"""Leagues: sets of tables, and the ranking over them."""
