"""A table is a log of events. Everything on its sheet is derived from that log."""
