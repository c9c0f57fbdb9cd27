"""Leagues: their pages and their JSON routes."""
