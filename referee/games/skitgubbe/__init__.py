"""Skitgubbe, followed as the table sees it: never the stock, never a closed hand."""
