"""A league's pages and JSON routes."""
