"""Skat, by the international order (ISkO)."""
