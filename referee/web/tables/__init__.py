"""A table's pages and JSON routes."""
