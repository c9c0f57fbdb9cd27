"""Skitgubbe at three depths: the loser, one question, or card by card."""
