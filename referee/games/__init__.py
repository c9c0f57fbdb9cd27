"""The rules, a package per game. They see seats, numbered clockwise from 0, and never names."""
