"""Benchmarks. `make bench` prints each figure beside its target."""
